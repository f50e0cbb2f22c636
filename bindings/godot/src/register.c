#include "register.h"

#include "call.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    NAME_SIZE = 64,
    PROPERTY_USAGE_STORAGE = 2,
    PROPERTY_USAGE_EDITOR = 4,
    PROPERTY_USAGE_CLASS_IS_ENUM = 1 << 16,
};

// The Variants that one registration points to. Godot copies them.
typedef struct loans {
    gd_variant variants[4 * (GD_MOST_PARAMETERS + 2)];
    size_t count;
} loans;

typedef struct registered {
    gd_binding binding;
    char name[NAME_SIZE];
    struct registered *next;
} registered;

static registered *registry;

static gd_variant *lend(loans *lent, gd_variant variant)
{
    lent->variants[lent->count] = variant;
    return &lent->variants[lent->count++];
}

static GDExtensionStringNamePtr lend_name(loans *lent, const char *text)
{
    return gd_inside(lend(lent, gd_name(text ? text : "")));
}

static void take_back(loans *lent)
{
    while (lent->count > 0) gd_release(&lent->variants[--lent->count]);
}

static GDExtensionPropertyInfo describe(loans *lent, const char *name, gd_type type)
{
    const bool is_enum = type.variant == GD_VARIANT(INT) && type.name;
    return (GDExtensionPropertyInfo){
        .type = type.variant,
        .name = lend_name(lent, name),
        .class_name = lend_name(lent, type.name),
        .hint_string = gd_inside(lend(lent, gd_convert(GD_VARIANT(STRING), NULL))),
        .usage = PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_EDITOR |
                 (is_enum ? PROPERTY_USAGE_CLASS_IS_ENUM : 0),
    };
}

// Gives the method's name, which starts with the prefix, or NULL if there is no memory.
static const char *register_method(const char *prefix, const gd_binding *binding)
{
    registered *entry = malloc(sizeof *entry);
    if (!entry) return NULL;
    *entry = (registered){.binding = *binding, .next = registry};
    registry = entry;
    gd_method *method = &entry->binding.method;
    snprintf(entry->name, sizeof entry->name, "%s%s", prefix, binding->method.name);
    method->name = entry->name;

    loans lent = {0};
    GDExtensionPropertyInfo result = describe(&lent, NULL, method->result);
    GDExtensionPropertyInfo parameters[GD_MOST_PARAMETERS];
    GDExtensionVariantPtr defaults[GD_MOST_PARAMETERS];
    GDExtensionClassMethodInfo info = {
        .name = lend_name(&lent, method->name),
        .method_userdata = &entry->binding,
        .call_func = gd_call_untyped,
        .ptrcall_func = gd_call_typed,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL |
                        (method->is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0),
        .has_return_value = method->result.variant != GD_VARIANT(NIL),
        .return_value_info = &result,
        .arguments_info = parameters,
        .arguments_metadata = (GDExtensionClassMethodArgumentMetadata[GD_MOST_PARAMETERS]){0},
        .default_arguments = defaults,
    };
    for (const gd_parameter *each = method->parameters; each->name; each++) {
        parameters[info.argument_count++] = describe(&lent, each->name, each->type);
        if (each->is_optional)
            defaults[info.default_argument_count++] = lend(&lent, gd_default_of(each));
    }
    godot.classdb_register_extension_class_method(godot.library,
                                                  lend_name(&lent, binding->class->name), &info);
    take_back(&lent);
    return method->name;
}

static void register_property(const gd_class *class, const gd_property *property)
{
    const gd_method get = {.name = property->name, gd_get_property, property->type};
    const gd_method set = {
        .name = property->name,
        .run = gd_set_property,
        .parameters = {GD_REQUIRED(property->name, property->type)},
    };
    const char *getter = register_method("get_", &(gd_binding){class, get, property});
    const char *setter = property->is_read_only
                             ? NULL
                             : register_method("set_", &(gd_binding){class, set, property});

    loans lent = {0};
    GDExtensionPropertyInfo info = describe(&lent, property->name, property->type);
    if (!setter) info.usage &= ~(uint32_t)PROPERTY_USAGE_STORAGE;
    godot.classdb_register_extension_class_property(godot.library, lend_name(&lent, class->name),
                                                    &info, lend_name(&lent, setter),
                                                    lend_name(&lent, getter));
    take_back(&lent);
}

static void register_constant(const gd_class *class, const gd_constant *constant)
{
    loans lent = {0};
    godot.classdb_register_extension_class_integer_constant(
        godot.library, lend_name(&lent, class->name), lend_name(&lent, constant->enum_name),
        lend_name(&lent, constant->name), constant->value, false);
    take_back(&lent);
}

static GDExtensionObjectPtr create_instance(void *class, GDExtensionBool must_finish)
{
    const gd_instance *instance = gd_instantiate(class, NULL);
    if (!instance) return NULL;
    if (must_finish) gd_finish(instance->object);
    return instance->object;
}

void gd_register(const gd_class *class)
{
    const GDExtensionClassCreationInfo5 info = {
        .is_abstract = !class->has_new,
        .is_exposed = true,
        .create_instance_func = class->has_new ? create_instance : NULL,
        .free_instance_func = gd_free_instance,
        .class_userdata = (void *)class,
    };
    loans lent = {0};
    godot.classdb_register_extension_class5(godot.library, lend_name(&lent, class->name),
                                            lend_name(&lent, "RefCounted"), &info);
    take_back(&lent);

    for (const gd_constant *each = class->constants; each->name; each++)
        register_constant(class, each);
    for (const gd_method *each = class->methods; each->name; each++)
        register_method("", &(gd_binding){.class = class, .method = *each});
    for (const gd_property *each = class->properties; each->name; each++)
        register_property(class, each);
}

void gd_unregister(const gd_class *class)
{
    gd_variant name = gd_name(class->name);
    godot.classdb_unregister_extension_class(godot.library, gd_inside(&name));
    gd_release(&name);
}

void gd_free_bindings(void)
{
    while (registry) {
        registered *next = registry->next;
        free(registry);
        registry = next;
    }
}
