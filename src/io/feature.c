#include "io/feature.h"

#include <math.h>

bool io_has_shape(const io_schema *schema, const io_feature *feature)
{
    static const size_t least_points[] = {
        [IO_POINT] = 1, [IO_DISC] = 1, [IO_LINE] = 2, [IO_POLYGON] = 3};
    for (size_t i = 0; i < feature->point_count; i++)
        if (!isfinite(feature->points[i].x) || !isfinite(feature->points[i].y)) return false;
    return feature->point_count >= least_points[schema->shape] && isfinite(feature->radius);
}

io_text io_format_property(char *room, io_property property, double value, const io_frame *frame)
{
    const char *end = room;
    switch (property) {
    case IO_WHOLE: end = io_format_integer(room, (int64_t)value); break;
    case IO_FLOAT: end = io_format_float(room, (float)value); break;
    case IO_DOUBLE: end = io_format_double(room, value); break;
    case IO_X: end = io_format_coordinate(room, (float)value, frame->origin.x); break;
    case IO_Y: end = io_format_coordinate(room, (float)value, frame->origin.y); break;
    }
    return (io_text){room, (size_t)(end - room)};
}
