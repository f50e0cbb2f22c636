/// The part of Godot's C interface that the extension uses, and Variants on top of it.
#ifndef GD_ENGINE_H
#define GD_ENGINE_H

#include <gdextension_interface.h>

#include <stdbool.h>

#define GD_VARIANT(kind) GDEXTENSION_VARIANT_TYPE_##kind

#define GD_ENGINE_FUNCTIONS(X)                                                                     \
    X(GDExtensionInterfaceArrayOperatorIndexConst, array_operator_index_const)                     \
    X(GDExtensionInterfaceClassdbConstructObject2, classdb_construct_object2)                      \
    X(GDExtensionInterfaceClassdbGetMethodBind, classdb_get_method_bind)                           \
    X(GDExtensionInterfaceClassdbRegisterExtensionClass5, classdb_register_extension_class5)       \
    X(GDExtensionInterfaceClassdbRegisterExtensionClassIntegerConstant,                            \
      classdb_register_extension_class_integer_constant)                                           \
    X(GDExtensionInterfaceClassdbRegisterExtensionClassMethod,                                     \
      classdb_register_extension_class_method)                                                     \
    X(GDExtensionInterfaceClassdbRegisterExtensionClassProperty,                                   \
      classdb_register_extension_class_property)                                                   \
    X(GDExtensionInterfaceClassdbUnregisterExtensionClass, classdb_unregister_extension_class)     \
    X(gd_help_loader, editor_help_load_xml_from_utf8_chars)                                        \
    X(GDExtensionInterfaceGetVariantFromTypeConstructor, get_variant_from_type_constructor)        \
    X(GDExtensionInterfaceGetVariantToTypeConstructor, get_variant_to_type_constructor)            \
    X(GDExtensionInterfaceGlobalGetSingleton, global_get_singleton)                                \
    X(GDExtensionInterfaceImagePtrw, image_ptrw)                                                   \
    X(GDExtensionInterfaceObjectGetInstanceBinding, object_get_instance_binding)                   \
    X(GDExtensionInterfaceObjectGetInstanceFromId, object_get_instance_from_id)                    \
    X(GDExtensionInterfaceObjectMethodBindPtrcall, object_method_bind_ptrcall)                     \
    X(GDExtensionInterfaceObjectSetInstance, object_set_instance)                                  \
    X(GDExtensionInterfaceObjectSetInstanceBinding, object_set_instance_binding)                   \
    X(GDExtensionInterfacePrintError, print_error)                                                 \
    X(GDExtensionInterfaceRefSetObject, ref_set_object)                                            \
    X(GDExtensionInterfaceStringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)             \
    X(GDExtensionInterfaceVariantCall, variant_call)                                               \
    X(GDExtensionInterfaceVariantCanConvertStrict, variant_can_convert_strict)                     \
    X(GDExtensionInterfaceVariantConstruct, variant_construct)                                     \
    X(GDExtensionInterfaceVariantDestroy, variant_destroy)                                         \
    X(GDExtensionInterfaceVariantGetObjectInstanceId, variant_get_object_instance_id)              \
    X(GDExtensionInterfaceVariantGetPtrDestructor, variant_get_ptr_destructor)                     \
    X(gd_internal_getter, variant_get_ptr_internal_getter)                                         \
    X(GDExtensionInterfaceVariantGetType, variant_get_type)                                        \
    X(GDExtensionInterfaceVariantNewCopy, variant_new_copy)

// Godot's header has no regular names for these.
typedef void (*gd_help_loader)(const char *xml);
typedef GDExtensionVariantGetInternalPtrFunc (*gd_internal_getter)(GDExtensionVariantType type);
typedef void *gd_element_getter(const void *array, GDExtensionInt index);

typedef struct gd_engine {
    GDExtensionClassLibraryPtr library;
#define GD_DECLARE(type, name) type name;
    GD_ENGINE_FUNCTIONS(GD_DECLARE)
#undef GD_DECLARE
    /// By the type of a packed array. `writable` first copies elements that another array shares.
    gd_element_getter *readable[GD_VARIANT(VARIANT_MAX)], *writable[GD_VARIANT(VARIANT_MAX)];
} gd_engine;

extern gd_engine godot;

/// A Variant, which may be moved as bytes. All zero is null. A function that returns one gives it
/// to the caller, who must release it unless it is a number or a vector.
typedef struct gd_variant {
    uint64_t opaque[5]; ///< Enough for a build with double precision.
} gd_variant;

void gd_load_engine(GDExtensionInterfaceGetProcAddress get, GDExtensionClassLibraryPtr library);

/// From a value as Godot's typed calls pass it, such as an int64_t or an object's pointer.
gd_variant gd_wrap(GDExtensionVariantType type, const void *value);
gd_variant gd_integer(int64_t value);
gd_variant gd_name(const char *text);

/// As the type's constructor in GDScript, with one argument or with NULL for none. So a packed
/// array is a new one, which shares its elements until either is written to.
gd_variant gd_convert(GDExtensionVariantType type, const gd_variant *from);

/// As an assignment in GDScript.
gd_variant gd_share(const gd_variant *variant);

/// Leaves it null.
void gd_release(gd_variant *variant);

/// The value in a Variant that is not null.
void *gd_inside(const gd_variant *variant);

/// NULL unless the Variant holds an object that is alive.
GDExtensionObjectPtr gd_object_in(const gd_variant *variant);

/// An object is constructed, then given any instance of an extension's class, and then finished.
GDExtensionObjectPtr gd_construct(const char *class_name);
void gd_finish(GDExtensionObjectPtr object);
gd_variant gd_new(const char *class_name);

gd_variant gd_invoke(const gd_variant *self, const char *method, const gd_variant *arguments,
                     size_t count);

/// As gd_invoke, for a method that returns nothing, an int or a bool.
int64_t gd_send(const gd_variant *self, const char *method, const gd_variant *arguments,
                size_t count);

#endif
