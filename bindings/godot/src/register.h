/// Tells Godot about a class.
#ifndef GD_REGISTER_H
#define GD_REGISTER_H

#include "class.h"

void gd_register(const gd_class *class);
void gd_unregister(const gd_class *class);

/// Frees what the classes' methods need, once all are unregistered.
void gd_free_bindings(void);

#endif
