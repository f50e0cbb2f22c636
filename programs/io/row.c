#include "io/row.h"

#include <csv.h>

static const char too_long[] = "is longer than 1 MB";
static const char too_wide[] = "has more than 16384 columns";
static const char badly_quoted[] = "opens a quote and does not close it";

static inline void add_cell(io_row *row, io_text cell)
{
    if (row->width == IO_MAX_COLUMNS) {
        row->flaw = too_wide;
        return;
    }
    cell = io_trim(cell);
    row->cells[row->width++] = cell;
    if (cell.length > 0) row->filled_width = row->width;
}

static void split_at_separators(io_row *row, io_text line, char separator)
{
    for (const char *end; (end = memchr(line.start, separator, line.length));) {
        const size_t length = (size_t)(end - line.start);
        add_cell(row, (io_text){line.start, length});
        line = io_skip(line, length + 1);
    }
    add_cell(row, line);
}

static void clear_cells(io_row *row)
{
    row->width = row->filled_width = row->unquoted_length = 0;
    row->flaw = NULL;
}

// The fast path, for quotes only at the ends of cells. Returns false for anything else.
static bool split_simply_quoted(io_row *row, io_text line, char separator)
{
    for (bool has_more = true; has_more;) {
        const bool is_quoted = line.length > 0 && line.start[0] == '"';
        const char *const found =
            memchr(line.start + is_quoted, is_quoted ? '"' : separator, line.length - is_quoted);
        const size_t end = found ? (size_t)(found - line.start) : line.length;
        if (!is_quoted && memchr(line.start, '"', end)) return false;
        const size_t next = end + is_quoted;
        has_more = next < line.length;
        if (has_more ? line.start[next] != separator : next > line.length) return false;
        add_cell(row, (io_text){line.start + is_quoted, end - is_quoted});
        line = io_skip(line, next + has_more);
    }
    return true;
}

static void split_at_blanks(io_row *row, io_text line)
{
    for (line = io_trim(line); line.length > 0;) {
        size_t length = 0;
        while (length < line.length && !io_is_blank(line.start[length])) length++;
        add_cell(row, (io_text){line.start, length});
        line = io_trim(io_skip(line, length));
    }
}

typedef struct quoted_row {
    io_row *row;
    bool has_ended;
} quoted_row;

static void on_cell(void *bytes, size_t length, void *user)
{
    if (!bytes) return; // The gap between two blanks.
    io_row *const row = ((quoted_row *)user)->row;
    char *const copy = memcpy(row->unquoted + row->unquoted_length, bytes, length);
    row->unquoted_length += length;
    add_cell(row, (io_text){copy, length});
}

static void on_row_end(int terminator, void *user)
{
    (void)terminator;
    ((quoted_row *)user)->has_ended = true;
}

// Gives libcsv the row's first line, and then more from `rest` for as long as a quote is open.
static void split_quoted(io_row *row, io_text *rest, char separator)
{
    if (separator != IO_BLANKS && split_simply_quoted(row, row->text, separator)) return;
    clear_cells(row);

    const unsigned char options = separator == IO_BLANKS ? CSV_EMPTY_IS_NULL : 0;
    struct csv_parser parser;
    csv_init(&parser, options);
    csv_set_delim(&parser, (unsigned char)separator);

    quoted_row quoted = {.row = row};
    for (io_text line = row->text;; row->line_count++) {
        csv_parse(&parser, line.start, line.length, on_cell, on_row_end, &quoted);
        if (csv_error(&parser) != CSV_SUCCESS) break;
        csv_parse(&parser, "\n", 1, on_cell, on_row_end, &quoted);
        if (quoted.has_ended || rest->length == 0) break;

        // A stray quote is harmless within a line, but across lines it would swallow rows.
        csv_set_opts(&parser, options | CSV_STRICT);
        line = io_take_line(rest);
        row->text.length = (size_t)(line.start - row->text.start) + line.length;
        if (row->text.length >= sizeof row->unquoted) break;
    }
    if (!quoted.has_ended) row->flaw = badly_quoted;
    csv_free(&parser);
}

bool io_take_row(io_text *text, char separator, io_row *row)
{
    const io_text line = io_take_line(text);
    row->text = line;
    row->line_count = 1;
    clear_cells(row);

    // Cutting a line in place, as most can be, is several times as fast as libcsv.
    if (line.length + strlen("\r\n") > IO_LOOKAHEAD)
        row->flaw = too_long;
    else if (memchr(line.start, '"', line.length))
        split_quoted(row, text, separator);
    else if (separator == IO_BLANKS)
        split_at_blanks(row, line);
    else
        split_at_separators(row, line, separator);
    return !row->flaw;
}
