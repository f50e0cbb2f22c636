#include "engine.h"

#include <stdio.h>

enum {
    MOST_ARGUMENTS = 5,
    NOTIFICATION_POSTINITIALIZE = 0,
};

// Godot finds a method by the hash of its signature, and keeps old ones working.
static const GDExtensionInt notification_hash = 4023243586;

gd_engine godot;

// Compilers let a function of this type be cast to any other.
typedef void any_function(void);

static any_function *find(GDExtensionInterfaceGetProcAddress get, const char *name)
{
    return (any_function *)get(name);
}

void gd_load_engine(GDExtensionInterfaceGetProcAddress get, GDExtensionClassLibraryPtr library)
{
    godot.library = library;
#define LOAD(type, name) godot.name = (type)find(get, #name);
    GD_ENGINE_FUNCTIONS(LOAD)

    static const char *const elements[GD_VARIANT(VARIANT_MAX)] = {
        [GD_VARIANT(PACKED_BYTE_ARRAY)] = "byte",
        [GD_VARIANT(PACKED_INT32_ARRAY)] = "int32",
        [GD_VARIANT(PACKED_FLOAT32_ARRAY)] = "float32",
        [GD_VARIANT(PACKED_VECTOR2_ARRAY)] = "vector2",
        [GD_VARIANT(PACKED_COLOR_ARRAY)] = "color",
    };
    for (size_t type = 0; type < GD_VARIANT(VARIANT_MAX); type++) {
        if (!elements[type]) continue;
        char name[64];
        snprintf(name, sizeof name, "packed_%s_array_operator_index_const", elements[type]);
        godot.readable[type] = (gd_element_getter *)find(get, name);
        snprintf(name, sizeof name, "packed_%s_array_operator_index", elements[type]);
        godot.writable[type] = (gd_element_getter *)find(get, name);
    }
}

gd_variant gd_wrap(GDExtensionVariantType type, const void *value)
{
    gd_variant variant;
    godot.get_variant_from_type_constructor(type)(&variant, (void *)value);
    return variant;
}

gd_variant gd_integer(int64_t value)
{
    return gd_wrap(GD_VARIANT(INT), &value);
}

gd_variant gd_name(const char *text)
{
    void *name;
    godot.string_name_new_with_utf8_chars(&name, text);
    const gd_variant variant = gd_wrap(GD_VARIANT(STRING_NAME), &name);
    godot.variant_get_ptr_destructor(GD_VARIANT(STRING_NAME))(&name);
    return variant;
}

gd_variant gd_convert(GDExtensionVariantType type, const gd_variant *from)
{
    gd_variant variant;
    const GDExtensionConstVariantPtr argument = from;
    godot.variant_construct(type, &variant, &argument, from != NULL, &(GDExtensionCallError){0});
    return variant;
}

gd_variant gd_share(const gd_variant *variant)
{
    gd_variant copy;
    godot.variant_new_copy(&copy, variant);
    return copy;
}

void gd_release(gd_variant *variant)
{
    godot.variant_destroy(variant);
    *variant = (gd_variant){0};
}

void *gd_inside(const gd_variant *variant)
{
    return godot.variant_get_ptr_internal_getter(godot.variant_get_type(variant))((void *)variant);
}

GDExtensionObjectPtr gd_object_in(const gd_variant *variant)
{
    const GDObjectInstanceID id = godot.variant_get_object_instance_id(variant);
    return id ? godot.object_get_instance_from_id(id) : NULL;
}

GDExtensionObjectPtr gd_construct(const char *class_name)
{
    gd_variant name = gd_name(class_name);
    GDExtensionObjectPtr object = godot.classdb_construct_object2(gd_inside(&name));
    gd_release(&name);
    return object;
}

// A Variant would count as the object's first reference, and free it, so this is a typed call.
void gd_finish(GDExtensionObjectPtr object)
{
    gd_variant class_name = gd_name("Object"), name = gd_name("notification");
    const GDExtensionMethodBindPtr notify =
        godot.classdb_get_method_bind(gd_inside(&class_name), gd_inside(&name), notification_hash);
    const GDExtensionConstTypePtr arguments[] = {&(int64_t){NOTIFICATION_POSTINITIALIZE},
                                                 &(GDExtensionBool){false}};
    godot.object_method_bind_ptrcall(notify, object, arguments, NULL);
    gd_release(&class_name);
    gd_release(&name);
}

gd_variant gd_new(const char *class_name)
{
    GDExtensionObjectPtr object = gd_construct(class_name);
    gd_finish(object);
    return gd_wrap(GD_VARIANT(OBJECT), &object);
}

gd_variant gd_invoke(const gd_variant *self, const char *method, const gd_variant *arguments,
                     size_t count)
{
    GDExtensionConstVariantPtr pointers[MOST_ARGUMENTS] = {0};
    for (size_t i = 0; i < count; i++) pointers[i] = &arguments[i];
    gd_variant name = gd_name(method), result;
    godot.variant_call((void *)self, gd_inside(&name), pointers, (GDExtensionInt)count, &result,
                       &(GDExtensionCallError){0});
    gd_release(&name);
    return result;
}

int64_t gd_send(const gd_variant *self, const char *method, const gd_variant *arguments,
                size_t count)
{
    const gd_variant result = gd_invoke(self, method, arguments, count);
    const GDExtensionVariantType type = godot.variant_get_type(&result);
    if (type == GD_VARIANT(BOOL)) return *(const bool *)gd_inside(&result);
    return type == GD_VARIANT(INT) ? *(const int64_t *)gd_inside(&result) : 0;
}
