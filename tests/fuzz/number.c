// The short cuts for numbers, against strtod.
#include "fuzz/fuzz.h"

#include "io/number.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    io_number number;
    if (!io_parse_number((io_text){(const char *)bytes, size}, &number)) return 0;

    char *const string = memcpy(new_array(size, 1), bytes, size), *end = NULL;
    if (number.mark) string[strcspn(string, ".,")] = '.';
    const double expected = strtod(string, &end);
    require(end == string + size);
    require(isnan(expected) ? isnan(number.value) : number.value == expected);
    free(string);

    char written[IO_NUMBER_SIZE + 1];
    *io_format_float(written, (float)expected) = '\0';
    require(isnan(expected) || strtof(written, NULL) == (float)expected);
    return 0;
}
