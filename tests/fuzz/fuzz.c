#include "fuzz/fuzz.h"

#include "io/text.h"

#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

void fuzz_fail(const char *file, int line, const char *invariant)
{
    fprintf(stderr, "%s, line %d: %s does not hold\n", file, line, invariant);
    abort();
}

const char *fuzz_file(const uint8_t *bytes, size_t size)
{
    static FILE *file;
    static char path[32];
    if (!file) file = tmpfile();
    require(file && pwrite(fileno(file), bytes, size, 0) == (ssize_t)size);
    require(ftruncate(fileno(file), (off_t)size) == 0);
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return path;
}

vf_context *fuzz_context(void)
{
    static vf_context *context;
    vf_context_options options = vf_context_options_default();
    options.backend = VF_BACKEND_CPU;
    options.threads = 1;
    require(context || vf_context_create(&options, &context) == VF_OK);
    return context;
}

uint64_t fuzz_refusal(const char *path, const io_error *error)
{
    require(strstr(error->message, path));
    for (const char *at = error->message; *at; at++) require(!iscntrl((unsigned char)*at));
    return 0;
}

static bool is_plain_text(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (!isprint(bytes[i]) && bytes[i] != '\t' && bytes[i] != '\n') return false;
    return size > 0;
}

// Saves with CRLF, after a byte-order mark, and with `width` bytes to a character.
static const char *save_on_windows(const uint8_t *bytes, size_t size, io_text mark, size_t width)
{
    uint8_t *const saved = new_array(mark.length + 2 * size, width);
    memcpy(saved, mark.start, mark.length);
    size_t length = mark.length;
    for (size_t i = 0; i < size; i++, length += width) {
        if (bytes[i] == '\n') {
            saved[length] = '\r';
            length += width;
        }
        saved[length] = bytes[i];
    }
    const char *const path = fuzz_file(saved, length);
    free(saved);
    return path;
}

void fuzz_read(fuzz_reader *read, const uint8_t *bytes, size_t size)
{
    const uint64_t clean = read(fuzz_file(bytes, size));
    if (!is_plain_text(bytes, size)) return;
    require(read(save_on_windows(bytes, size, io_text_of(IO_BYTE_ORDER_MARK), 1)) == clean);
    require(read(save_on_windows(bytes, size, io_text_of("\xFF\xFE"), 2)) == clean);
}
