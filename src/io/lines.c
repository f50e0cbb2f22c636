#include "io/lines.h"

io_lines io_lines_of(io_input *input)
{
    io_take_prefix(&input->unread, io_text_of(IO_BYTE_ORDER_MARK));
    return (io_lines){.input = input};
}

bool io_lines_advance(io_lines *lines, io_error *error)
{
    do {
        if (!io_input_look_ahead(lines->input, error)) return false;
        lines->has_line = lines->input->unread.length > 0;
        lines->text = io_trim(io_take_line(&lines->input->unread));
        lines->number += lines->has_line;
    } while (lines->has_line && lines->text.length == 0);
    return true;
}

io_text io_take_word(io_text *text)
{
    io_text word = {text->start, 0};
    while (word.length < text->length && !io_is_blank(word.start[word.length])) word.length++;
    *text = io_trim(io_after(*text, word.length));
    return word;
}

io_text io_take_last_word(io_text *text)
{
    size_t before = text->length;
    while (before > 0 && !io_is_blank(text->start[before - 1])) before--;
    const io_text word = io_after(*text, before);
    *text = io_trim((io_text){text->start, before});
    return word;
}
