#include "bake/folder.h"

#include "bake/manifest.h"
#include "io/number.h"

#include <dirent.h>
#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#define TEMP_FOLDER ".partial"
#define TEMP_PREFIX "voroflood-"

enum {
    MAX_OPEN_FILES = 1 << 14
};

// What a signal handler needs to find this process's temporary files, whose names end in a serial
// number from 1.
static char temp_folder[IO_PATH_SIZE], temp_prefix[IO_PATH_SIZE];
static atomic_uint open_serials[MAX_OPEN_FILES];
static atomic_uint creators; // Threads that are creating a file and have not recorded it yet.
static atomic_bool is_ending;

static void format_temp_path(char path[IO_PATH_SIZE], unsigned serial)
{
    const size_t length = strlen(temp_prefix);
    memcpy(path, temp_prefix, length + 1);
    *io_format_integer(path + length, serial) = '\0';
}

static void remove_own_temps(void)
{
    is_ending = true;
    while (creators > 0) continue;
    char path[IO_PATH_SIZE];
    for (size_t i = 0; i < MAX_OPEN_FILES; i++) {
        const unsigned serial = open_serials[i];
        if (serial == 0) continue;
        format_temp_path(path, serial);
        unlink(path);
    }
    rmdir(temp_folder); // It stays if another process has files there.
}

static const char *path_in(const bake_folder *folder, const char *name, char path[IO_PATH_SIZE])
{
    snprintf(path, IO_PATH_SIZE, "%s/%s", folder->path, name);
    return path;
}

bool bake_folder_has(const bake_folder *folder, const char *name)
{
    char path[IO_PATH_SIZE];
    return io_exists(path_in(folder, name, path));
}

bool bake_folder_has_tile(const bake_folder *folder, uint32_t index)
{
    const bake_tiling *tiling = folder->tiling;
    for (size_t i = 0; i < tiling->file_count; i++)
        if (!bake_folder_has(folder, bake_path_of(tiling, index, &tiling->files[i]).text))
            return false;
    return true;
}

// Makes the folders that a path leads through. Opening the file reports any failure.
static void make_folders_to(char *path)
{
    for (char *at = path + 1; *at; at++) {
        const char separator = *at;
        if (!io_is_separator(separator)) continue;
        *at = '\0';
        io_make_folder(path);
        *at = separator;
    }
}

static void forget_temp(const bake_temp_file *temp)
{
    open_serials[temp->serial % MAX_OPEN_FILES] = 0;
}

// Creates the file and records it as one step, as the signal handler sees it. The handler waits for
// this step, so it takes no lock and blocks signals on its own thread.
static int create_and_record(const bake_temp_file *temp)
{
    io_block_signals();
    creators++;
    const int file = is_ending ? -1 : io_create_file(temp->temp_path, NULL);
    if (file >= 0) open_serials[temp->serial % MAX_OPEN_FILES] = temp->serial;
    creators--;
    io_unblock_signals();
    while (is_ending) sleep(1);
    return file;
}

static FILE *stream_for(int descriptor, const bake_temp_file *temp)
{
    FILE *file = fdopen(descriptor, "wb");
    if (file) return file;
    close(descriptor);
    unlink(temp->temp_path);
    forget_temp(temp);
    return NULL;
}

// Processes on other machines can have the same pid, so a name that is taken is skipped. The
// temporary folder may not exist yet, or another process may have just removed it.
static FILE *create_temp(const bake_folder *folder, bake_temp_file *temp)
{
    static atomic_uint last_serial;
    for (int misses = 0; misses < 3;) {
        temp->serial = ++last_serial;
        format_temp_path(temp->temp_path, temp->serial);
        if (misses > 0) make_folders_to(temp->temp_path);
        const int descriptor = create_and_record(temp);
        if (descriptor >= 0) return stream_for(descriptor, temp);
        if (errno != EEXIST && errno != ENOENT) return NULL;
        misses += errno == ENOENT;
    }
    if (!io_exists(folder->path)) io_make_folder(folder->path); // Sets errno to why it cannot.
    return NULL;
}

bool bake_open_file(const bake_folder *folder, const char *name, bake_temp_file *temp,
                    io_error *error)
{
    temp->output = (io_output){.name = path_in(folder, name, temp->path), .is_temporary = true};
    temp->output.file = create_temp(folder, temp);
    return temp->output.file || IO_FAIL(error, "cannot write %s: %s", temp->path, io_errno_text());
}

// Another process may have put the file there first. It may then have finished the bake and deleted
// this temporary file, or have the other open, which on Windows cannot then be replaced.
static bool close_and_rename(bake_temp_file *temp, bool (*move)(const char *from, const char *to),
                             bool is_complete, io_error *error)
{
    bool ok = io_output_close(&temp->output, is_complete, error);
    bool is_moved = ok && move(temp->temp_path, temp->path);
    if (ok && !is_moved && errno == ENOENT) {
        make_folders_to(temp->path);
        is_moved = move(temp->temp_path, temp->path);
    }
    if (ok && !is_moved) {
        const char *const cause = io_errno_text();
        ok = io_exists(temp->path) || IO_FAIL(error, "cannot write %s: %s", temp->path, cause);
    }
    if (!is_moved) unlink(temp->temp_path);
    forget_temp(temp);
    return ok;
}

bool bake_close_file(bake_temp_file *temp, bool is_complete, io_error *error)
{
    return close_and_rename(temp, io_rename, is_complete, error);
}

bool bake_add_world_file(const bake_folder *folder, const bake_world_file *file,
                         const bake_world *world, io_error *error)
{
    bake_temp_file temp;
    return bake_folder_has(folder, file->name) ||
           (bake_open_file(folder, file->name, &temp, error) &&
            bake_close_file(&temp, file->write(&temp.output, world, error), error));
}

static bool check_free(const bake_folder *folder, const char *name, io_error *error)
{
    return !bake_folder_has(folder, name) ||
           IO_FAIL(error, "%s holds %s, which this bake would overwrite; choose another folder",
                   folder->path, name);
}

static bool check_layer_folder(const bake_folder *folder, const char *layer, io_error *error)
{
    char path[IO_PATH_SIZE];
    io_file_status found;
    const bool is_folder =
        io_get_path_status(path_in(folder, layer, path), &found) && found.is_folder;
    return is_folder || check_free(folder, layer, error);
}

static bool check_all_free(const bake_folder *folder, io_error *error)
{
    const bake_tiling *tiling = folder->tiling;
    const bake_world_files whole = bake_list_world_files(tiling->settings);
    bool ok = check_free(folder, BAKE_MANIFEST_NAME, error);
    for (size_t i = 0; i < whole.count && ok; i++)
        ok = check_free(folder, whole.files[i].name, error);
    for (size_t i = 0; i < tiling->file_count && ok; i++)
        ok = check_layer_folder(folder, tiling->files[i].layer, error);
    for (uint32_t index = 0; index < tiling->count && ok; index++)
        for (size_t i = 0; i < tiling->file_count && ok; i++)
            ok = check_free(folder, bake_path_of(tiling, index, &tiling->files[i]).text, error);
    return ok;
}

// Only one of several simultaneous bakes writes bake.json. It must survive a power cut, since tiles
// would look like the user's own files without it.
static bool write_claim(const bake_folder *folder, io_error *error)
{
    bake_temp_file temp;
    if (!bake_open_file(folder, BAKE_CLAIM_NAME, &temp, error)) return false;
    const bool is_written = bake_write_settings(&temp.output, folder->tiling->settings, error);
    if (!close_and_rename(&temp, io_rename_if_free, is_written, error)) return false;
    io_sync_folder(folder->path);
    return true;
}

static bool check_same_bake(const bake_folder *folder, const char *name, io_error *error)
{
    char path[IO_PATH_SIZE];
    io_error difference;
    const bake_match match =
        bake_match_settings(path_in(folder, name, path), folder->tiling->settings, &difference);
    if (match != BAKE_EARLIER_VERSION)
        return match == BAKE_SAME ||
               IO_FAIL(error, "%s; choose another folder", difference.message);
    if (bake_folder_has(folder, BAKE_MANIFEST_NAME))
        return IO_FAIL(error,
                       "%s holds a finished bake by an earlier version of voroflood, which needs "
                       "nothing more. This version makes other land, so choose another folder",
                       folder->path);
    return IO_FAIL(error,
                   "%s holds an unfinished bake by an earlier version of voroflood, whose land was "
                   "another. Finish it with that version, or start again in another folder, where "
                   "--settings %s keeps its settings",
                   folder->path, path);
}

bool bake_claim_folder(const bake_folder *folder, io_error *error)
{
    if (folder->path[0] == '\0' || strlen(folder->path) + BAKE_TILE_PATH_SIZE >= IO_PATH_SIZE)
        return IO_FAIL(error, "the folder's path is empty or too long");
    snprintf(temp_prefix, sizeof temp_prefix, "%s/" TEMP_FOLDER "/" TEMP_PREFIX "%ld-",
             folder->path, (long)getpid());
    path_in(folder, TEMP_FOLDER, temp_folder);
    io_clean_up_on_signals(remove_own_temps);

    // Another shard may claim the folder and write tiles during the check, so look again if it
    // fails.
    const bool is_claimed = bake_folder_has(folder, BAKE_CLAIM_NAME) ||
                            (check_all_free(folder, error) && write_claim(folder, error)) ||
                            bake_folder_has(folder, BAKE_CLAIM_NAME);
    return is_claimed && check_same_bake(folder, BAKE_CLAIM_NAME, error) &&
           (!bake_folder_has(folder, BAKE_MANIFEST_NAME) ||
            check_same_bake(folder, BAKE_MANIFEST_NAME, error));
}

static void remove_temp_files(const bake_folder *folder)
{
    char path[IO_PATH_SIZE], temp[2 * IO_PATH_SIZE];
    DIR *temps = opendir(path_in(folder, TEMP_FOLDER, path));
    if (!temps) return;
    for (const struct dirent *entry; (entry = readdir(temps));) {
        snprintf(temp, sizeof temp, "%s/%s", path, entry->d_name);
        if (strncmp(entry->d_name, TEMP_PREFIX, strlen(TEMP_PREFIX)) == 0) unlink(temp);
    }
    closedir(temps);
    rmdir(path);
}

// The manifest goes last, so a folder that has one is complete.
bool bake_finish_folder(const bake_folder *folder, const bake_world *world, io_error *error)
{
    static const bake_world_file manifest = {BAKE_MANIFEST_NAME, bake_write_manifest};
    const bake_world_files whole = bake_list_world_files(folder->tiling->settings);
    for (size_t i = 0; i < whole.count; i++)
        if (!bake_add_world_file(folder, &whole.files[i], world, error)) return false;
    if (!bake_add_world_file(folder, &manifest, world, error)) return false;
    remove_temp_files(folder);
    return true;
}
