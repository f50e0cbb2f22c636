#include "bake/folder.h"

#include "bake/manifest.h"
#include "io/number.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CLAIM_NAME "bake.json"
#define PARTIAL_FOLDER ".partial"
#define PARTIAL_PREFIX "voroflood-"

enum {
    TRACKED_PARCELS = 1 << 14
};

// What a signal handler needs to find this process's partial files, whose names end in a serial
// number from 1.
static char partial_folder[PATH_MAX], partial_stem[PATH_MAX];
static atomic_uint open_serials[TRACKED_PARCELS];
static atomic_uint creators; // The threads that are between creating a file and noting it.
static atomic_bool is_ending;

static void name_partial(char path[PATH_MAX], unsigned serial)
{
    *io_format_integer(stpcpy(path, partial_stem), serial) = '\0';
}

static void remove_own_partials(void)
{
    is_ending = true;
    while (creators > 0) continue;
    char path[PATH_MAX];
    for (size_t i = 0; i < TRACKED_PARCELS; i++) {
        const unsigned serial = open_serials[i];
        if (serial == 0) continue;
        name_partial(path, serial);
        unlink(path);
    }
    rmdir(partial_folder); // It stays if another process has files there.
}

static const char *path_in(const bake_folder *folder, const char *name, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%s", folder->path, name);
    return path;
}

static bool exists(const char *path)
{
    struct stat file;
    return lstat(path, &file) == 0;
}

bool bake_folder_has(const bake_folder *folder, const char *name)
{
    char path[PATH_MAX];
    return exists(path_in(folder, name, path));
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
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

static void forget_partial(const bake_parcel *parcel)
{
    open_serials[parcel->serial % TRACKED_PARCELS] = 0;
}

// A signal finds the file either noted or never made. Its handler waits for this step, which
// therefore takes no lock and keeps the handler off its own thread.
static int create_and_note(const bake_parcel *parcel)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    creators++;
    const int file = is_ending ? -1 : open(parcel->partial_path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (file >= 0) open_serials[parcel->serial % TRACKED_PARCELS] = parcel->serial;
    creators--;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    while (is_ending) pause();
    return file;
}

static FILE *stream_for(int descriptor, const bake_parcel *parcel)
{
    FILE *file = fdopen(descriptor, "wb");
    if (file) return file;
    close(descriptor);
    unlink(parcel->partial_path);
    forget_partial(parcel);
    return NULL;
}

// Processes on other machines can have the same id, so a name that is taken is passed over. The
// folder may be missing, or have just been tidied away.
static FILE *create_partial(const bake_folder *folder, bake_parcel *parcel)
{
    static atomic_uint last_serial;
    for (int misses = 0; misses < 3;) {
        parcel->serial = ++last_serial;
        name_partial(parcel->partial_path, parcel->serial);
        if (misses > 0) make_folders_to(parcel->partial_path);
        const int descriptor = create_and_note(parcel);
        if (descriptor >= 0) return stream_for(descriptor, parcel);
        if (errno != EEXIST && errno != ENOENT) return NULL;
        misses += errno == ENOENT;
    }
    if (!exists(folder->path)) mkdir(folder->path, 0777); // For its errno, which says why.
    return NULL;
}

bool bake_open_parcel(const bake_folder *folder, const char *name, bake_parcel *parcel,
                      io_error *error)
{
    parcel->output = (io_output){.name = path_in(folder, name, parcel->path), .is_temporary = true};
    parcel->output.file = create_partial(folder, parcel);
    return parcel->output.file ||
           IO_FAIL(error, "cannot write %s: %s", parcel->path, strerror(errno));
}

static bool deliver(bake_parcel *parcel, io_error *error)
{
    if (rename(parcel->partial_path, parcel->path) == 0) return true;
    if (errno == ENOENT) make_folders_to(parcel->path);
    if (rename(parcel->partial_path, parcel->path) == 0) return true;

    // Another process may have finished the bake, and tidied this copy away.
    const int cause = errno;
    return (cause == ENOENT && exists(parcel->path)) ||
           IO_FAIL(error, "cannot write %s: %s", parcel->path, strerror(cause));
}

bool bake_close_parcel(bake_parcel *parcel, bool is_complete, io_error *error)
{
    const bool ok = io_output_close(&parcel->output, is_complete, error) && deliver(parcel, error);
    if (!ok) unlink(parcel->partial_path);
    forget_partial(parcel);
    return ok;
}

static bool check_free(const bake_folder *folder, const char *name, io_error *error)
{
    return !bake_folder_has(folder, name) ||
           IO_FAIL(error, "%s holds %s, which this bake would overwrite; choose another folder",
                   folder->path, name);
}

static bool check_room_for_layer(const bake_folder *folder, const char *layer, io_error *error)
{
    char path[PATH_MAX];
    struct stat found;
    const bool is_folder =
        stat(path_in(folder, layer, path), &found) == 0 && S_ISDIR(found.st_mode);
    return is_folder || check_free(folder, layer, error);
}

static bool check_all_free(const bake_folder *folder, io_error *error)
{
    const bake_tiling *tiling = folder->tiling;
    bool ok = check_free(folder, BAKE_MANIFEST_NAME, error) &&
              (tiling->recipe->preview == 0 || check_free(folder, BAKE_PREVIEW_NAME, error));
    for (size_t i = 0; i < tiling->file_count && ok; i++)
        ok = check_room_for_layer(folder, tiling->files[i].layer, error);
    for (uint32_t index = 0; index < tiling->count && ok; index++)
        for (size_t i = 0; i < tiling->file_count && ok; i++)
            ok = check_free(folder, bake_path_of(tiling, index, &tiling->files[i]).text, error);
    return ok;
}

// Tiles that outlived their claim in a power cut would be taken for the user's own files. Not every
// file system can sync a folder, and that is no reason to stop.
static void sync_names(const bake_folder *folder)
{
    const int descriptor = open(folder->path, O_RDONLY);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

// Of several bakes that start at once, only one can make the link.
static bool write_claim(const bake_folder *folder, io_error *error)
{
    bake_parcel parcel;
    if (!bake_open_parcel(folder, CLAIM_NAME, &parcel, error)) return false;
    const bool is_written = bake_write_settings(&parcel.output, folder->tiling->recipe, error);
    const bool ok = io_output_close(&parcel.output, is_written, error) &&
                    (link(parcel.partial_path, parcel.path) == 0 || errno == EEXIST ||
                     deliver(&parcel, error)); // Some file systems have no links.
    unlink(parcel.partial_path);
    forget_partial(&parcel);
    if (ok) sync_names(folder);
    return ok;
}

static bool check_same_bake(const bake_folder *folder, const char *name, io_error *error)
{
    char path[PATH_MAX];
    io_error difference;
    return bake_match_settings(path_in(folder, name, path), folder->tiling->recipe, &difference) ||
           IO_FAIL(error, "%s; choose another folder", difference.message);
}

bool bake_claim_folder(const bake_folder *folder, io_error *error)
{
    if (folder->path[0] == '\0' || strlen(folder->path) + BAKE_TILE_PATH_SIZE >= PATH_MAX)
        return IO_FAIL(error, "the folder's path is empty or too long");
    snprintf(partial_stem, sizeof partial_stem, "%s/" PARTIAL_FOLDER "/" PARTIAL_PREFIX "%ld-",
             folder->path, (long)getpid());
    path_in(folder, PARTIAL_FOLDER, partial_folder);
    io_clean_up_on_signals(remove_own_partials);

    // Files that appear during the check are those of a shard that has claimed the folder since.
    const bool is_claimed = bake_folder_has(folder, CLAIM_NAME) ||
                            (check_all_free(folder, error) && write_claim(folder, error)) ||
                            bake_folder_has(folder, CLAIM_NAME);
    return is_claimed && check_same_bake(folder, CLAIM_NAME, error) &&
           (!bake_folder_has(folder, BAKE_MANIFEST_NAME) ||
            check_same_bake(folder, BAKE_MANIFEST_NAME, error));
}

void bake_tidy_folder(const bake_folder *folder)
{
    char path[PATH_MAX];
    DIR *partials = opendir(path_in(folder, PARTIAL_FOLDER, path));
    if (!partials) return;
    for (const struct dirent *entry; (entry = readdir(partials));)
        if (strncmp(entry->d_name, PARTIAL_PREFIX, strlen(PARTIAL_PREFIX)) == 0)
            unlinkat(dirfd(partials), entry->d_name, 0);
    closedir(partials);
    rmdir(path);
}
