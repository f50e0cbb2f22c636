/// The C side of an object, and the context that all share.
#ifndef GD_INSTANCE_H
#define GD_INSTANCE_H

#include "class.h"

typedef struct gd_instance {
    const gd_class *class;
    GDExtensionObjectPtr object;
    /// What it was made from, which it keeps alive. The two share a mutex.
    gd_variant parent;
    /// Is held during every call. Lock a diagram or a crowd before a map, and never after.
    gd_variant mutex;
} gd_instance;

extern vf_context *gd_context;

vf_status gd_start_context(vf_backend backend);

/// Destroys the context, or has the last instance do that. False if any is left, as one in a
/// singleton's metadata is until Godot has all but exited.
bool gd_stop_context(void);

/// Its object is not yet finished. `parent` may be NULL. NULL if there is no memory.
gd_instance *gd_instantiate(const gd_class *class, const gd_instance *parent);

void gd_free_instance(void *class, void *instance);

/// NULL unless the Variant holds an object of the extension's class with this name.
void *gd_instance_in(const gd_variant *variant, const char *class_name);

void gd_lock(const gd_variant *mutex);
void gd_unlock(const gd_variant *mutex);

#endif
