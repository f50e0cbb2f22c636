// Atomic file output. A file is written under a temporary name in the same folder and renamed when
// complete, so a failure, Ctrl-C or a power cut leaves the old file or the new. A device or a pipe
// cannot be replaced, and is written directly.
#ifndef PROGRAMS_IO_OUTPUT_H
#define PROGRAMS_IO_OUTPUT_H

#include "io/error.h"
#include "io/platform.h"
#include "io/progress.h"

typedef struct io_output {
    const char *name; ///< What messages call it.
    FILE *file;
    char target[IO_PATH_SIZE]; ///< The file to replace, or empty if the output is written directly.
    bool is_temporary;    ///< The file will be renamed, so closing waits until the disk has it.
    io_progress progress; ///< For the writer to show. Closing ends it.
} io_output;

/// Opens `path`, or standard output for NULL or "-". Only one file can be open at a time. This
/// installs the process's handlers for the signals that end it.
bool io_output_open(io_output *output, const char *path, io_error *error);

bool io_output_write(io_output *output, const void *bytes, size_t size, io_error *error);

IO_PRINTF(3) bool io_output_print(io_output *output, io_error *error, const char *format, ...);

/// Puts a complete output in place, and discards any other. Returns whether it is in place.
bool io_output_close(io_output *output, bool is_complete, io_error *error);

#endif
