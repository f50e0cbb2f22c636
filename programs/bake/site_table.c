#include "bake/site_table.h"

#include "io/table.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

// The columns of a table of sites, after x and y.
enum {
    HEIGHT_COLUMN,
    BIOME_COLUMN,
    NAME_COLUMN,
    OTHER_COLUMNS
};

static const char *const other_names[OTHER_COLUMNS] = {"height|elevation", "biome", "name"};

static bool read_site(io_table *table, const size_t *columns, vf_terrain_site *site,
                      io_error *error)
{
    const char *const file = table->input->name;
    const io_text biome = io_table_cell(table, columns[BIOME_COLUMN]),
                  name = io_table_cell(table, columns[NAME_COLUMN]);
    double x = 0, y = 0, height = NAN;
    if (!io_table_number(table, 0, &x, error) || !io_table_number(table, 1, &y, error))
        return false;
    if (io_table_cell(table, columns[HEIGHT_COLUMN]).length > 0 &&
        !io_table_number_in(table, columns[HEIGHT_COLUMN], &height, error))
        return false;
    *site =
        (vf_terrain_site){{(float)x, (float)y}, (float)height, VF_BIOME_ANY, .allows_zeros = true};

    io_error reason;
    if (biome.length > 0 && !bake_parse_biome(io_excerpt_of(biome).string, &site->biome, &reason))
        return IO_FAIL(error, "%s, line %zu: the biome \"%s\" %s", file, table->line,
                       io_excerpt_of(biome).string, reason.message);
    if (name.length >= sizeof site->name)
        return IO_FAIL(error, "%s, line %zu: the name \"%s\" is longer than %zu bytes", file,
                       table->line, io_excerpt_of(name).string, sizeof site->name - 1);
    memcpy(site->name, name.start, name.length);

    // jansson takes only valid UTF-8.
    json_t *text = json_string(site->name);
    const bool is_text = text;
    json_decref(text);
    return is_text || IO_FAIL(error, "%s, line %zu: the name is not UTF-8; " IO_ENCODING_ADVICE,
                              file, table->line);
}

// The library refuses these too, but knows no line to name.
static bool check_site(const io_table *table, const vf_terrain_options *world,
                       const vf_terrain_site *site, io_error *error)
{
    const char *const file = table->input->name;
    const vf_point at = site->position, extent = world->extent;
    if (!(at.x >= 0 && at.x <= extent.x && at.y >= 0 && at.y <= extent.y))
        return IO_FAIL(error, "%s, line %zu: (%g, %g) is outside the extent, (0, 0) to (%g, %g)",
                       file, table->line, at.x, at.y, extent.x, extent.y);
    if (site->height < world->min_height || site->height > world->max_height)
        return IO_FAIL(error, "%s, line %zu: the height %g is outside the heights, %g to %g", file,
                       table->line, site->height, world->min_height, world->max_height);
    return true;
}

static bool read_sites(io_table *table, const size_t *columns, vf_terrain_options *world,
                       io_error *error)
{
    // The system commits only the pages that are used.
    vf_terrain_site *sites = calloc(VF_MAX_TERRAIN_REGIONS, sizeof *sites);
    const char *const file = table->input->name;
    free((void *)world->sites);
    world->sites = sites;
    world->site_count = 0;
    if (!sites) return IO_FAIL(error, "not enough memory to read %s", file);

    while (io_table_advance(table, error)) {
        if (!table->has_row)
            return world->site_count > 0 || IO_FAIL(error, "%s has no sites", file);
        if (world->site_count == VF_MAX_TERRAIN_REGIONS)
            return IO_FAIL(error, "%s has more sites than the limit of %u", file,
                           VF_MAX_TERRAIN_REGIONS);
        vf_terrain_site *site = &sites[world->site_count++];
        if (!read_site(table, columns, site, error) || !check_site(table, world, site, error))
            return false;
    }
    return false;
}

// Misspelt column names cannot be guessed, so the warning lists every ignored column.
static void warn_of_ignored_columns(const io_table *table, const size_t *columns, io_error *warning)
{
    bool lacks_one = false;
    for (size_t k = 0; k < OTHER_COLUMNS; k++) lacks_one |= columns[k] == IO_NO_COLUMN;

    char names[sizeof warning->message] = "";
    for (size_t i = 0; i < table->names->width && lacks_one; i++) {
        bool is_read = i == table->layout.columns[0] || i == table->layout.columns[1];
        for (size_t k = 0; k < OTHER_COLUMNS; k++) is_read |= columns[k] == i;
        if (!is_read && table->names->cells[i].length > 0)
            snprintf(names + strlen(names), sizeof names - strlen(names), ", \"%s\"",
                     io_excerpt_of(table->names->cells[i]).string);
    }
    if (names[0])
        io_set_error(warning,
                     "%s: a bake reads the columns x, y, height, biome and name, and ignores %s",
                     table->input->name, names + strlen(", "));
}

bool bake_read_terrain_sites(const char *path, io_dialect dialect, bake_settings *settings,
                             io_error *warning, io_error *error)
{
    *warning = (io_error){""};
    io_input input;
    bool ok = io_input_open(&input, path, error);
    if (ok) {
        const io_column_names naming = {{"x", "y"}, "z"};
        const io_column_request wanted = {
            .count = 2, .namings = &naming, .naming_count = 1, .dialect = dialect};
        io_table table;
        size_t columns[OTHER_COLUMNS];
        ok = io_table_open(&table, &input, &wanted, error);
        for (size_t k = 0; k < OTHER_COLUMNS && ok; k++)
            ok = io_table_find(&table, other_names[k], &columns[k], error);
        if (ok) warn_of_ignored_columns(&table, columns, warning);
        ok = ok && read_sites(&table, columns, &settings->world, error);
        io_table_close(&table);
    }
    io_input_close(&input);
    return ok;
}
