// What the fuzz targets share. Each takes any bytes, and aborts if an invariant is broken.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "io/error.h"
#include "support/answers.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

_Noreturn void fuzz_fail(const char *file, int line, const char *invariant);

#define require(invariant) ((invariant) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #invariant))

/// The path of a file that holds these bytes until the next call.
const char *fuzz_file(const uint8_t *bytes, size_t size);

/// A context for one thread of the CPU, which lasts as long as the program.
vf_context *fuzz_context(void);

/// Requires a message of one line that names the file. Returns the hash that stands for a refusal.
uint64_t fuzz_refusal(const char *path, const io_error *error);

/// Reads a file, checks what came of it, and returns a hash of that.
typedef uint64_t fuzz_reader(const char *path);

/// Reads the bytes. If they are plain text, they must read the same as Windows would save them.
void fuzz_read(fuzz_reader *read, const uint8_t *bytes, size_t size);

#endif
