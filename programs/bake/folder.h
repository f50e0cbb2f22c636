// A bake's output folder, which many threads and processes fill at once. A file is written under a
// temporary name in .partial/, synced and then renamed, so one that exists is complete. bake.json
// is written first, and says which bake the files belong to.
#ifndef PROGRAMS_BAKE_FOLDER_H
#define PROGRAMS_BAKE_FOLDER_H

#include "bake/world_files.h"

#define BAKE_CLAIM_NAME "bake.json"
#define BAKE_MANIFEST_NAME "world.json"

typedef struct bake_folder {
    const char *path;
    const bake_tiling *tiling;
} bake_folder;

/// A temporary file that is renamed into the folder when it is closed. Do not move the struct while
/// it is open.
typedef struct bake_temp_file {
    io_output output;
    char path[IO_PATH_SIZE], temp_path[IO_PATH_SIZE];
    unsigned serial;
} bake_temp_file;

/// Writes bake.json. Fails if the folder holds another bake, or files that would be overwritten.
bool bake_claim_folder(const bake_folder *folder, io_error *error);

bool bake_folder_has(const bake_folder *folder, const char *name);

/// Writes a file, unless it is there.
bool bake_add_world_file(const bake_folder *folder, const bake_world_file *file,
                         const bake_world *world, io_error *error);

/// Whether all of a tile's files are there.
bool bake_folder_has_tile(const bake_folder *folder, uint32_t index);

bool bake_open_file(const bake_folder *folder, const char *name, bake_temp_file *temp,
                    io_error *error);

/// Puts a complete file in place, and discards any other. Returns whether it is in place.
bool bake_close_file(bake_temp_file *temp, bool is_complete, io_error *error);

/// Once every tile is there, adds the files that are not, and removes what killed runs have left.
bool bake_finish_folder(const bake_folder *folder, const bake_world *world, io_error *error);

#endif
