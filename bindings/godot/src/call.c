#include "call.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Of Godot's enum Error.
enum {
    OK = 0,
    ERR_UNAVAILABLE = 2,
    ERR_PARAMETER_RANGE_ERROR = 5,
    ERR_OUT_OF_MEMORY = 6,
    ERR_INVALID_PARAMETER = 31,
};

// Godot's limits on an image.
static const uint64_t most_image_side = 1 << 24, most_image_pixels = 1 << 28;

vf_status gd_refuse(gd_call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->cause, sizeof call->cause, format, arguments);
    va_end(arguments);
    return VF_ERROR_ARGUMENT;
}

static vf_status run_out_of_memory(gd_call *call)
{
    gd_refuse(call, "%s", vf_status_text(VF_ERROR_MEMORY));
    return VF_ERROR_MEMORY;
}

vf_status gd_check_column(gd_call *call, const char *name, const gd_value *array, size_t count,
                          const char *things)
{
    if (array->count == 0 || array->count == count) return VF_OK;
    return gd_refuse(call, "%s has %zu elements, but there are %zu %s", name, array->count, count,
                     things);
}

vf_status gd_check_columns(gd_call *call)
{
    const gd_parameter *parameters = call->binding->method.parameters;
    for (size_t i = 1; parameters[i].name; i++)
        GD_TRY(gd_check_column(call, parameters[i].name, &call->arguments[i],
                               call->arguments[0].count, parameters[0].name));
    return VF_OK;
}

vf_status gd_allocate(gd_call *call, gd_value *array, uint64_t count)
{
    return count <= SIZE_MAX && gd_resize(array, (size_t)count) ? VF_OK : run_out_of_memory(call);
}

vf_status gd_allocate_scratch(gd_call *call, uint64_t size)
{
    call->scratch.variant = gd_convert(GD_VARIANT(PACKED_BYTE_ARRAY), NULL);
    return gd_allocate(call, &call->scratch, size);
}

vf_status gd_return_batch(gd_call *call)
{
    return gd_allocate(call, &call->result, call->arguments[0].count);
}

// Image.create_empty would crash if there were no memory, so the image is handed its bytes.
vf_status gd_return_image(gd_call *call, gd_size size, gd_format format)
{
    const uint64_t pixels = (uint64_t)size.width * size.height;
    if (pixels == 0 || pixels > most_image_pixels || size.width > most_image_side ||
        size.height > most_image_side)
        return gd_refuse(call, "an Image cannot have %u by %u pixels", size.width, size.height);
    GD_TRY(gd_allocate_scratch(call, pixels * format.size));

    call->result.variant = gd_new("Image");
    const gd_variant no_mipmaps = gd_convert(GD_VARIANT(BOOL), NULL);
    const gd_variant contents[] = {gd_integer(size.width), gd_integer(size.height), no_mipmaps,
                                   gd_integer(format.id), call->scratch.variant};
    gd_send(&call->result.variant, "set_data", contents, sizeof contents / sizeof *contents);
    gd_release(&call->scratch.variant); // So that writing to the pixels does not copy them.
    call->result.data = godot.image_ptrw(gd_object_in(&call->result.variant));
    return VF_OK;
}

vf_status gd_return_object(gd_call *call, const gd_class *class)
{
    gd_instance *instance = gd_instantiate(class, call->self);
    if (!instance) return run_out_of_memory(call);
    gd_finish(instance->object);
    call->result.variant = gd_wrap(GD_VARIANT(OBJECT), &instance->object);
    call->result.instance = instance;
    return VF_OK;
}

// Properties

static void swap_bytes(unsigned char *a, unsigned char *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const unsigned char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

vf_status gd_get_property(gd_call *call)
{
    const gd_property *property = call->binding->property;
    const void *member = (char *)call->self + property->offset;
    if (property->type.size) {
        memcpy(gd_plain(&call->result), member, property->type.size);
    } else {
        gd_release(&call->result.variant);
        call->result.variant =
            gd_convert(property->type.variant, &((const gd_value *)member)->variant);
    }
    return VF_OK;
}

// The old value ends in the argument, and is released with it.
vf_status gd_set_property(gd_call *call)
{
    const gd_property *property = call->binding->property;
    void *member = (char *)call->self + property->offset;
    void *value = property->type.size ? gd_plain(call->arguments) : call->arguments;
    const size_t size = property->type.size ? property->type.size : sizeof(gd_value);

    swap_bytes(member, value, size);
    vf_status (*rebuild)(gd_call *) = call->binding->class->rebuild;
    const vf_status status = rebuild ? rebuild(call) : VF_OK;
    if (status != VF_OK) swap_bytes(member, value, size);
    return status;
}

// Calls

size_t gd_count_parameters(const gd_method *method)
{
    size_t count = 0;
    while (method->parameters[count].name) count++;
    return count;
}

gd_variant gd_default_of(const gd_parameter *parameter)
{
    const gd_variant preset = gd_wrap(GD_VARIANT(FLOAT), &parameter->preset);
    return gd_convert(parameter->type.variant, parameter->preset != 0 ? &preset : NULL);
}

static vf_status decode_argument(gd_call *call, const gd_parameter *parameter, gd_value *argument)
{
    const gd_type type = parameter->type;
    if (!gd_decode(argument, type))
        return gd_refuse(call, "%s is negative or too large", parameter->name);
    // Godot checks an object of its own where it is passed on.
    if (type.variant != GD_VARIANT(OBJECT) || strncmp(type.name, "Vf", 2) != 0) return VF_OK;
    argument->instance = gd_instance_in(&argument->variant, type.name);
    if (!argument->instance && gd_object_in(&argument->variant))
        return gd_refuse(call, "%s is not a %s", parameter->name, type.name);
    return VF_OK;
}

static vf_status decode_and_run(gd_call *call)
{
    const gd_method *method = &call->binding->method;
    for (size_t i = 0; method->parameters[i].name; i++)
        GD_TRY(decode_argument(call, &method->parameters[i], &call->arguments[i]));
    if (method->is_static) return method->run(call);

    // The object may be freed as soon as it is unlocked, and its mutex must outlast that.
    gd_variant mutex = gd_share(&((gd_instance *)call->self)->mutex);
    gd_lock(&mutex);
    const vf_status status = method->run(call);
    gd_unlock(&mutex);
    gd_release(&mutex);
    return status;
}

static void push_error(const gd_call *call)
{
    const gd_binding *binding = call->binding;
    char message[512];
    snprintf(message, sizeof message, "%s.%s: %s", binding->class->name, binding->method.name,
             *call->cause ? call->cause : vf_last_error());
    godot.print_error(message, binding->method.name, "voroflood", 0, false);
}

static uint32_t error_of(vf_status status)
{
    switch (status) {
    case VF_OK: return OK;
    case VF_ERROR_LIMIT: return ERR_PARAMETER_RANGE_ERROR;
    case VF_ERROR_MEMORY: return ERR_OUT_OF_MEMORY;
    case VF_ERROR_NO_DEVICE:
    case VF_ERROR_DEVICE: return ERR_UNAVAILABLE;
    default: return ERR_INVALID_PARAMETER;
    }
}

static gd_variant empty_value(gd_type type)
{
    return gd_convert(type.variant, NULL);
}

// Takes the Variants in the arguments, which have their parameters' types, and gives the result.
static gd_variant perform(gd_call *call)
{
    const gd_type type = call->binding->method.result;
    call->result.variant = empty_value(type);
    const vf_status status = decode_and_run(call);
    if (status != VF_OK) push_error(call);
    for (size_t i = 0; i < GD_MOST_PARAMETERS; i++) gd_release(&call->arguments[i].variant);
    gd_release(&call->scratch.variant);

    if (type.name && strcmp(type.name, "Error") == 0) return gd_integer(error_of(status));
    if (status != VF_OK) {
        gd_release(&call->result.variant);
        return empty_value(type);
    }
    return type.size ? gd_encode(&call->result, type) : call->result.variant;
}

static void assign(GDExtensionTypePtr target, GDExtensionVariantType type, gd_variant *value)
{
    if (type == GD_VARIANT(OBJECT)) {
        GDExtensionObjectPtr object = gd_object_in(value);
        if (object) godot.ref_set_object(target, object);
        return;
    }
    const GDExtensionPtrDestructor destroy = godot.variant_get_ptr_destructor(type);
    if (destroy) destroy(target);
    godot.get_variant_to_type_constructor(type)(target, value);
}

void gd_call_typed(void *binding, void *self, const GDExtensionConstTypePtr *arguments,
                   GDExtensionTypePtr result)
{
    gd_call call = {.binding = binding, .self = self};
    const gd_method *method = &call.binding->method;
    for (size_t i = 0; method->parameters[i].name; i++) {
        const gd_type type = method->parameters[i].type;
        call.arguments[i].variant =
            arguments[i] ? gd_wrap(type.variant, arguments[i]) : empty_value(type);
    }
    gd_variant value = perform(&call);
    if (result && method->result.variant != GD_VARIANT(NIL))
        assign(result, method->result.variant, &value);
    gd_release(&value);
}

static GDExtensionCallError check_types(const gd_method *method,
                                        const GDExtensionConstVariantPtr *arguments, int32_t count)
{
    const int32_t most = (int32_t)gd_count_parameters(method);
    int32_t least = 0;
    while (least < most && !method->parameters[least].is_optional) least++;
    if (count > most)
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most};
    if (count < least)
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, least};

    for (int32_t i = 0; i < count; i++) {
        const GDExtensionVariantType type = method->parameters[i].type.variant;
        if (!godot.variant_can_convert_strict(godot.variant_get_type(arguments[i]), type))
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i,
                                          (int32_t)type};
    }
    return (GDExtensionCallError){.error = GDEXTENSION_CALL_OK};
}

void gd_call_untyped(void *binding, void *self, const GDExtensionConstVariantPtr *arguments,
                     GDExtensionInt count, GDExtensionVariantPtr result,
                     GDExtensionCallError *error)
{
    gd_call call = {.binding = binding, .self = self};
    const gd_parameter *parameters = call.binding->method.parameters;
    *error = check_types(&call.binding->method, arguments, (int32_t)count);
    if (error->error != GDEXTENSION_CALL_OK) return;

    for (GDExtensionInt i = 0; parameters[i].name; i++)
        call.arguments[i].variant = i < count ? gd_convert(parameters[i].type.variant, arguments[i])
                                              : gd_default_of(&parameters[i]);
    gd_variant value = perform(&call);
    godot.variant_new_copy(result, &value);
    gd_release(&value);
}
