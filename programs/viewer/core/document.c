#include "viewer/core/document.h"

#include "io/geojson.h"
#include "io/npy.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool starts_with(io_text text, const char *start)
{
    return io_take_prefix(&text, io_text_of(start));
}

// An array of sites has two columns, unless --columns says which.
static bool is_cost_map(const app_call *call, io_input input)
{
    io_npy array;
    input.has_ended = true; // Reading on would move the bytes of the input that this is a copy of.
    return io_is_npy(&input) && !app_given(call, &app_columns_option) &&
           io_npy_open(&array, &input, &(io_error){{0}}) && array.columns > 2;
}

// The extension decides for a file that is empty or truncated, so that its error makes sense.
static document_kind kind_of(const app_call *call, const io_input *input)
{
    io_text start = input->unread;
    io_take_prefix(&start, io_text_of(IO_BYTE_ORDER_MARK));
    if (starts_with(start, VF_RECORDING_SIGNATURE) || io_has_extension(input->name, ".vfrec") ||
        starts_with(start, VF_CAPTURE_SIGNATURE) || io_has_extension(input->name, ".vfcap"))
        return DOCUMENT_RECORDING;
    if (is_cost_map(call, *input) || starts_with(start, "\x89PNG") ||
        starts_with(start, "type octile") || io_has_extension(input->name, ".map") ||
        io_has_extension(input->name, ".png"))
        return DOCUMENT_MAP;
    if (io_has_extension(input->name, ".geojson") ||
        (io_is_json(input) && memmem(start.start, start.length, "\"coordinates\"", 13)))
        return DOCUMENT_SITES;
    if (starts_with(start, "{") || io_has_extension(input->name, ".json")) return DOCUMENT_WORLD;
    return DOCUMENT_SITES;
}

static bool take_bytes(io_input *input, list *bytes, io_error *error)
{
    if (!io_input_read_all(input, error)) return false;
    list_assign(bytes, input->unread.start, input->unread.length);
    return true;
}

static bool is_pipe(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode));
}

static bool has_weight_column(const app_call *call, const document *file)
{
    io_input input = {.name = file->path,
                      .unread = {file->bytes.items, file->bytes.size},
                      .has_ended = true,
                      .is_decoded = true};
    const io_read_options options = app_read_options(call);
    io_point_table table = {0};
    const bool has_column = file->bytes.size > 0 &&
                            io_open_point_table(&table, &input, &options, &(io_error){{0}}) &&
                            io_find_columns(table.rows.names, WEIGHT_COLUMN, &(size_t){0}) > 0;
    io_table_close(&table.rows);
    return has_column;
}

// A table whose teams cannot be read still has sites, as it does for most commands.
static bool read_sites(app_call *call, document *file)
{
    const app_world wanted = {.default_radii = has_weight_column(call, file) ? WEIGHT_COLUMN : NULL,
                              .keeps_names = true};
    file->world = wanted;
    file->world.has_teams = !is_pipe(file->path);
    if (file->world.has_teams && app_read_world(call, &file->world, file->path, NULL)) return true;
    app_destroy_world(&file->world);
    file->world = wanted;
    return app_read_world(call, &file->world, file->path, NULL);
}

// A bad cost must be refused before it replaces the map that is shown.
static bool read_map(document *file, io_error *error)
{
    if (!io_read_map_or_costs(file->path, &file->map, error)) return false;
    const vf_map_options grid = file->map.grid;
    for (size_t cell = 0; grid.costs && cell < (size_t)grid.width * grid.height; cell++) {
        const float cost = grid.costs[cell];
        if (!(cost >= VF_MIN_CELL_COST && cost <= VF_MAX_CELL_COST) && cost != INFINITY)
            return IO_FAIL(
                error, "%s: cell (%zu, %zu) costs %g, which is not from 1/64 to 4096 or infinite",
                file->path, cell % grid.width, cell / grid.width, cost);
    }
    return true;
}

bool document_read(app_call *call, const char *path, document *file)
{
    *file = (document){.kind = DOCUMENT_SITES};
    snprintf(file->path, sizeof file->path, "%s", path);

    bool ok = true;
    if (!is_pipe(path)) { // A pipe can be read only once, so it is assumed to be a table.
        io_input input;
        ok = io_input_open(&input, path, &call->error);
        file->kind = ok ? kind_of(call, &input) : DOCUMENT_NONE;
        if (file->kind == DOCUMENT_MAP) ok = read_map(file, &call->error);
        const bool is_table =
            file->kind == DOCUMENT_SITES && !io_is_npy(&input) && !io_is_json(&input);
        if (is_table) ok = io_input_decode(&input, app_dialect(call).encoding, &call->error);
        if (ok && is_table) ok = take_bytes(&input, &file->bytes, &call->error);
        io_input_close(&input);
    }
    return ok && (file->kind != DOCUMENT_SITES || read_sites(call, file));
}

void document_free(document *file)
{
    app_destroy_world(&file->world);
    io_free_map(&file->map);
    list_free(&file->bytes);
}

static struct stat status_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status : (struct stat){0};
}

void watch_start(file_watch *watch, const char *path)
{
    file_watch started = {.seen = status_of(path)};
    snprintf(started.path, sizeof started.path, "%s", path);
    *watch = started;
}

static bool is_same_version(struct stat a, struct stat b)
{
    return a.st_ino == b.st_ino && a.st_size == b.st_size && a.st_mtim.tv_sec == b.st_mtim.tv_sec &&
           a.st_mtim.tv_nsec == b.st_mtim.tv_nsec;
}

bool watch_has_changed(const file_watch *watch)
{
    return !is_same_version(status_of(watch->path), watch->seen);
}

void watch_note_own_write(file_watch *watch, const char *path)
{
    if (is_same_version(status_of(watch->path), status_of(path))) watch->written = status_of(path);
}

bool watch_is_own_write(const file_watch *watch)
{
    return watch->written.st_ino != 0 && is_same_version(status_of(watch->path), watch->written);
}
