#include "app/option.h"

#include "io/number.h"

#include <voroflood/raster.h>

static size_t count_items(const char *list)
{
    size_t count = 1;
    for (; *list; list++) count += *list == ',';
    return count;
}

bool app_parse_choice(const app_option *option, app_value *value, io_error *reason)
{
    const int index = io_index_in(option->placeholder, io_text_of(value->text));
    value->numbers[0] = index;
    return index >= 0 || IO_FAIL(reason, "must be one of %s", option->placeholder);
}

static bool is_in_range(const app_option *option, double number)
{
    return number >= option->min && number <= option->max;
}

bool app_parse_whole(const app_option *option, app_value *value, io_error *reason)
{
    uint64_t whole = 0;
    if (!io_parse_whole(io_text_of(value->text), &whole) || !is_in_range(option, (double)whole))
        return IO_FAIL(reason, "must be a whole number from %.0f to %.0f", option->min,
                       option->max);
    value->numbers[0] = (double)whole;
    return true;
}

bool app_parse_numbers(const app_option *option, app_value *value, io_error *reason)
{
    const size_t count = count_items(option->placeholder);
    io_text list = io_text_of(value->text);
    bool ok = count_items(value->text) == count;
    for (size_t i = 0; i < count && ok; i++) {
        io_number number = {.value = 0};
        ok = io_parse_number(io_trim(io_take_item(&list, ',')), &number) &&
             is_in_range(option, number.value);
        value->numbers[i] = number.value;
    }
    if (ok) return true;
    if (count == 1)
        return IO_FAIL(reason, "must be a number from %g to %g", option->min, option->max);
    return IO_FAIL(reason, "must be %s: %zu numbers from %g to %g", option->placeholder, count,
                   option->min, option->max);
}

bool app_parse_size(const app_option *option, app_value *value, io_error *reason)
{
    io_text rest = io_text_of(value->text);
    const io_text first = io_take_item(&rest, strchr(value->text, 'X') ? 'X' : 'x');
    uint64_t width = 0, height = 0;
    if (!io_parse_whole(first, &width) || !io_parse_whole(rest, &height))
        return IO_FAIL(reason, "must be %s, such as 1024x768", option->placeholder);
    if (width == 0 || height == 0) return IO_FAIL(reason, "has no pixels");
    if (width > VF_MAX_RASTER_SIDE || height > VF_MAX_RASTER_SIDE || width * height > VF_MAX_PIXELS)
        return IO_FAIL(reason, "is past the limit of %u pixels a side and %llu in all",
                       VF_MAX_RASTER_SIDE, VF_MAX_PIXELS);
    value->numbers[0] = (double)width;
    value->numbers[1] = (double)height;
    return true;
}
