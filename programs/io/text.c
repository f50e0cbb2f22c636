#include "io/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <utf8proc.h>

bool io_take_prefix(io_text *text, io_text prefix)
{
    if (text->length < prefix.length) return false;
    if (strncasecmp(text->start, prefix.start, prefix.length) != 0) return false;
    *text = io_skip(*text, prefix.length);
    return true;
}

bool io_equals_ignoring_case(io_text text, io_text other)
{
    return io_take_prefix(&text, other) && text.length == 0;
}

char *io_fold_name(io_text name)
{
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name.start, (utf8proc_ssize_t)name.length, &folded,
                 UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                     UTF8PROC_IGNORE);
    return (char *)folded;
}

static bool is_ascii(io_text text)
{
    while (text.length > 0 && !(text.start[0] & 0x80)) text = io_skip(text, 1);
    return text.length == 0;
}

bool io_is_same_name(io_text name, io_text other)
{
    if (is_ascii(name) && is_ascii(other)) return io_equals_ignoring_case(name, other);
    char *const one = io_fold_name(name), *const two = io_fold_name(other);
    const bool is_same =
        one && two && io_equals_ignoring_case(io_trim(io_text_of(one)), io_trim(io_text_of(two)));
    free(one);
    free(two);
    return is_same;
}

// Searches in short chunks, or each line of a file with no LF would be searched to the file's end.
static size_t length_of_first_line(io_text text)
{
    enum {
        CHUNK = 256
    };
    for (size_t offset = 0; offset < text.length; offset += CHUNK) {
        const char *const start = text.start + offset;
        const size_t size = text.length - offset < CHUNK ? text.length - offset : CHUNK;
        const char *const lf = memchr(start, '\n', size);
        const char *const cr = memchr(start, '\r', lf ? (size_t)(lf - start) : size);
        if (cr || lf) return (size_t)((cr ? cr : lf) - text.start);
    }
    return text.length;
}

io_text io_take_line(io_text *text)
{
    const char *const start = text->start;
    const size_t length = length_of_first_line(*text);
    size_t taken = length;
    if (taken < text->length && start[taken] == '\r') taken++;
    if (taken < text->length && start[taken] == '\n') taken++;
    const bool has_end_mark = length > 0 && length == text->length && start[length - 1] == '\x1A';
    *text = io_skip(*text, taken);
    return (io_text){start, length - has_end_mark};
}

io_text io_take_item(io_text *list, char separator)
{
    const char *const end = memchr(list->start, separator, list->length);
    const io_text item = {list->start, end ? (size_t)(end - list->start) : list->length};
    *list = io_skip(*list, end ? item.length + 1 : item.length);
    return item;
}

bool io_has_extension(const char *path, const char *extension)
{
    const char *const dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

io_excerpt io_excerpt_of(io_text text)
{
    static const char ellipsis[] = "...";
    io_excerpt excerpt = {{0}};

    size_t length = text.length;
    if (length >= sizeof excerpt.string) {
        length = sizeof excerpt.string - sizeof ellipsis;
        while (length > 0 && (text.start[length] & 0xC0) == 0x80) length--; // Inside a character.
        memcpy(excerpt.string + length, ellipsis, sizeof ellipsis);
    }
    for (size_t i = 0; i < length; i++) {
        excerpt.string[i] = text.start[i];
        if (iscntrl((unsigned char)text.start[i])) excerpt.string[i] = ' ';
    }
    return excerpt;
}

int io_index_in(const char *words, io_text word)
{
    io_text list = io_text_of(words);
    for (int index = 0; list.length > 0; index++)
        if (io_equals_ignoring_case(word, io_take_item(&list, '|'))) return index;
    return -1;
}

io_text io_item_at(const char *words, unsigned index)
{
    io_text list = io_text_of(words);
    for (; index > 0; index--) io_take_item(&list, '|');
    return io_take_item(&list, '|');
}

io_text io_take_word(io_text *text)
{
    io_text word = {text->start, 0};
    while (word.length < text->length && !io_is_blank(word.start[word.length])) word.length++;
    *text = io_trim(io_skip(*text, word.length));
    return word;
}

io_text io_take_last_word(io_text *text)
{
    size_t before = text->length;
    while (before > 0 && !io_is_blank(text->start[before - 1])) before--;
    const io_text word = io_skip(*text, before);
    *text = io_trim((io_text){text->start, before});
    return word;
}

unsigned io_take_code_point(const char **string)
{
    const unsigned lead = (unsigned char)*(*string)++;
    if (lead < 0xc0 || (**string & 0xc0) != 0x80) return lead;
    unsigned code = lead & (lead < 0xe0 ? 0x1f : lead < 0xf0 ? 0x0f : 0x07);
    while ((**string & 0xc0) == 0x80) code = code << 6 | (*(*string)++ & 0x3f);
    return code;
}
