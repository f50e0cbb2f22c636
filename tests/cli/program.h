// Runs the real program in the scratch folder, as a user would.
#ifndef TESTS_CLI_PROGRAM_H
#define TESTS_CLI_PROGRAM_H

#include "io/scratch.h"

/// Runs a shell command in which `voroflood` is the program under test, and returns its exit
/// status. Its standard output is then in the file "out", and its standard error in "err".
__attribute__((format(printf, 1, 2))) int run(const char *format, ...);

/// Whether that is the program for Windows: VOROFLOOD_TEST_WINDOWS then names a folder whose
/// `voroflood` runs it under Wine.
bool tests_windows(void);

/// Ends a test that is about what Windows lacks, if that is the program under test.
#define skip_on_windows(reason)                                                                    \
    do {                                                                                           \
        if (!tests_windows()) break;                                                               \
        print_message("%s\n", reason);                                                             \
        skip();                                                                                    \
    } while (false)

/// The last command ended with status 0 and no message.
void assert_done(int status);

/// The last command ended with `expected`, wrote no result, and gave one line that has `cause`.
void assert_failed(int status, int expected, const char *cause);

void assert_printed(const char *part);

/// The elements of a .npy file, which must have this type and shape. The caller frees them.
void *read_array(const char *path, const char *type, unsigned rows, unsigned columns);

/// Writes a .npy file of floats.
void write_costs(const char *path, const float *costs, uint32_t rows, uint32_t columns);

#endif
