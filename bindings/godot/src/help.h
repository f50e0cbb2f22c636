#ifndef GD_HELP_H
#define GD_HELP_H

#include "class.h"

/// Gives the editor a class's help.
void gd_load_help(const gd_class *class);

#endif
