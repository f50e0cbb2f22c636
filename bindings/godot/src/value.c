#include "value.h"

typedef struct rect2 {
    vf_point position, size;
} rect2;

bool gd_decode(gd_value *value, gd_type type)
{
    const void *inside = gd_inside(&value->variant);
    switch (type.variant) {
    case GD_VARIANT(BOOL): value->flag = *(const bool *)inside; return true;
    case GD_VARIANT(INT):
        value->whole = (uint32_t)(*(const int64_t *)inside);
        return type.is_bits || value->whole == *(const int64_t *)inside;
    case GD_VARIANT(FLOAT):
        value->wide = *(const double *)inside;
        if (type.size == sizeof(float)) value->real = (float)*(const double *)inside;
        return true;
    case GD_VARIANT(VECTOR2): value->point = *(const vf_point *)inside; return true;
    case GD_VARIANT(VECTOR2I):
        value->size = *(const gd_size *)inside;
        return value->size.width <= INT32_MAX && value->size.height <= INT32_MAX;
    case GD_VARIANT(RECT2): {
        const vf_point min = ((const rect2 *)inside)->position;
        const vf_point size = ((const rect2 *)inside)->size;
        value->rect = (vf_rect){min.x, min.y, min.x + size.x, min.y + size.y};
        return true;
    }
    case GD_VARIANT(OBJECT):
    case GD_VARIANT(ARRAY): return true;
    default:
        value->count = (size_t)gd_send(&value->variant, "size", NULL, 0);
        value->data = value->count ? godot.readable[type.variant](inside, 0) : NULL;
        return true;
    }
}

gd_variant gd_encode(const gd_value *value, gd_type type)
{
    if (type.variant == GD_VARIANT(INT)) return gd_integer(value->whole);
    if (type.variant == GD_VARIANT(FLOAT) && type.size == sizeof(float))
        return gd_wrap(type.variant, &(double){value->real});
    if (type.variant != GD_VARIANT(RECT2)) return gd_wrap(type.variant, gd_plain(value));

    const vf_rect rect = value->rect;
    const vf_point size = {rect.max_x - rect.min_x, rect.max_y - rect.min_y};
    return gd_wrap(type.variant, &(rect2){{rect.min_x, rect.min_y}, size});
}

void gd_unshare(gd_value *array)
{
    gd_element_getter *element = godot.writable[godot.variant_get_type(&array->variant)];
    array->data = array->count ? element(gd_inside(&array->variant), 0) : NULL;
}

bool gd_resize(gd_value *array, size_t count)
{
    const gd_variant size = gd_integer((int64_t)count);
    if (gd_send(&array->variant, "resize", &size, 1) != 0) return false;
    array->count = count;
    gd_unshare(array);
    return true;
}
