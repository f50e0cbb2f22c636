// A bake's folder, which many threads and processes fill at once.
//
// A file is written under a name of its own in .partial/ and renamed when it is whole on the disk,
// so one that exists is finished. bake.json is written before any other, and says which bake they
// belong to.
#ifndef PROGRAMS_BAKE_FOLDER_H
#define PROGRAMS_BAKE_FOLDER_H

#include "bake/tiling.h"
#include "io/output.h"

#define BAKE_MANIFEST_NAME "world.json"

typedef struct bake_folder {
    const char *path;
    const bake_tiling *tiling;
} bake_folder;

/// A file on its way into the folder. Do not move it while it is open.
typedef struct bake_parcel {
    io_output output;
    char path[PATH_MAX], partial_path[PATH_MAX];
    unsigned serial;
} bake_parcel;

/// Makes the folder this bake's, unless it is another's or has files that would be overwritten.
bool bake_claim_folder(const bake_folder *folder, io_error *error);

bool bake_folder_has(const bake_folder *folder, const char *name);

/// Whether all of a tile's files are there.
bool bake_folder_has_tile(const bake_folder *folder, uint32_t index);

bool bake_open_parcel(const bake_folder *folder, const char *name, bake_parcel *parcel,
                      io_error *error);

/// Puts a complete file in place, and discards any other. Returns whether it is in place.
bool bake_close_parcel(bake_parcel *parcel, bool is_complete, io_error *error);

/// Once the bake is complete, removes what killed runs have left.
void bake_tidy_folder(const bake_folder *folder);

#endif
