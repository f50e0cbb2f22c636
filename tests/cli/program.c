#include "cli/program.h"

#include "io/npy.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

bool tests_windows(void)
{
    return getenv("VOROFLOOD_TEST_WINDOWS");
}

int run(const char *format, ...)
{
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);

    char line[8192];
    snprintf(line, sizeof line, "PATH='%s':$PATH; (%s) >out 2>err </dev/null",
             tests_windows() ? getenv("VOROFLOOD_TEST_WINDOWS") : PROGRAM_DIR, command);
    // A test runner may have left these ignored, which the program would inherit.
    signal(SIGINT, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
    const int status = system(line);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

void assert_done(int status)
{
    assert_file_holds("err", "");
    assert_int_equal(status, 0);
}

void assert_failed(int status, int expected, const char *cause)
{
    char *const message = scratch_read("err", NULL);
    assert_mentions(message, "voroflood: ");
    assert_mentions(message, cause);
    assert_int_equal(strcspn(message, "\n") + 1, strlen(message));
    free(message);
    assert_file_holds("out", "");
    assert_int_equal(status, expected);
}

void assert_printed(const char *part)
{
    char *const printed = scratch_read("out", NULL);
    assert_mentions(printed, part);
    free(printed);
}

void *read_array(const char *path, const char *type, unsigned rows, unsigned columns)
{
    size_t size = 0;
    char *const bytes = scratch_read(path, &size);
    assert_memory_equal(bytes, "\x93NUMPY\1\0", 8);
    const size_t start =
        10 + (size_t)(unsigned char)bytes[8] + 256 * (size_t)(unsigned char)bytes[9];
    assert_int_equal(start % 64, 0);
    assert_int_equal(bytes[start - 1], '\n');
    assert_int_equal(size - start, 4 * (size_t)rows * columns);

    char header[128];
    snprintf(header, sizeof header, "{'descr': '%s', 'fortran_order': False, 'shape': (%u, %u), }",
             type, rows, columns);
    assert_memory_equal(bytes + 10, header, strlen(header));
    return memmove(bytes, bytes + start, size - start);
}

void write_costs(const char *path, const float *costs, uint32_t rows, uint32_t columns)
{
    io_output output;
    io_error error;
    assert_true(io_output_open(&output, path, &error) &&
                io_npy_write_header(&output, "<f4", rows, columns, 1, &error) &&
                io_output_write(&output, costs, sizeof *costs * rows * columns, &error) &&
                io_output_close(&output, true, &error));
}
