// The sizes that the kernels and the host that launches them agree on.
#ifndef VF_SHARED_LAUNCH_H
#define VF_SHARED_LAUNCH_H

#include "shared/language.h"

/// Work items in a group, unless a kernel says otherwise. Most items take eight agents or pixels.
#define VF_GROUP_SIZE 64

/// One group sorts this many sites in local memory.
#define VF_SORTED_RUN (2 * VF_GROUP_SIZE)
#define VF_MERGED_AN_ITEM 8

/// A tile of pixels shares one list of candidates and one group of work items.
#define VF_TILE_SIDE 16
#define VF_TILE_ITEMS (VF_TILE_SIDE * VF_TILE_SIDE / VF_LANES)
#define VF_MAX_TILE_ROOM 256

#endif
