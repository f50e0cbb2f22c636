#include "io/layout.h"

#include "io/number.h"

// A semicolon or a tab is tried first, since commas and spaces also occur inside their cells.
static const char separators[] = {'\t', ';', ',', IO_BLANKS, '\0'};

enum {
    HEAD_LINES = 1000
};

typedef struct head_line {
    io_text onward; ///< From the line's start to the end of what has been read.
    size_t number;
    bool has_hash;
} head_line;

// The first lines that are not blank, in which the header is looked for.
typedef struct table_head {
    const char *file;
    const io_column_request *wanted;
    io_row *names, *row; ///< The lines last tried as the header and as a row.
    head_line lines[HEAD_LINES];
    size_t count;
} table_head;

static void collect_lines(table_head *head, io_text text)
{
    for (size_t number = 1; text.length > 0 && head->count < HEAD_LINES; number++) {
        const head_line line = {text, number, io_starts_with_hash(text)};
        if (io_trim(io_take_line(&text)).length > 0) head->lines[head->count++] = line;
    }
}

static bool cut(head_line line, char separator, io_row *row)
{
    return io_take_row(&line.onward, separator, row);
}

bool io_has_table_width(const io_row *row, const io_layout *layout)
{
    return row->width >= layout->filled_width && row->filled_width <= layout->width;
}

size_t io_count_numbers(const io_row *row, const io_layout *layout)
{
    size_t count = 0;
    io_number number;
    for (size_t i = 0; i < layout->count; i++)
        count += layout->columns[i] < row->width &&
                 io_parse_number(row->cells[layout->columns[i]], &number);
    return count;
}

// Takes the first separator that gives a line a number in every wanted column.
static bool find_separator(table_head *head, head_line line, io_layout *layout)
{
    for (const char *separator = separators; *separator && !line.has_hash; separator++) {
        if (!cut(line, *separator, head->row)) continue;
        if (io_count_numbers(head->row, layout) < layout->count) continue;
        layout->separator = *separator;
        return true;
    }
    return false;
}

// Tables with a header

static bool starts_with_unit(io_text text)
{
    return io_starts_with_any(text, "/([");
}

static bool has_name(io_text cell, const char *spellings)
{
    for (io_text list = io_text_of(spellings); list.length > 0;) {
        const io_text name = io_take_item(&list, '|');
        io_text rest = cell;
        if (io_is_same_name(cell, name)) return true;
        if (io_take_prefix(&rest, name) && starts_with_unit(io_trim(rest))) return true;
    }
    return false;
}

size_t io_find_columns(const io_row *names, const char *spellings, size_t *column)
{
    size_t matches = 0;
    for (size_t i = 0; i < names->width; i++) {
        if (!has_name(names->cells[i], spellings)) continue;
        *column = i;
        matches++;
    }
    return matches;
}

// Between blanks, "x (m) y (m)" is four cells but two columns.
static void drop_loose_units(io_row *names)
{
    size_t kept = 0;
    for (size_t i = 0; i < names->width; i++)
        if (!starts_with_unit(names->cells[i])) names->cells[kept++] = names->cells[i];
    names->width = names->filled_width = kept;
}

static bool try_header(table_head *head, head_line line, char separator, io_layout *layout)
{
    io_row *const names = head->names;
    if (line.has_hash) io_take_item(&line.onward, '#');
    if (!io_take_row(&line.onward, separator, names)) return false;
    if (separator == IO_BLANKS) drop_loose_units(names);

    *layout = (io_layout){.separator = separator,
                          .count = head->wanted->count,
                          .model_line = line.number,
                          .width = names->width,
                          .filled_width = names->filled_width,
                          .body = line.onward,
                          .body_line = line.number + names->line_count};
    for (size_t i = 0; i < head->wanted->naming_count; i++) {
        layout->naming = &head->wanted->namings[i];
        size_t found = 0;
        while (found < layout->count &&
               io_find_columns(names, layout->naming->names[found], &layout->columns[found]))
            found++;
        if (found == layout->count) return true;
    }
    return false;
}

static bool find_header(table_head *head, io_layout *layout)
{
    for (const char *separator = separators; *separator != IO_BLANKS; separator++)
        for (size_t i = 0; i < head->count; i++)
            if (!head->lines[i].has_hash && try_header(head, head->lines[i], *separator, layout))
                return true;
    return false;
}

// Such names are often spaced otherwise than the data are, so the row chooses the separator.
static bool try_prose(table_head *head, head_line line, const head_line *row, io_layout *layout)
{
    for (const char *separator = separators; *separator; separator++)
        if (try_header(head, line, *separator, layout) &&
            (!row || (find_separator(head, *row, layout) && io_has_table_width(head->row, layout))))
            return true;
    return false;
}

// Names among blanks or in a comment may be a sentence, such as "x and y are in metres". This looks
// above each row: first at the line that is no comment, and then upward through the comments.
static bool find_header_in_prose(table_head *head, bool must_fit, io_layout *layout)
{
    size_t start = 0;
    for (size_t below = 1; below < head->count + !must_fit; below++) {
        if (below < head->count && head->lines[below].has_hash) continue;
        const head_line *const row = must_fit ? &head->lines[below] : NULL;
        if (!head->lines[start].has_hash && try_prose(head, head->lines[start], row, layout))
            return true;
        for (size_t i = below; i-- > 0 && head->lines[i].has_hash;)
            if (try_prose(head, head->lines[i], row, layout)) return true;
        start = below;
    }
    return false;
}

static bool check_header(table_head *head, const io_layout *layout, io_error *error)
{
    for (size_t i = 0, column; i < layout->count; i++)
        if (io_find_columns(head->names, layout->naming->names[i], &column) > 1)
            return IO_FAIL(error, "%s, line %zu: more than one column is named %s; %s", head->file,
                           layout->model_line, layout->naming->names[i],
                           head->wanted->can_be_chosen ? "choose with --columns" : "keep one");

    for (const head_line *line = head->lines; line->number < layout->model_line; line++)
        if (!line->has_hash && cut(*line, layout->separator, head->row) &&
            io_has_table_width(head->row, layout) &&
            io_count_numbers(head->row, layout) == layout->count)
            return IO_FAIL(error, "%s, line %zu: a row of data lies above the header on line %zu",
                           head->file, line->number, layout->model_line);
    return true;
}

// Tables whose columns are taken by position

// Above an index, pandas heads columns that have no names ",0,1".
static bool has_index(const table_head *head)
{
    io_text line = head->lines[0].onward;
    if (!io_take_prefix(&line, io_text_of("\"\"")) && !io_starts_with_any(line, ",;\t"))
        return false;
    for (const char *separator = separators; *separator && head->count > 1; separator++)
        if (cut(head->lines[0], *separator, head->row) && head->row->width > 2 &&
            io_index_in("0", head->row->cells[1]) == 0 &&
            io_index_in("1", head->row->cells[2]) == 0)
            return cut(head->lines[1], *separator, head->row) && head->row->cells[0].length > 0;
    return false;
}

// Takes the separator and the width from the first line that parses as a row.
static bool find_model_row(table_head *head, io_layout *layout)
{
    const io_column_request *const wanted = head->wanted;
    const size_t first = has_index(head);
    *layout = (io_layout){.count = wanted->count};
    for (size_t i = 0; i < wanted->count; i++)
        layout->columns[i] = wanted->positions ? wanted->positions[i] : first + i;

    for (size_t i = first; i < head->count; i++) {
        if (!find_separator(head, head->lines[i], layout)) continue;
        layout->model_line = head->lines[i].number;
        layout->width = head->row->width;
        layout->filled_width = head->row->filled_width;
        return wanted->positions || layout->filled_width == first + wanted->count;
    }
    return false;
}

static void start_body(io_layout *layout, head_line line)
{
    layout->body = line.onward;
    layout->body_line = line.number;
}

// Passes over titles. A line with a number in it may be a bad row, so the body starts there and
// the row is reported. A line as wide as the table is a header with other names than those wanted,
// which will do only if the columns are given by position.
static bool find_body(table_head *head, io_layout *layout)
{
    io_row *const names = head->names;
    for (const head_line *line = head->lines + has_index(head);; line++) {
        cut(*line, layout->separator, names);
        const bool is_as_wide = names->filled_width == layout->filled_width;
        if (line->has_hash && !is_as_wide) continue;
        if (io_count_numbers(names, layout) > 0) {
            names->width = names->filled_width = 0;
            start_body(layout, *line);
            return true;
        }
        if (is_as_wide && !line->has_hash) {
            start_body(layout, line[1]);
            return head->wanted->positions;
        }
    }
}

// With no index pandas' header is "0,1", which is also a point.
static bool check_first_row(table_head *head, io_layout *layout, io_error *error)
{
    const io_line_kind kind = head->wanted->dialect.first_row;
    if (kind == IO_DATA || head->count < 2 || layout->model_line != layout->body_line ||
        head->names->width > 0 || has_index(head))
        return true;

    io_text rest = layout->body;
    io_take_row(&rest, layout->separator, head->row);
    uint64_t first = 0, number = 0;
    for (size_t i = 0; i < layout->count; i++) {
        if (!io_parse_whole(head->row->cells[layout->columns[i]], &number)) return true;
        if (i == 0) first = number;
        if (first > layout->columns[0] || number - first != layout->columns[i] - layout->columns[0])
            return true;
    }
    start_body(layout, (head_line){.onward = rest, layout->body_line + head->row->line_count});
    return kind == IO_NOT_DATA ||
           IO_FAIL(error,
                   "%s, line %zu: the first row, \"%s\", could be data or a header of column "
                   "numbers, as pandas writes; give --first-row data or --first-row header",
                   head->file, layout->model_line, io_excerpt_of(head->row->text).string);
}

// Either kind

static bool explain_missing_columns(const table_head *head, io_error *error)
{
    io_text text = head->lines[0].onward;
    if (memchr(text.start, '\0', text.length))
        return IO_FAIL(error,
                       "%s is not UTF-8 text or a .npy array; save a spreadsheet as CSV, or give "
                       "a text's --encoding",
                       head->file);

    const io_excerpt start = io_excerpt_of(io_take_line(&text));
    if (head->wanted->positions)
        return IO_FAIL(error,
                       "%s has no numbers in the columns given by --columns; it starts \"%s\"",
                       head->file, start.string);

    const char *const *names = head->wanted->namings[0].names;
    if (head->wanted->count == 4)
        return IO_FAIL(error, "%s needs columns named %s, %s, %s and %s; it starts \"%s\"",
                       head->file, names[0], names[1], names[2], names[3], start.string);
    const char *const advice =
        head->wanted->can_be_chosen ? ". Give the columns' names or numbers with --columns" : "";
    return IO_FAIL(error, "%s has no columns named %s and %s; it starts \"%s\"%s", head->file,
                   names[0], names[1], start.string, advice);
}

static bool find_names(table_head *head, io_layout *layout)
{
    if (find_header(head, layout) || find_header_in_prose(head, true, layout)) return true;

    // Names that do not fit the rows are a sentence, unless passing over them would swap the axes,
    // or leave nothing to read.
    const bool needs_no_names = find_model_row(head, layout) && find_body(head, layout);
    return find_header_in_prose(head, false, layout) &&
           (!needs_no_names || layout->columns[0] > layout->columns[1]);
}

bool io_find_layout(const io_input *input, const io_column_request *wanted, io_row *names,
                    io_row *scratch, io_layout *layout, io_error *error)
{
    table_head head = {.file = input->name, .wanted = wanted, .names = names, .row = scratch};
    collect_lines(&head, input->unread);
    if (head.count == 0) return IO_FAIL(error, "%s is empty", head.file);
    if (!wanted->positions && find_names(&head, layout)) return check_header(&head, layout, error);
    if (find_model_row(&head, layout) && find_body(&head, layout))
        return check_first_row(&head, layout, error);
    return explain_missing_columns(&head, error);
}
