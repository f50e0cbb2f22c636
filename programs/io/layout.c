#include "io/layout.h"

#include "io/number.h"

// A semicolon or a tab is tried first, since commas and spaces also occur inside their cells.
static const char separators[] = {'\t', ';', ',', IO_BLANKS};

enum {
    HEAD_LINES = 1000,
    MIN_FLOAT_ROWS = 2, ///< A single row with decimals says nothing of how a table is written.
};

typedef struct head_line {
    io_text onward; ///< From the line's start to the end of what has been read.
    size_t number;
} head_line;

// The first lines that are not blank, in which the header is looked for.
typedef struct table_head {
    const char *file;
    const io_column_request *wanted;
    io_row *row; ///< The line last tried.
    head_line lines[HEAD_LINES];
    size_t count;
} table_head;

// How sure it is that a line which holds the wanted names is the header.
typedef enum header_evidence {
    NO_HEADER,
    MAYBE_PROSE,       ///< It could be a sentence, such as "# x and y are in metres".
    UNCONFIRMED,       ///< The row below it is bad or missing.
    CONFIRMED_COMMENT, ///< A later comment, nearer to the data, would be better still.
    CONFIRMED,
} header_evidence;

typedef struct header {
    header_evidence evidence;
    size_t index;         ///< Among the head's lines.
    const char *repeated; ///< A wanted name that two columns have, or NULL.
    io_layout layout;
} header;

static bool starts_with_hash(io_text text)
{
    text = io_trim(text);
    return text.length > 0 && text.start[0] == '#';
}

bool io_has_table_width(const io_row *row, const io_layout *layout)
{
    return row->width >= layout->filled_width && row->filled_width <= layout->width;
}

bool io_is_comment(const io_row *row, const io_layout *layout)
{
    if (!starts_with_hash(row->text)) return false;
    const io_text remark = io_skip(io_trim(row->text), 1);
    if (remark.length == 0 || remark.start[0] == ' ') return true;
    return row->flaw || !io_has_table_width(row, layout);
}

static void collect_lines(table_head *head, io_text text)
{
    for (size_t number = 1; text.length > 0 && head->count < HEAD_LINES; number++) {
        const head_line line = {text, number};
        if (io_trim(io_take_line(&text)).length > 0) head->lines[head->count++] = line;
    }
}

static bool try_line(table_head *head, size_t index, char separator)
{
    io_text text = head->lines[index].onward;
    return io_take_row(&text, separator, head->row);
}

// How many of the wanted columns hold a number in the line last tried.
static size_t count_numbers(const table_head *head, const io_layout *layout)
{
    size_t count = 0;
    for (size_t i = 0; i < head->wanted->count; i++) {
        const size_t column = layout->columns[i];
        io_number number;
        count += column < head->row->width && io_parse_number(head->row->cells[column], &number);
    }
    return count;
}

static bool is_data(table_head *head, size_t index, const io_layout *layout)
{
    return !starts_with_hash(head->lines[index].onward) &&
           try_line(head, index, layout->separator) && io_has_table_width(head->row, layout) &&
           count_numbers(head, layout) == head->wanted->count;
}

// Tables with a header

static bool starts_with_unit(io_text text)
{
    return text.length > 0 &&
           (text.start[0] == '/' || text.start[0] == '(' || text.start[0] == '[');
}

static bool has_name(io_text cell, const char *spellings)
{
    for (io_text list = io_text_of(spellings); list.length > 0;) {
        io_text rest = cell;
        if (!io_take_prefix(&rest, io_take_item(&list, '|'))) continue;
        if (rest.length == 0 || starts_with_unit(io_trim(rest))) return true;
    }
    return false;
}

// Between blanks, "x (m) y (m)" is four cells but two columns.
static void drop_loose_units(io_row *row)
{
    size_t kept = 0;
    for (size_t i = 0; i < row->width; i++)
        if (!starts_with_unit(row->cells[i])) row->cells[kept++] = row->cells[i];
    row->width = row->filled_width = kept;
}

// Returns how many columns of the line last tried have a name, and writes the last to `*found`.
static size_t find_columns(const table_head *head, const char *name, size_t *found)
{
    size_t matches = 0;
    for (size_t column = 0; column < head->row->width; column++) {
        if (!has_name(head->row->cells[column], name)) continue;
        *found = column;
        matches++;
    }
    return matches;
}

static bool take_names(io_text *text, char separator, io_row *row)
{
    if (starts_with_hash(*text)) io_take_item(text, '#');
    if (!io_take_row(text, separator, row)) return false;
    if (separator == IO_BLANKS) drop_loose_units(row);
    return true;
}

static bool match_naming(const table_head *head, const io_column_names *naming, header *found)
{
    io_layout *const layout = &found->layout;
    found->repeated = NULL;
    for (size_t i = 0; i < head->wanted->count; i++) {
        const size_t matches = find_columns(head, naming->names[i], &layout->columns[i]);
        if (matches == 0) return false;
        if (matches > 1) found->repeated = naming->names[i];
    }
    if (head->wanted->label)
        layout->label_matches = find_columns(head, head->wanted->label, &layout->label_column);
    for (size_t i = 0; i < IO_MAX_EXTRAS && head->wanted->extras[i]; i++) {
        const char *const extra = head->wanted->extras[i];
        layout->extra_matches[i] = find_columns(head, extra, &layout->extra_columns[i]);
        if (layout->extra_matches[i] > 1) found->repeated = extra;
    }
    layout->naming = naming;
    return true;
}

// Whether the first row below a header fits it. Names in a comment are often spaced otherwise than
// the data are, so there the data choose the separator.
static bool confirm_header(table_head *head, header *found, bool is_comment)
{
    size_t below = found->index + 1;
    while (below < head->count && starts_with_hash(head->lines[below].onward)) below++;
    if (below == head->count) return false;
    if (!is_comment) return is_data(head, below, &found->layout);

    io_layout layout = found->layout;
    for (size_t i = 0; i < sizeof separators; i++) {
        layout.separator = separators[i];
        if (!is_data(head, below, &layout)) continue;
        found->layout = layout;
        return true;
    }
    return false;
}

static header_evidence rate_header(table_head *head, header *found, bool is_comment)
{
    if (confirm_header(head, found, is_comment)) return is_comment ? CONFIRMED_COMMENT : CONFIRMED;

    // Skipping "# latitude and longitude" as prose would silently swap the axes.
    const bool is_in_order = found->layout.columns[0] < found->layout.columns[1];
    const bool reads_as_words = is_comment || found->layout.separator == IO_BLANKS;
    return reads_as_words && is_in_order ? MAYBE_PROSE : UNCONFIRMED;
}

// The layout of a table whose header is the line last tried, and whose data start at `body`.
static io_layout layout_below(const table_head *head, size_t index, char separator, io_text body)
{
    return (io_layout){
        .separator = separator,
        .header = head->lines[index].onward,
        .header_separator = separator,
        .model_line = head->lines[index].number,
        .width = head->row->width,
        .filled_width = head->row->filled_width,
        .body = body,
        .body_line = head->lines[index].number + head->row->line_count,
    };
}

static header try_header(table_head *head, size_t index, char separator)
{
    io_text text = head->lines[index].onward;
    const bool is_comment = starts_with_hash(text);
    header found = {.evidence = NO_HEADER, .index = index};
    if (!take_names(&text, separator, head->row)) return found;
    found.layout = layout_below(head, index, separator, text);
    for (size_t i = 0; i < head->wanted->naming_count && found.evidence == NO_HEADER; i++)
        if (match_naming(head, &head->wanted->namings[i], &found))
            found.evidence = rate_header(head, &found, is_comment);
    return found;
}

static header find_header(table_head *head)
{
    header best = {.evidence = NO_HEADER};
    for (size_t index = 0; index < head->count && best.evidence != CONFIRMED; index++) {
        if (best.evidence == CONFIRMED_COMMENT && !starts_with_hash(head->lines[index].onward))
            break;
        for (size_t i = 0; i < sizeof separators; i++) {
            const header found = try_header(head, index, separators[i]);
            const bool is_as_good_and_later = found.evidence == best.evidence && index > best.index;
            if (found.evidence > best.evidence || is_as_good_and_later) best = found;
        }
    }
    return best;
}

static bool check_header(table_head *head, const header *found, io_error *error)
{
    const size_t line = found->layout.model_line;
    if (found->repeated)
        return IO_FAIL(error, "%s, line %zu: more than one column is named %s; %s", head->file,
                       line, found->repeated,
                       head->wanted->can_be_chosen ? "choose with --columns" : "keep one");

    for (size_t index = 0; index < found->index; index++)
        if (is_data(head, index, &found->layout))
            return IO_FAIL(error, "%s, line %zu: a row of data lies above the header on line %zu",
                           head->file, head->lines[index].number, line);
    return true;
}

static bool is_wanted(io_text name, const io_column_request *wanted, const io_column_names *naming)
{
    for (size_t i = 0; i < wanted->count; i++)
        if (has_name(name, naming->names[i])) return true;
    for (size_t i = 0; i < IO_MAX_EXTRAS && wanted->extras[i]; i++)
        if (has_name(name, wanted->extras[i])) return true;
    return wanted->label && has_name(name, wanted->label);
}

void io_list_unwanted(const io_layout *layout, const io_column_request *wanted, io_row *names)
{
    io_text text = layout->header;
    size_t kept = 0;
    if (layout->naming && take_names(&text, layout->header_separator, names))
        for (size_t i = 0; i < names->width; i++)
            if (names->cells[i].length > 0 && !is_wanted(names->cells[i], wanted, layout->naming))
                names->cells[kept++] = names->cells[i];
    names->width = names->filled_width = kept;
}

// Tables without one

// Takes the separator and the width from the first line that parses as a row.
static bool find_model_row(table_head *head, io_layout *layout)
{
    const io_column_request *const wanted = head->wanted;
    *layout = (io_layout){.naming = NULL};
    for (size_t i = 0; i < wanted->count; i++)
        layout->columns[i] = wanted->positions ? wanted->positions[i] : i;

    for (size_t index = 0; index < head->count; index++) {
        if (starts_with_hash(head->lines[index].onward)) continue;
        for (size_t i = 0; i < sizeof separators; i++) {
            if (!try_line(head, index, separators[i])) continue;
            if (count_numbers(head, layout) < wanted->count) continue;
            layout->separator = separators[i];
            layout->model_line = head->lines[index].number;
            layout->width = head->row->width;
            layout->filled_width = head->row->filled_width;
            return wanted->positions || layout->filled_width == wanted->count;
        }
    }
    return false;
}

// Passes over titles. A line with a number in it may be a bad row, so the body starts there and
// the row is reported. A line as wide as the table is a header with other names than those wanted,
// which will do only if the columns are given by position.
static bool find_headerless_layout(table_head *head, io_layout *layout)
{
    if (!find_model_row(head, layout)) return false;
    bool is_below_header = false;
    for (size_t index = 0;; index++) {
        const head_line line = head->lines[index];
        try_line(head, index, layout->separator);
        if (io_is_comment(head->row, layout)) continue;
        if (is_below_header || count_numbers(head, layout) > 0) {
            layout->body = line.onward;
            layout->body_line = line.number;
            return !is_below_header || head->wanted->positions;
        }
        is_below_header =
            head->row->filled_width == layout->filled_width && !starts_with_hash(line.onward);
    }
}

// Tables with numbers for a header, which pandas gives to columns that have no names

static bool is_number_of(io_text cell, size_t column)
{
    uint64_t number = 0;
    return io_parse_whole(cell, &number) && number == column;
}

// Above an index the header is ",0,1", which is no row of a table that has its first column filled.
static bool is_header_above_index(const io_row *row)
{
    if (row->width < 3 || row->cells[0].length > 0) return false;
    for (size_t column = 1; column < row->width; column++)
        if (!is_number_of(row->cells[column], column - 1)) return false;
    return true;
}

static bool find_indexed_layout(table_head *head, io_layout *layout)
{
    const io_column_request *const wanted = head->wanted;
    for (size_t i = 0; i < sizeof separators && head->count > 1; i++) {
        io_text text = head->lines[0].onward;
        if (!io_take_row(&text, separators[i], head->row) || !is_header_above_index(head->row))
            continue;
        *layout = layout_below(head, 0, separators[i], text);
        for (size_t k = 0; k < wanted->count; k++)
            layout->columns[k] = wanted->positions ? wanted->positions[k] : k + 1;
        return (wanted->positions || layout->width == wanted->count + 1) &&
               is_data(head, 1, layout) && head->row->cells[0].length > 0;
    }
    return false;
}

// Whether each wanted cell of the line last tried is its column's number, counted from any column.
static bool has_column_numbers(const table_head *head, const io_layout *layout)
{
    const size_t *const columns = layout->columns;
    uint64_t first = 0;
    if (!io_parse_whole(head->row->cells[columns[0]], &first) || first > columns[0]) return false;
    for (size_t i = 1; i < head->wanted->count; i++)
        if (!is_number_of(head->row->cells[columns[i]], (size_t)first + columns[i] - columns[0]))
            return false;
    return true;
}

static bool has_whole_number(const table_head *head, const io_layout *layout)
{
    for (size_t i = 0; i < head->wanted->count; i++) {
        io_text cell = head->row->cells[layout->columns[i]];
        io_take_prefix(&cell, io_text_of("-"));
        uint64_t number = 0;
        if (io_parse_whole(cell, &number)) return true;
    }
    return false;
}

// With no index the header is "0,1", which is also a point. It stands out only above rows of
// floats, which pandas writes with decimals even where they are whole.
static bool check_first_row(table_head *head, const io_layout *layout, io_error *error)
{
    if (!is_data(head, 0, layout) || !has_column_numbers(head, layout)) return true;
    const io_excerpt first = io_excerpt_of(head->row->text);
    size_t float_rows = 0;
    for (size_t index = 1; index < head->count; index++) {
        if (!is_data(head, index, layout)) continue;
        if (has_whole_number(head, layout)) return true;
        float_rows++;
    }
    return float_rows < MIN_FLOAT_ROWS ||
           IO_FAIL(
               error,
               "%s, line %zu: \"%s\" could be a header of column numbers, as pandas writes, "
               "since only it has no decimals; if so, remove it; if it is data, give it decimals",
               head->file, head->lines[0].number, first.string);
}

// Finding the layout

static bool explain_missing_columns(const table_head *head, io_error *error)
{
    if (head->count == 0) return IO_FAIL(error, "%s is empty", head->file);

    io_text text = head->lines[0].onward;
    if (text.length >= 4 && memcmp(text.start, "PK\3\4", 4) == 0)
        return IO_FAIL(error,
                       "%s is a zip archive, as .xlsx and .npz files are; save it as CSV or .npy",
                       head->file);
    if (memchr(text.start, '\0', text.length))
        return IO_FAIL(error, "%s is not UTF-8 text or a .npy array; save it as CSV in UTF-8",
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

bool io_find_layout(const io_input *input, const io_column_request *wanted, io_row *scratch,
                    io_layout *layout, io_error *error)
{
    table_head head = {.file = input->name, .wanted = wanted, .row = scratch};
    collect_lines(&head, input->unread);

    const header found = wanted->positions ? (header){.evidence = NO_HEADER} : find_header(&head);
    if (wanted->label && head.count > 0 && found.layout.label_matches != 1)
        return IO_FAIL(
            error, "%s needs a header with the names of its coordinates and one column named %s",
            input->name, wanted->label);
    if (found.evidence <= MAYBE_PROSE && !wanted->label) {
        if (find_indexed_layout(&head, layout)) return true;
        if (find_headerless_layout(&head, layout)) return check_first_row(&head, layout, error);
    }
    if (found.evidence == NO_HEADER) return explain_missing_columns(&head, error);
    *layout = found.layout;
    return check_header(&head, &found, error);
}
