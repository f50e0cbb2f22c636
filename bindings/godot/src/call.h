/// A call from Godot. Its arguments are checked and decoded, its object is locked while the method
/// runs, and a failure is pushed as an error.
#ifndef GD_CALL_H
#define GD_CALL_H

#include "instance.h"

#define GD_TRY(call)                                                                               \
    do {                                                                                           \
        const vf_status tried = (call);                                                            \
        if (tried != VF_OK) return tried;                                                          \
    } while (0)

/// What Godot is given for a method, and gives back with each call.
typedef struct gd_binding {
    const gd_class *class;
    gd_method method;
    const gd_property *property; ///< That of a getter or a setter.
} gd_binding;

/// Its values are released, and its error is pushed, only once the object is unlocked, since both
/// can run a script.
struct gd_call {
    const gd_binding *binding;
    void *self;
    gd_value arguments[GD_MOST_PARAMETERS];
    gd_value result; ///< Starts as the empty value of its type.
    gd_value scratch;
    char cause[256]; ///< Of a failure. If this is empty, it is vf_last_error.
};

/// An Image.Format, and the bytes in its pixel.
typedef struct gd_format {
    int id;
    size_t size;
} gd_format;

#define GD_R8 ((gd_format){2, 1})
#define GD_RGBA8 ((gd_format){5, 4})
#define GD_RF ((gd_format){8, 4})
#define GD_RGF ((gd_format){9, 8})

// For methods.

/// Gives VF_ERROR_ARGUMENT, with a cause as printf would write it.
vf_status gd_refuse(gd_call *call, const char *format, ...);

/// Refuses an array unless it is empty or has `count` elements, one for each of the `things`.
vf_status gd_check_column(gd_call *call, const char *name, const gd_value *array, size_t count,
                          const char *things);

/// The same for each argument after the first, against the first.
vf_status gd_check_columns(gd_call *call);

/// As gd_resize, with a cause if it fails.
vf_status gd_allocate(gd_call *call, gd_value *array, uint64_t count);

/// Makes `call->scratch` an array of zero bytes.
vf_status gd_allocate_scratch(gd_call *call, uint64_t size);

/// Gives the result an element for each of the first argument's.
vf_status gd_return_batch(gd_call *call);

/// Makes the result an image, and `call->result.data` its pixels.
vf_status gd_return_image(gd_call *call, gd_size size, gd_format format);

/// Makes the result an object, and `call->result.instance` its instance. The caller is its parent.
vf_status gd_return_object(gd_call *call, const gd_class *class);

// For registration.

size_t gd_count_parameters(const gd_method *method);
gd_variant gd_default_of(const gd_parameter *parameter);

vf_status gd_get_property(gd_call *call);
vf_status gd_set_property(gd_call *call);

/// Godot makes a typed call where it knows the arguments' types, and otherwise passes Variants.
void gd_call_typed(void *binding, void *self, const GDExtensionConstTypePtr *arguments,
                   GDExtensionTypePtr result);
void gd_call_untyped(void *binding, void *self, const GDExtensionConstVariantPtr *arguments,
                     GDExtensionInt count, GDExtensionVariantPtr result,
                     GDExtensionCallError *error);

#endif
