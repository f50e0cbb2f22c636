#include "io/row.h"

#include <stdlib.h>

io_row *io_new_row(void)
{
    return calloc(1, sizeof(io_row));
}

void io_free_row(io_row *row)
{
    if (row) csv_free(&row->parser);
    free(row);
}

static void on_cell(void *bytes, size_t length, void *user)
{
    io_row *const row = user;
    if (!bytes) return; // The gap between two blanks.
    if (row->width == IO_MAX_COLUMNS) {
        row->flaw = "has more than 16384 columns";
        return;
    }
    const io_text cell = io_trim((io_text){bytes, length});
    char *const copy = memcpy(row->bytes + row->byte_count, cell.start, cell.length);
    row->byte_count += cell.length;
    row->cells[row->width++] = (io_text){copy, cell.length};
    if (cell.length > 0) row->filled_width = row->width;
}

static void on_row_end(int terminator, void *user)
{
    ((io_row *)user)->has_ended = terminator != '\t';
}

// libcsv has one separator, so among blanks a tab ends a cell as a line end does.
static int is_tab_or_line_end(unsigned char c)
{
    return c == '\t' || c == '\r' || c == '\n';
}

static int is_nothing(unsigned char c)
{
    (void)c;
    return false;
}

static void restart_parser(io_row *row, char separator)
{
    csv_free(&row->parser);
    csv_init(&row->parser, CSV_REPALL_NL | (separator == IO_BLANKS ? CSV_EMPTY_IS_NULL : 0));
    csv_set_delim(&row->parser, (unsigned char)separator);
    row->separator = separator;
    if (separator != IO_BLANKS) return;
    csv_set_term_func(&row->parser, is_tab_or_line_end);
    csv_set_space_func(&row->parser, is_nothing);
}

bool io_take_row(io_text *text, char separator, io_row *row)
{
    if (separator != row->separator) restart_parser(row, separator);
    row->text = (io_text){text->start, 0};
    row->line_count = row->width = row->filled_width = row->byte_count = 0;
    row->flaw = NULL;
    row->has_ended = false;

    while (true) {
        const io_text line = io_take_line(text);
        row->line_count++;
        row->text.length = (size_t)(line.start - row->text.start) + line.length;
        if (row->text.length + strlen("\r\n") > IO_LOOKAHEAD) break;
        const size_t size = text->length > 0 ? (size_t)(text->start - line.start) : line.length;
        if (csv_parse(&row->parser, line.start, size, on_cell, on_row_end, row) < size) break;
        if (text->length == 0) csv_parse(&row->parser, "\n", 1, on_cell, on_row_end, row);
        if (row->has_ended || text->length == 0) break;

        // A stray quote is harmless within a line, but across lines it would swallow rows.
        csv_set_opts(&row->parser, (unsigned char)(csv_get_opts(&row->parser) | CSV_STRICT));
    }
    if (!row->has_ended || row->line_count > 1) row->separator = 0;
    if (row->has_ended) return !row->flaw;
    const bool is_too_long = row->line_count == 1 && row->text.length + 2 > IO_LOOKAHEAD;
    row->flaw = is_too_long ? "is longer than 1 MB" : "opens a quote and does not close it";
    return false;
}
