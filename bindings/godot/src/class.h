/// A class is a few tables, from which it is registered, called and documented. A table ends with
/// an entry that has no name. Help is in the editor's BBCode, escaped for XML.
#ifndef GD_CLASS_H
#define GD_CLASS_H

#include "value.h"

#define GD_MOST_PARAMETERS 7

typedef struct gd_call gd_call;

typedef struct gd_parameter {
    const char *name;
    gd_type type;
    bool is_optional;
    double preset; ///< The default of a number. That of anything else is empty or null.
} gd_parameter;

// clang-format off
#define GD_REQUIRED(text, ...)      {.name = (text), .type = __VA_ARGS__}
#define GD_OPTIONAL(text, ...)      {.name = (text), .type = __VA_ARGS__, .is_optional = true}
#define GD_PRESET(text, number, ...) \
    {.name = (text), .type = __VA_ARGS__, .is_optional = true, .preset = (number)}
// clang-format on

typedef struct gd_method {
    const char *name;
    vf_status (*run)(gd_call *call);
    gd_type result; ///< GD_ERROR gives the status. Any other result is empty after a failure.
    gd_parameter parameters[GD_MOST_PARAMETERS + 1];
    const char *help;
    bool is_static;
} gd_method;

/// A member of the instance's struct.
typedef struct gd_property {
    const char *name;
    gd_type type;
    size_t offset;
    const char *help;
    bool is_read_only;
} gd_property;

typedef struct gd_constant {
    const char *enum_name, *name;
    int64_t value;
    const char *help;
} gd_constant;

typedef struct gd_class {
    const char *name, *summary, *help;
    size_t size;  ///< Of the instance's struct, which starts with a gd_instance and is zeroed.
    bool has_new; ///< Otherwise only a method creates it.
    void (*start)(void *self), (*destroy)(void *self);
    /// Follows a change to a property. If it fails, the change is undone.
    vf_status (*rebuild)(gd_call *call);
    const gd_method *methods;
    const gd_property *properties;
    const gd_constant *constants;
} gd_class;

#endif
