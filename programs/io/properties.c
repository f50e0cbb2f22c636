#include "io/properties.h"

#include "io/number.h"

#include <stdlib.h>

json_t *io_find_property(json_t *properties, const char *name)
{
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        if (io_is_same_name(io_text_of(json_object_iter_key(at)), io_text_of(name)))
            return json_object_iter_value(at);
    return NULL;
}

// Takes over the value. Fails if either is not UTF-8, as jansson does.
static bool add_under_free_key(json_t *object, io_text name, json_t *value)
{
    char *const key = calloc(name.length + json_object_size(object) + 1, 1);
    if (key) memcpy(key, name.start, name.length);
    while (key && json_object_get(object, key)) key[strlen(key)] = '_';
    const bool ok = json_object_set_new(object, key, value) == 0;
    free(key);
    return ok;
}

json_t *io_properties_of_row(const io_table *table, io_error *error)
{
    json_t *const properties = json_object();
    const io_row *const names = table->names;
    for (size_t i = 0; i < table->layout.width; i++) {
        if (i == table->layout.columns[0] || i == table->layout.columns[1]) continue;
        const io_text cell = io_table_cell(table, i);
        const bool is_named = i < names->width && names->cells[i].length > 0;
        if (!is_named && cell.length == 0) continue;

        char unnamed[IO_NUMBER_SIZE];
        snprintf(unnamed, sizeof unnamed, "column_%zu", i + 1);
        if (add_under_free_key(properties, is_named ? names->cells[i] : io_text_of(unnamed),
                               json_stringn(cell.start, cell.length)))
            continue;
        json_decref(properties);
        io_set_error(error,
                     "%s, line %zu: column %zu or its name is not UTF-8; " IO_ENCODING_ADVICE,
                     table->input->name, table->line, i + 1);
        return NULL;
    }
    return properties;
}

char *io_dump_properties(json_t *properties, const char *taken)
{
    json_t *const renamed = json_object();
    for (io_text list = io_text_of(taken); list.length > 0;)
        add_under_free_key(renamed, io_take_item(&list, ','), json_null());

    bool ok = true;
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        ok &= add_under_free_key(renamed, io_text_of(json_object_iter_key(at)),
                                 json_incref(json_object_iter_value(at)));

    for (io_text list = io_text_of(taken); list.length > 0;) {
        const io_text key = io_take_item(&list, ',');
        json_object_deln(renamed, key.start, key.length);
    }
    char *const members = ok ? json_dumps(renamed, JSON_COMPACT | JSON_EMBED) : NULL;
    json_decref(renamed);
    return members;
}

char *io_property_text(const json_t *value)
{
    if (!value || json_is_null(value)) return strdup("");
    if (json_is_string(value)) return strdup(json_string_value(value));
    if (!json_is_real(value)) return json_dumps(value, JSON_ENCODE_ANY);

    char digits[IO_NUMBER_SIZE + 1];
    *io_format_double(digits, json_real_value(value)) = '\0';
    return strdup(digits);
}
