// What a file says of a site besides where it is, as a JSON object.
#ifndef PROGRAMS_IO_PROPERTIES_H
#define PROGRAMS_IO_PROPERTIES_H

#include "io/table.h"

#include <jansson.h>

/// The current row's cells other than its coordinates, as strings. NULL on failure.
json_t *io_properties_of_row(const io_table *table, io_error *error);

/// The members of `properties` as JSON with no braces, for the caller to free; or NULL if memory
/// runs out. A key that is among `taken`, such as "site,area", gets an underscore at its end.
char *io_dump_properties(json_t *properties, const char *taken);

/// The value whose key is the same name, or NULL.
json_t *io_find_property(json_t *properties, const char *name);

/// A value as text, for the caller to free. Null is empty. NULL if memory runs out.
char *io_property_text(const json_t *value);

#endif
