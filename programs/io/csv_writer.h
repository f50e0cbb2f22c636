// Writes a table of numbers as CSV, a cell at a time.
#ifndef PROGRAMS_IO_CSV_WRITER_H
#define PROGRAMS_IO_CSV_WRITER_H

#include "io/output.h"
#include "io/text.h"

#include <stdint.h>

typedef struct io_csv_writer {
    io_output *output;
    size_t length;
    char buffer[1 << 16];
} io_csv_writer;

/// Starts a table with a header such as "x,y".
bool io_csv_start(io_csv_writer *writer, io_output *output, const char *header, io_error *error);

void io_csv_integer(io_csv_writer *writer, int64_t value);

/// VF_NO_REGION is written as -1.
void io_csv_region(io_csv_writer *writer, uint32_t region);

/// Writes enough digits to give the float back.
void io_csv_float(io_csv_writer *writer, float value);

/// Writes what one of the format functions in number.h made.
void io_csv_digits(io_csv_writer *writer, io_text digits);

/// Ends a row of 1 to 32 cells.
bool io_csv_end_row(io_csv_writer *writer, io_error *error);

/// Hands the rows to the output. Call it after the last.
bool io_csv_flush(io_csv_writer *writer, io_error *error);

#endif
