#include "io/csv_writer.h"

#include "io/number.h"

#include <voroflood/types.h>

enum {
    LONGEST_ROW = 32 * (IO_NUMBER_SIZE + 1)
};

static void end_cell(io_csv_writer *writer, char *end)
{
    *end++ = ',';
    writer->length = (size_t)(end - writer->buffer);
}

bool io_csv_start(io_csv_writer *writer, io_output *output, const char *header, io_error *error)
{
    writer->output = output;
    writer->length = 0;
    return io_output_print(output, error, "%s\n", header);
}

void io_csv_integer(io_csv_writer *writer, int64_t value)
{
    end_cell(writer, io_format_integer(writer->buffer + writer->length, value));
}

void io_csv_region(io_csv_writer *writer, uint32_t region)
{
    io_csv_integer(writer, region == VF_NO_REGION ? -1 : (int64_t)region);
}

void io_csv_float(io_csv_writer *writer, float value)
{
    end_cell(writer, io_format_float(writer->buffer + writer->length, value));
}

void io_csv_digits(io_csv_writer *writer, io_text digits)
{
    char *const cell = memcpy(writer->buffer + writer->length, digits.start, digits.length);
    end_cell(writer, cell + digits.length);
}

bool io_csv_end_row(io_csv_writer *writer, io_error *error)
{
    writer->buffer[writer->length - 1] = '\n'; // In place of the last cell's comma.
    return writer->length + LONGEST_ROW <= sizeof writer->buffer || io_csv_flush(writer, error);
}

bool io_csv_flush(io_csv_writer *writer, io_error *error)
{
    const size_t length = writer->length;
    writer->length = 0;
    return io_output_write(writer->output, writer->buffer, length, error);
}
