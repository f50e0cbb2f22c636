#include "io/npy.h"

#include "io/number.h"

#include <voroflood/map.h>
#include <voroflood/regions.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "arrays are written as they lie in memory");

#define MAGIC "\x93NUMPY"

enum {
    MAGIC_SIZE = sizeof MAGIC - 1,
    VERSION_SIZE = 2
};

// Widens a number of `size` bytes to 64 bits.
static uint64_t decode_bits(const char *bytes, size_t size, bool is_big_endian, bool is_signed)
{
    const bool is_negative = is_signed && (bytes[is_big_endian ? 0 : size - 1] & 0x80);
    uint64_t bits = is_negative ? UINT64_MAX : 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | (unsigned char)bytes[is_big_endian ? i : size - 1 - i];
    return bits;
}

static double decode_element(const io_npy *array, const char *bytes)
{
    const size_t size = array->element_size;
    const union {
        uint64_t as_unsigned;
        int64_t as_signed;
        float as_float;
        double as_double;
    } element = {decode_bits(bytes, size, array->is_big_endian, array->kind == 'i')};

    if (array->kind == 'u') return (double)element.as_unsigned;
    if (array->kind == 'i') return (double)element.as_signed;
    return size == sizeof(float) ? element.as_float : element.as_double;
}

// Removes the header from `text`. It is a Python dictionary, after its length.
static bool take_header(io_text *text, io_text *header)
{
    if (text->length < MAGIC_SIZE + VERSION_SIZE + sizeof(uint32_t)) return false;
    const size_t length_size = text->start[MAGIC_SIZE] == 1 ? sizeof(uint16_t) : sizeof(uint32_t);
    *text = io_skip(*text, MAGIC_SIZE + VERSION_SIZE);
    const uint64_t length = decode_bits(text->start, length_size, false, false);
    *text = io_skip(*text, length_size);
    if (length > text->length) return false;

    *header = (io_text){text->start, (size_t)length};
    *text = io_skip(*text, header->length);
    return true;
}

// The header's text from the value of `key` on, or nothing.
static io_text find_value(io_text header, const char *key)
{
    while (header.length > 0 && !io_take_prefix(&header, io_text_of(key)))
        header = io_skip(header, 1);
    io_take_item(&header, ':');
    return io_trim(header);
}

// Reads a type such as '<f8'.
static bool parse_type(io_npy *array, io_text value)
{
    if (!io_take_prefix(&value, io_text_of("'"))) return false;
    const io_text type = io_take_item(&value, '\'');
    if (type.length != 3) return false;
    array->is_big_endian = type.start[0] == '>';
    array->kind = type.start[1];

    const size_t size = array->element_size = (size_t)(type.start[2] - '0');
    if (array->kind == 'f') return size == sizeof(float) || size == sizeof(double);
    return (array->kind == 'i' || array->kind == 'u') &&
           (size == 1 || size == 2 || size == 4 || size == 8);
}

// Reads the "3, 2" of a shape.
static bool parse_shape(io_npy *array, io_text shape)
{
    return io_parse_whole(io_trim(io_take_item(&shape, ',')), &array->rows) &&
           io_parse_whole(io_trim(io_take_item(&shape, ',')), &array->columns) &&
           io_trim(shape).length == 0;
}

bool io_is_npy(const io_input *input)
{
    return input->unread.length >= MAGIC_SIZE &&
           memcmp(input->unread.start, MAGIC, MAGIC_SIZE) == 0;
}

bool io_npy_open(io_npy *array, io_input *input, io_error *error)
{
    *array = (io_npy){.input = input};
    io_text header;
    if (!take_header(&input->unread, &header))
        return IO_FAIL(error, "%s is cut short inside its .npy header", input->name);

    io_text order = find_value(header, "fortran_order");
    io_text tuple = find_value(header, "shape");
    array->is_fortran_order = io_take_prefix(&order, io_text_of("True"));
    const bool has_order = array->is_fortran_order || io_take_prefix(&order, io_text_of("False"));
    if (!has_order || !io_take_prefix(&tuple, io_text_of("(")))
        return IO_FAIL(error, "%s has a damaged .npy header: %s", input->name,
                       io_excerpt_of(io_trim(header)).string);

    io_text type = find_value(header, "descr");
    if (io_take_prefix(&type, io_text_of("[")))
        return IO_FAIL(error, "%s has named fields; save it as a plain array of numbers",
                       input->name);
    if (!parse_type(array, type))
        return IO_FAIL(error, "%s holds the type %s; save it as integers, float32 or float64",
                       input->name, io_excerpt_of(io_take_item(&type, ',')).string);

    const io_text shape = io_take_item(&tuple, ')');
    if (!parse_shape(array, shape))
        return IO_FAIL(error, "%s has the shape (%s), but needs two dimensions", input->name,
                       io_excerpt_of(shape).string);
    return true;
}

bool io_npy_has_next(const io_npy *array)
{
    return array->next_row < array->rows && array->next_column < array->columns;
}

static void step(uint64_t *inner, uint64_t inner_count, uint64_t *outer)
{
    if (++*inner < inner_count) return;
    *inner = 0;
    ++*outer;
}

bool io_npy_next(io_npy *array, io_npy_element *element, io_error *error)
{
    io_input *const input = array->input;
    if (!io_input_look_ahead(input, error)) return false;
    if (input->unread.length < array->element_size)
        return IO_FAIL(error,
                       "%s is cut short: it has the shape (%" PRIu64 ", %" PRIu64
                       "), but ends in row %" PRIu64,
                       input->name, array->rows, array->columns, array->next_row);

    *element = (io_npy_element){array->next_row, array->next_column,
                                decode_element(array, input->unread.start)};
    input->unread = io_skip(input->unread, array->element_size);
    if (array->is_fortran_order)
        step(&array->next_row, array->rows, &array->next_column);
    else
        step(&array->next_column, array->columns, &array->next_row);
    return true;
}

bool io_npy_write_header(io_output *output, const char *type, uint32_t rows, uint32_t columns,
                         uint32_t depth, io_error *error)
{
    // Version 1.0. The dictionary is padded to 118 bytes, so that the data are aligned at 128.
    static const char preamble[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, 118, 0};
    char dictionary[118], third[16] = "";
    if (depth != 1) snprintf(third, sizeof third, ", %" PRIu32, depth);
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '%s', 'fortran_order': False, 'shape': (%" PRIu32 ", %" PRIu32 "%s), }",
             type, rows, columns, third);
    return io_output_write(output, preamble, sizeof preamble, error) &&
           io_output_print(output, error, "%-*s\n", (int)sizeof dictionary - 1, dictionary);
}

// Grids

static bool size_grid(const io_npy *array, io_grid_kind kind, io_grid *grid, io_error *error)
{
    const uint64_t rows = array->rows, columns = array->columns;
    const uint32_t longest = kind == IO_GRID_COSTS ? VF_MAX_MAP_SIDE : VF_MAX_RASTER_SIDE;
    if (rows == 0 || columns == 0 || rows > longest || columns > longest ||
        rows * columns > VF_MAX_REGION_PIXELS)
        return IO_FAIL(error,
                       "%s has the shape (%" PRIu64 ", %" PRIu64
                       "), but a side must be from 1 to %u, with at most %u elements in all",
                       array->input->name, rows, columns, longest, VF_MAX_REGION_PIXELS);
    const uint64_t needed = rows * columns * array->element_size;
    const uint64_t left = io_input_max_remaining(array->input);
    if (needed > left)
        return IO_FAIL(error,
                       "%s is cut short: its shape (%" PRIu64 ", %" PRIu64 ") takes %" PRIu64
                       " bytes, but only %" PRIu64 " follow its header",
                       array->input->name, rows, columns, needed, left);
    *grid = (io_grid){malloc((size_t)(rows * columns) * sizeof(float)), (uint32_t)columns,
                      (uint32_t)rows};
    return grid->values || IO_FAIL(error, "not enough memory to read %s", array->input->name);
}

// Returns what is wrong with the value, or NULL.
static const char *store(io_grid *grid, io_grid_kind kind, size_t index, double value)
{
    if (kind == IO_GRID_COSTS) {
        if (isfinite(value) && fabs(value) > FLT_MAX) return "is too large; a wall is infinite";
        ((float *)grid->values)[index] = (float)value;
    } else {
        if (!(value >= -1 && value <= VF_NO_REGION && value == floor(value)))
            return "is not a region: those are whole numbers below 2^32, or -1 for none";
        ((uint32_t *)grid->values)[index] = value < 0 ? VF_NO_REGION : (uint32_t)value;
    }
    return NULL;
}

static bool read_values(io_npy *array, io_grid_kind kind, io_grid *grid, io_error *error)
{
    while (io_npy_has_next(array)) {
        io_npy_element at;
        if (!io_npy_next(array, &at, error)) return false;
        const char *fault = store(grid, kind, (size_t)(at.row * grid->width + at.column), at.value);
        if (fault)
            return IO_FAIL(error, "%s, row %" PRIu64 ", column %" PRIu64 ": %.10g %s",
                           array->input->name, at.row, at.column, at.value, fault);
    }
    return true;
}

bool io_read_grid(io_input *input, io_grid_kind kind, io_grid *grid, io_error *error)
{
    *grid = (io_grid){.values = NULL};
    if (!io_is_npy(input)) return IO_FAIL(error, "%s is not a .npy array", input->name);

    io_npy array;
    if (io_npy_open(&array, input, error) && size_grid(&array, kind, grid, error) &&
        read_values(&array, kind, grid, error))
        return true;
    free(grid->values);
    *grid = (io_grid){.values = NULL};
    return false;
}
