// The files of a bake that are not cut into tiles, apart from its manifest.
#ifndef PROGRAMS_BAKE_WORLD_FILES_H
#define PROGRAMS_BAKE_WORLD_FILES_H

#include "bake/world.h"

#define BAKE_GODOT_SCENE "world.tscn"
#define BAKE_UNITY_SCRIPT "VorofloodImporter.cs"

typedef struct bake_world_file {
    const char *name;
    bake_writer *write;
} bake_world_file;

typedef struct bake_world_files {
    bake_world_file files[12];
    uint32_t count;
} bake_world_files;

/// The slowest are first.
bake_world_files bake_list_world_files(const bake_settings *settings);

#endif
