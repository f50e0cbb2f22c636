#include "instance.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

vf_context *gd_context;

// The instances, and the extension itself while it runs.
static atomic_size_t context_users;

vf_status gd_start_context(vf_backend backend)
{
    if (atomic_fetch_add(&context_users, 1) > 0) return VF_OK;
    vf_context_options options = vf_context_options_default();
    options.backend = backend;
    return vf_context_create(&options, &gd_context);
}

bool gd_stop_context(void)
{
    if (atomic_fetch_sub(&context_users, 1) > 1) return false;
    vf_context_destroy(gd_context);
    return true;
}

// The array or the object that a property keeps, or NULL if it is a plain C value.
static gd_value *value_of(gd_instance *self, const gd_property *property)
{
    return property->type.size ? NULL : (void *)((char *)self + property->offset);
}

gd_instance *gd_instantiate(const gd_class *class, const gd_instance *parent)
{
    gd_instance *self = calloc(1, class->size);
    if (!self) return NULL;
    atomic_fetch_add(&context_users, 1);
    self->class = class;
    if (parent) self->parent = gd_wrap(GD_VARIANT(OBJECT), &parent->object);
    self->mutex = parent ? gd_share(&parent->mutex) : gd_new("Mutex");
    for (const gd_property *property = class->properties; property->name; property++) {
        gd_value *value = value_of(self, property);
        if (value) value->variant = gd_convert(property->type.variant, NULL);
    }
    if (class->start) class->start(self);

    static const GDExtensionInstanceBindingCallbacks no_callbacks;
    gd_variant name = gd_name(class->name);
    self->object = gd_construct("RefCounted");
    godot.object_set_instance_binding(self->object, godot.library, self, &no_callbacks);
    godot.object_set_instance(self->object, gd_inside(&name), self);
    gd_release(&name);
    return self;
}

void gd_free_instance(void *class, void *instance)
{
    (void)class;
    gd_instance *self = instance;
    // A Callable does not keep its object alive, so another thread may still be in a call.
    gd_lock(&self->mutex);
    if (self->class->destroy) self->class->destroy(self);
    gd_unlock(&self->mutex);

    for (const gd_property *property = self->class->properties; property->name; property++) {
        gd_value *value = value_of(self, property);
        if (value) gd_release(&value->variant);
    }
    gd_release(&self->mutex);
    gd_release(&self->parent);
    free(self);
    gd_stop_context();
}

void *gd_instance_in(const gd_variant *variant, const char *class_name)
{
    GDExtensionObjectPtr object = gd_object_in(variant);
    gd_instance *instance =
        object ? godot.object_get_instance_binding(object, godot.library, NULL) : NULL;
    return instance && strcmp(instance->class->name, class_name) == 0 ? instance : NULL;
}

void gd_lock(const gd_variant *mutex)
{
    gd_send(mutex, "lock", NULL, 0);
}

void gd_unlock(const gd_variant *mutex)
{
    gd_send(mutex, "unlock", NULL, 0);
}
