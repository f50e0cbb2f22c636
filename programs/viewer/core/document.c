#include "viewer/core/document.h"

#include "io/geojson.h"
#include "io/npy.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool starts_with(io_text text, const char *start)
{
    return io_take_prefix(&text, io_text_of(start));
}

// The extension decides for a file that is empty or truncated, so that its error makes sense.
static document_kind kind_of(const io_input *input)
{
    io_text start = input->unread;
    io_take_prefix(&start, io_text_of(IO_BYTE_ORDER_MARK));
    if (starts_with(start, VF_CAPTURE_SIGNATURE) || io_has_extension(input->name, ".vfcap"))
        return DOCUMENT_CAPTURE;
    if (starts_with(start, "\x89PNG") || starts_with(start, "type octile") ||
        io_has_extension(input->name, ".map") || io_has_extension(input->name, ".png"))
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

// A table whose teams cannot be read still has sites, as it does for most commands.
static bool read_sites(app_call *call, document *file)
{
    file->world.has_teams = !is_pipe(file->path);
    if (file->world.has_teams && app_read_world(call, &file->world, file->path, NULL)) return true;
    app_destroy_world(&file->world);
    file->world = (app_world){.has_teams = false};
    return app_read_world(call, &file->world, file->path, NULL);
}

bool document_read(app_call *call, const char *path, document *file)
{
    *file = (document){.kind = DOCUMENT_SITES};
    snprintf(file->path, sizeof file->path, "%s", path);

    bool ok = true;
    if (!is_pipe(path)) { // A pipe can be read only once, so it is assumed to be a table.
        io_input input;
        ok = io_input_open(&input, path, &call->error);
        file->kind = ok ? kind_of(&input) : DOCUMENT_NONE;
        if (file->kind == DOCUMENT_MAP) ok = io_read_map_from(&input, &file->map, &call->error);
        const bool is_table =
            file->kind == DOCUMENT_SITES && !io_is_npy(&input) && !io_is_json(&input);
        if (is_table) ok = io_input_decode(&input, app_dialect(call).encoding, &call->error);
        if (ok && (is_table || file->kind == DOCUMENT_CAPTURE))
            ok = take_bytes(&input, &file->bytes, &call->error);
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

bool watch_has_changed(const file_watch *watch)
{
    const struct stat now = status_of(watch->path), *const seen = &watch->seen;
    return now.st_ino != seen->st_ino || now.st_size != seen->st_size ||
           now.st_mtim.tv_sec != seen->st_mtim.tv_sec ||
           now.st_mtim.tv_nsec != seen->st_mtim.tv_nsec;
}
