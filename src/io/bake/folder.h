// A bake's folder, which many threads and processes fill at once.
//
// A file is written under a name of its own in .partial/ and renamed when it is whole on the disk,
// so one that exists is finished. bake.json is written before any other, and says which bake they
// belong to.
#ifndef VF_IO_BAKE_FOLDER_H
#define VF_IO_BAKE_FOLDER_H

#include "io/bake/tiling.h"
#include "io/output.h"

#define IO_MANIFEST_NAME "world.json"

typedef struct io_folder {
    const char *path;
    const io_tiling *tiling;
} io_folder;

/// A file on its way into the folder. Do not move it while it is open.
typedef struct io_parcel {
    io_output output;
    char path[PATH_MAX], partial_path[PATH_MAX];
    unsigned serial;
} io_parcel;

/// Makes the folder this bake's, unless it is another's or has files that would be overwritten.
bool io_claim_folder(const io_folder *folder, io_error *error);

bool io_folder_has(const io_folder *folder, const char *name);

/// Whether all of a tile's files are there.
bool io_folder_has_tile(const io_folder *folder, uint32_t index);

bool io_open_parcel(const io_folder *folder, const char *name, io_parcel *parcel, io_error *error);

/// Puts a complete file in place, and discards any other. Returns whether it is in place.
bool io_close_parcel(io_parcel *parcel, bool is_complete, io_error *error);

/// Once the bake is complete, removes what killed runs have left.
void io_tidy_folder(const io_folder *folder);

#endif
