/// The types that cross between GDScript and the library, and values that are seen from both sides.
#ifndef GD_VALUE_H
#define GD_VALUE_H

#include "engine.h"

#include <voroflood/voroflood.h>

typedef struct gd_size {
    uint32_t width, height;
} gd_size;

typedef struct gd_type {
    GDExtensionVariantType variant;
    /// Of the C value. Arrays and objects have none, and are kept as a whole gd_value.
    size_t size;
    const char *name; ///< Of a class or an enum.
    bool is_bits;     ///< Any int stands for its low 32 bits, as `~1` does for a set of teams.
} gd_type;

// clang-format off
#define GD_VOID         {.variant = GD_VARIANT(NIL)}
#define GD_BOOL         {.variant = GD_VARIANT(BOOL), .size = sizeof(bool)}
#define GD_INT          {.variant = GD_VARIANT(INT), .size = sizeof(uint32_t)}
#define GD_BITS         {.variant = GD_VARIANT(INT), .size = sizeof(uint32_t), .is_bits = true}
#define GD_ENUM(text)   {.variant = GD_VARIANT(INT), .size = sizeof(uint32_t), .name = (text)}
#define GD_ERROR        GD_ENUM("Error")
#define GD_FLOAT        {.variant = GD_VARIANT(FLOAT), .size = sizeof(float)}
#define GD_DOUBLE       {.variant = GD_VARIANT(FLOAT), .size = sizeof(double)}
#define GD_POINT        {.variant = GD_VARIANT(VECTOR2), .size = sizeof(vf_point)}
#define GD_SIZE         {.variant = GD_VARIANT(VECTOR2I), .size = sizeof(gd_size)}
#define GD_RECT         {.variant = GD_VARIANT(RECT2), .size = sizeof(vf_rect)}
#define GD_OBJECT(text) {.variant = GD_VARIANT(OBJECT), .name = (text)}
#define GD_IMAGE        GD_OBJECT("Image")
#define GD_ARRAY        {.variant = GD_VARIANT(ARRAY)}
#define GD_BYTES        {.variant = GD_VARIANT(PACKED_BYTE_ARRAY)}
#define GD_INTS         {.variant = GD_VARIANT(PACKED_INT32_ARRAY)}
#define GD_FLOATS       {.variant = GD_VARIANT(PACKED_FLOAT32_ARRAY)}
#define GD_POINTS       {.variant = GD_VARIANT(PACKED_VECTOR2_ARRAY)}
#define GD_COLORS       {.variant = GD_VARIANT(PACKED_COLOR_ARRAY)}
// clang-format on

/// No script has the packed array in a value, so none can resize it or change it, from any thread.
typedef struct gd_value {
    gd_variant variant;
    union {
        bool flag;
        uint32_t whole;
        float real;
        double wide;
        vf_point point;
        gd_size size;
        vf_rect rect;
        struct {
            void *data; ///< NULL if the array is empty. Call gd_unshare before writing to it.
            size_t count;
        };
        void *instance; ///< NULL unless the object is of one of the extension's classes.
    };
} gd_value;

/// Works out a number, a vector or a packed array's elements from the Variant, which has that type.
/// False if an int is out of range.
bool gd_decode(gd_value *value, gd_type type);

/// The reverse, for a type that has a size.
gd_variant gd_encode(const gd_value *value, gd_type type);

/// Gives a packed array elements that are its alone.
void gd_unshare(gd_value *array);

/// Resizes and unshares a packed array. New elements are 0. False if there is no memory.
bool gd_resize(gd_value *array, size_t count);

/// Where the C value lies, whatever its type.
static inline void *gd_plain(const gd_value *value)
{
    return (char *)value + offsetof(gd_value, flag);
}

static inline void gd_swap(gd_value *a, gd_value *b)
{
    const gd_value kept = *a;
    *a = *b;
    *b = kept;
}

static inline vf_points gd_points(const gd_value *array)
{
    return (vf_points){.xy = array->data, .count = array->count};
}

static inline vf_column gd_column(const gd_value *array, size_t element_size)
{
    return (vf_column){.first = array->data, .size = array->data ? element_size : 0};
}

#endif
