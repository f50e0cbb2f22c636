#include "bake/site_table.h"

#include "io/table.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_OTHER_COLUMNS = 3
};

// A table of places: its columns after x and y, and what a row becomes.
typedef struct table_kind {
    const char *plural, *column_list;
    const char *other_names[MAX_OTHER_COLUMNS];
    size_t other_count, max_rows, row_size;
    bool (*read_row)(io_table *table, const size_t *columns, const vf_terrain_options *world,
                     void *row, io_error *error);
} table_kind;

typedef struct row_list {
    void *rows;
    size_t count;
} row_list;

// The library also refuses what is out of range, but knows no line to name.
static bool read_position(io_table *table, vf_point extent, vf_point *position, io_error *error)
{
    double x = 0, y = 0;
    if (!io_table_number(table, 0, &x, error) || !io_table_number(table, 1, &y, error))
        return false;
    const vf_point at = *position = (vf_point){(float)x, (float)y};
    return (at.x >= 0 && at.x <= extent.x && at.y >= 0 && at.y <= extent.y) ||
           IO_FAIL(error, "%s, line %zu: (%g, %g) is outside the extent, (0, 0) to (%g, %g)",
                   table->input->name, table->line, at.x, at.y, extent.x, extent.y);
}

// `name` starts out as zeros.
static bool read_name(const io_table *table, size_t column, char name[VF_PLACE_NAME_SIZE],
                      io_error *error)
{
    const char *const file = table->input->name;
    const io_text cell = io_table_cell(table, column);
    if (cell.length >= VF_PLACE_NAME_SIZE)
        return IO_FAIL(error, "%s, line %zu: the name \"%s\" is longer than %d bytes", file,
                       table->line, io_excerpt_of(cell).string, VF_PLACE_NAME_SIZE - 1);
    memcpy(name, cell.start, cell.length);

    // jansson takes only valid UTF-8.
    json_t *text = json_string(name);
    const bool is_text = text;
    json_decref(text);
    return is_text || IO_FAIL(error, "%s, line %zu: the name is not UTF-8; " IO_ENCODING_ADVICE,
                              file, table->line);
}

static bool read_site(io_table *table, const size_t *columns, const vf_terrain_options *world,
                      void *row, io_error *error)
{
    enum {
        HEIGHT,
        BIOME,
        NAME
    };
    const char *const file = table->input->name;
    vf_terrain_site *site = row;
    double height = NAN;
    if (io_table_cell(table, columns[HEIGHT]).length > 0 &&
        !io_table_number_in(table, columns[HEIGHT], &height, error))
        return false;
    *site = (vf_terrain_site){.height = (float)height, .biome = VF_BIOME_ANY, .allows_zeros = true};
    if (site->height < world->min_height || site->height > world->max_height)
        return IO_FAIL(error, "%s, line %zu: the height %g is outside the heights, %g to %g", file,
                       table->line, site->height, world->min_height, world->max_height);

    const io_text biome = io_table_cell(table, columns[BIOME]);
    io_error reason;
    if (biome.length > 0 && !bake_parse_biome(io_excerpt_of(biome).string, &site->biome, &reason))
        return IO_FAIL(error, "%s, line %zu: the biome \"%s\" %s", file, table->line,
                       io_excerpt_of(biome).string, reason.message);
    return read_position(table, world->extent, &site->position, error) &&
           read_name(table, columns[NAME], site->name, error);
}

static bool read_town(io_table *table, const size_t *columns, const vf_terrain_options *world,
                      void *row, io_error *error)
{
    enum {
        NAME,
        REALM
    };
    vf_town_site *town = row;
    return read_position(table, world->extent, &town->position, error) &&
           read_name(table, columns[NAME], town->name, error) &&
           read_name(table, columns[REALM], town->realm, error);
}

static const table_kind site_table = {
    .plural = "sites",
    .column_list = "height, biome and name",
    .other_names = {"height|elevation", "biome", "name"},
    .other_count = 3,
    .max_rows = VF_MAX_TERRAIN_REGIONS,
    .row_size = sizeof(vf_terrain_site),
    .read_row = read_site,
};

static const table_kind town_table = {
    .plural = "towns",
    .column_list = "name and realm",
    .other_names = {"name|town", "realm"},
    .other_count = 2,
    .max_rows = VF_MAX_TOWNS,
    .row_size = sizeof(vf_town_site),
    .read_row = read_town,
};

static bool read_rows(io_table *table, const table_kind *kind, const size_t *columns,
                      const vf_terrain_options *world, row_list *list, io_error *error)
{
    const char *const file = table->input->name;
    list->rows = calloc(kind->max_rows, kind->row_size); // The system commits only the pages used.
    if (!list->rows) return IO_FAIL(error, "not enough memory to read %s", file);

    while (io_table_advance(table, error)) {
        if (!table->has_row)
            return list->count > 0 || IO_FAIL(error, "%s has no %s", file, kind->plural);
        if (list->count == kind->max_rows)
            return IO_FAIL(error, "%s has more %s than the limit of %zu", file, kind->plural,
                           kind->max_rows);
        void *row = (char *)list->rows + list->count++ * kind->row_size;
        if (!kind->read_row(table, columns, world, row, error)) return false;
    }
    return false;
}

// Misspelt column names cannot be guessed, so the warning lists every ignored column.
static void warn_of_ignored_columns(const io_table *table, const table_kind *kind,
                                    const size_t *columns, io_error *warning)
{
    bool lacks_one = false;
    for (size_t k = 0; k < kind->other_count; k++) lacks_one |= columns[k] == IO_NO_COLUMN;

    char names[sizeof warning->message] = "";
    for (size_t i = 0; i < table->names->width && lacks_one; i++) {
        bool is_read = i == table->layout.columns[0] || i == table->layout.columns[1];
        for (size_t k = 0; k < kind->other_count; k++) is_read |= columns[k] == i;
        if (!is_read && table->names->cells[i].length > 0)
            snprintf(names + strlen(names), sizeof names - strlen(names), ", \"%s\"",
                     io_excerpt_of(table->names->cells[i]).string);
    }
    if (names[0])
        io_set_error(warning, "%s: a bake reads the columns x, y, %s, and ignores %s",
                     table->input->name, kind->column_list, names + strlen(", "));
}

static bool read_table(const char *path, io_dialect dialect, const table_kind *kind,
                       const vf_terrain_options *world, row_list *list, io_error *warning,
                       io_error *error)
{
    *warning = (io_error){""};
    io_input input;
    bool ok = io_input_open(&input, path, error);
    if (ok) {
        const io_column_names naming = {{"x", "y"}, "z"};
        const io_column_request wanted = {
            .count = 2, .namings = &naming, .naming_count = 1, .dialect = dialect};
        io_table table;
        size_t columns[MAX_OTHER_COLUMNS];
        ok = io_table_open(&table, &input, &wanted, error);
        for (size_t k = 0; k < kind->other_count && ok; k++)
            ok = io_table_find(&table, kind->other_names[k], &columns[k], error);
        if (ok) warn_of_ignored_columns(&table, kind, columns, warning);
        ok = ok && read_rows(&table, kind, columns, world, list, error);
        io_table_close(&table);
    }
    io_input_close(&input);
    return ok;
}

bool bake_read_terrain_sites(const char *path, io_dialect dialect, vf_terrain_options *world,
                             io_error *warning, io_error *error)
{
    row_list list = {NULL, 0};
    const bool ok = read_table(path, dialect, &site_table, world, &list, warning, error);
    free((void *)world->sites);
    world->sites = list.rows;
    world->site_count = list.count;
    return ok;
}

// "Northmark" and "northmark" are one realm, as they would be one team.
static void unify_realms(vf_town_site *towns, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (first < i &&
               !io_is_same_name(io_text_of(towns[first].realm), io_text_of(towns[i].realm)))
            first++;
        memmove(towns[i].realm, towns[first].realm, sizeof towns->realm);
    }
}

bool bake_read_town_sites(const char *path, io_dialect dialect, vf_terrain_options *world,
                          io_error *warning, io_error *error)
{
    row_list list = {NULL, 0};
    const bool ok = read_table(path, dialect, &town_table, world, &list, warning, error);
    if (ok) unify_realms(list.rows, list.count);
    free((void *)world->town_sites);
    world->town_sites = list.rows;
    world->town_site_count = list.count;
    return ok;
}
