// Every call in this layer that can fail returns false, and says why in an io_error.
#ifndef PROGRAMS_IO_ERROR_H
#define PROGRAMS_IO_ERROR_H

#include <stdbool.h>

#ifdef __MINGW32__ // There, "printf" means Microsoft's, which the programs do not use.
#define IO_PRINTF(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#else
#define IO_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#endif

/// One line for the user, with no line end: where, what, and what to do.
typedef struct io_error {
    char message[1024];
} io_error;

IO_PRINTF(2) void io_set_error(io_error *error, const char *format, ...);

/// Sets the message and is false, so that a function can end with `return IO_FAIL(error, ...)`.
#define IO_FAIL(error, ...) (io_set_error(error, __VA_ARGS__), false)

#endif
