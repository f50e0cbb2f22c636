// Reads back what a bake wrote.
#ifndef TESTS_CLI_BAKES_H
#define TESTS_CLI_BAKES_H

#include "bake/settings.h"
#include "cli/program.h"

#include <jansson.h>

#define BAKE "voroflood bake --backend cpu --plan-size 64 --region-size 2000 --preview 96 "

/// A layer of a whole bake, top row first. A pixel's channels are the bytes of its value.
typedef struct layer {
    size_t width, height;
    uint32_t *values;
} layer;

/// The library's own terrain, from a bake's settings.
typedef struct replanned {
    bake_settings settings;
    vf_context *context;
    vf_terrain *terrain;
} replanned;

json_t *load_world(const char *folder);

size_t whole_in(const json_t *object, const char *key);
double number_in(const json_t *object, const char *key);

/// A PNG, a raw file or a .npy array, in the host's byte order.
uint8_t *read_samples(const char *path, size_t width, size_t height, size_t *sample_size);

layer assemble(const char *folder, const char *name);

replanned replan(const char *folder);
void free_replanned(replanned *world);

#endif
