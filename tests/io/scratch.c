#include "io/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[IO_PATH_SIZE];

int scratch_enter(void **state)
{
    (void)state;
    const char *const parent = getenv("TEMP") ? getenv("TEMP") : P_tmpdir;
    for (int serial = getpid();; serial++) {
        snprintf(folder, sizeof folder, "%s/voroflood-test-%d", parent, serial);
        if (io_make_folder(folder)) return chdir(folder);
        if (errno != EEXIST) return -1;
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)place;
    return kind == FTW_DP ? rmdir(path) : remove(path);
}

int scratch_leave(void **state)
{
    (void)state;
    return chdir("/") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void scratch_write(const char *path, const void *bytes, size_t size)
{
    FILE *const file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void scratch_write_text(const char *path, const char *text)
{
    scratch_write(path, text, strlen(text));
}

char *scratch_read(const char *path, size_t *size)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    const size_t length = (size_t)status.st_size;
    char *const bytes = calloc(length + 1, 1);
    FILE *const file = fopen(path, "rb");
    assert_true(bytes && file);
    assert_int_equal(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size) *size = length;
    return bytes;
}

io_output scratch_start_output(const char *path)
{
    io_output output;
    io_error error;
    assert_true(io_output_open(&output, path, &error));
    assert_true(io_output_print(&output, &error, "new"));
    fflush(output.file);
    return output;
}

size_t scratch_count_files(void)
{
    DIR *const here = opendir(".");
    assert_non_null(here);
    size_t count = 0;
    while (readdir(here)) count++;
    closedir(here);
    return count - 2; // Less "." and "..".
}

void assert_file_holds(const char *path, const char *text)
{
    char *const found = scratch_read(path, NULL);
    assert_string_equal(found, text);
    free(found);
}

void assert_mentions(const char *text, const char *part)
{
    if (!strstr(text, part)) fail_msg("\"%s\" is not in: %s", part, text);
}
