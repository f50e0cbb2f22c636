// A temporary working folder for a test program, and whole files in it. These fail the test when
// they cannot do their job.
#ifndef TESTS_IO_SCRATCH_H
#define TESTS_IO_SCRATCH_H

#include "io/output.h"
#include "support/unit.h"

/// A group's set-up and tear-down: moves into a new empty folder, and removes it.
int scratch_enter(void **state);
int scratch_leave(void **state);

void scratch_write(const char *path, const void *bytes, size_t size);
void scratch_write_text(const char *path, const char *text);

/// The file's bytes and then a NUL, for the caller to free. `size` may be NULL.
char *scratch_read(const char *path, size_t *size);

/// Opens an output, and writes "new" to it.
io_output scratch_start_output(const char *path);

/// How many files the working folder holds, hidden ones too.
size_t scratch_count_files(void);

void assert_file_holds(const char *path, const char *text);
void assert_mentions(const char *text, const char *part);

#endif
