// String views, and parsing with them.
#ifndef PROGRAMS_IO_TEXT_H
#define PROGRAMS_IO_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/// What some editors put before a UTF-8 text.
#define IO_BYTE_ORDER_MARK "\xEF\xBB\xBF"

#define IO_ENCODING_ADVICE "give the table's --encoding, such as windows-1252"

/// A view of bytes that are owned elsewhere. No NUL follows them.
typedef struct io_text {
    const char *start;
    size_t length;
} io_text;

/// The start of a text, short and printable enough to quote in a message.
typedef struct io_excerpt {
    char string[80];
} io_excerpt;

static inline io_text io_text_of(const char *string)
{
    const io_text text = {string, strlen(string)};
    return text;
}

static inline io_text io_skip(io_text text, size_t skipped)
{
    text.start += skipped;
    text.length -= skipped;
    return text;
}

static inline bool io_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool io_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool io_starts_with_any(io_text text, const char *characters)
{
    return text.length > 0 && text.start[0] != '\0' && strchr(characters, text.start[0]);
}

static inline io_text io_trim(io_text text)
{
    while (text.length > 0 && io_is_blank(text.start[0])) text = io_skip(text, 1);
    while (text.length > 0 && io_is_blank(text.start[text.length - 1])) text.length--;
    return text;
}

/// Removes `prefix`, in any letter case, if `text` starts with it.
bool io_take_prefix(io_text *text, io_text prefix);

/// Whether two texts are the same but for letter case.
bool io_equals_ignoring_case(io_text text, io_text other);

/// A name as it is compared: in Unicode's NFKC_Casefold form, which is the same for any letter case
/// and any way to encode a letter. The caller frees it. NULL if the name is not UTF-8.
char *io_fold_name(io_text name);

bool io_is_same_name(io_text name, io_text other);

/// Removes the first line and its end, which is LF, CRLF or CR, and returns the line alone. The
/// last may end in Ctrl-Z, as it does after Windows' copy has joined files.
io_text io_take_line(io_text *text);

/// Removes the first item of a list such as "a|b|c", and returns it.
io_text io_take_item(io_text *list, char separator);

/// The place of a word, in any letter case, in a list such as "a|b|c"; or -1.
int io_index_in(const char *words, io_text word);

/// The word at a place in such a list.
io_text io_item_at(const char *words, unsigned index);

/// Whether a file's name ends in `extension`, such as ".png", in any letter case.
bool io_has_extension(const char *path, const char *extension);

io_excerpt io_excerpt_of(io_text text);

/// Removes the first word, or the last, of a trimmed text, and leaves the rest trimmed.
io_text io_take_word(io_text *text);
io_text io_take_last_word(io_text *text);

/// Removes the first character of a UTF-8 string and returns it. A stray byte is read as Latin-1.
unsigned io_take_code_point(const char **string);

#endif
