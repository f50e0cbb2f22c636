// Small worlds, and pictures of them.
#ifndef TESTS_TERRAIN_WORLD_H
#define TESTS_TERRAIN_WORLD_H

#include "support/answers.h"

typedef struct picture {
    vf_terrain_layers at;
    size_t count;
} picture;

static inline vf_context *context_on_the_cpu(void)
{
    vf_context_options setup = vf_context_options_default();
    setup.backend = VF_BACKEND_CPU;
    vf_context *made;
    assert_ok(vf_context_create(&setup, &made));
    return made;
}

static inline vf_terrain_options small_world(uint32_t seed)
{
    vf_terrain_options options = vf_terrain_options_default();
    options.seed = seed;
    options.plan_size = 160;
    options.region_size = 1200;
    return options;
}

static inline vf_terrain *terrain_of(vf_context *context, const vf_terrain_options *options)
{
    vf_terrain *terrain;
    assert_ok(vf_terrain_create(context, options, &terrain));
    return terrain;
}

static inline picture picture_new(size_t count)
{
    return (picture){{.heights = new_array(count, sizeof(float)),
                      .regions = new_array(count, sizeof(uint32_t)),
                      .biomes = new_array(count, 1),
                      .weights = new_array(count, sizeof(vf_weights)),
                      .slopes = new_array(count, sizeof(float)),
                      .normals = new_array(count, sizeof(vf_normal)),
                      .flows = new_array(count, sizeof(float)),
                      .water_depths = new_array(count, sizeof(float))},
                     count};
}

static inline void picture_free(picture made)
{
    free(made.at.heights);
    free(made.at.regions);
    free(made.at.biomes);
    free(made.at.weights);
    free(made.at.slopes);
    free(made.at.normals);
    free(made.at.flows);
    free(made.at.water_depths);
}

static inline picture picture_of(const vf_terrain *terrain, vf_tile tile)
{
    const vf_window window = tile.window;
    const picture made = picture_new(window.width ? (size_t)window.width * window.height
                                                  : (size_t)tile.grid.width * tile.grid.height);
    assert_ok(vf_terrain_tile(terrain, &tile, &made.at));
    return made;
}

static inline picture samples_of(const vf_terrain *terrain, vf_points points)
{
    const picture made = picture_new(points.count);
    assert_ok(vf_terrain_sample(terrain, points, &made.at));
    return made;
}

static inline picture ground_under(const vf_terrain *terrain, const vf_waypoint *line, size_t count)
{
    return samples_of(terrain, (vf_points){&line->position.x, count, sizeof *line});
}

static inline float height_at(const vf_terrain *terrain, double x, double y)
{
    float height;
    assert_ok(vf_terrain_sample(terrain, (vf_points){(float[]){(float)x, (float)y}, 1, 0},
                                &(vf_terrain_layers){.heights = &height}));
    return height;
}

static inline bool is_at(vf_point a, vf_point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline uint64_t hash_of_picture(uint64_t hash, picture made)
{
    hash = hash_bytes(hash, made.at.heights, made.count * sizeof(float));
    hash = hash_bytes(hash, made.at.regions, made.count * sizeof(uint32_t));
    hash = hash_bytes(hash, made.at.biomes, made.count);
    hash = hash_bytes(hash, made.at.slopes, made.count * sizeof(float));
    hash = hash_bytes(hash, made.at.normals, made.count * sizeof(vf_normal));
    hash = hash_bytes(hash, made.at.flows, made.count * sizeof(float));
    hash = hash_bytes(hash, made.at.water_depths, made.count * sizeof(float));
    return hash_bytes(hash, made.at.weights, made.count * sizeof(vf_weights));
}

// Slopes and normals depend on the spacing, and so are left out.
static inline void assert_same_pixel(picture a, size_t i, picture b, size_t j)
{
    assert_memory_equal(&a.at.heights[i], &b.at.heights[j], sizeof(float));
    assert_int_equal(a.at.regions[i], b.at.regions[j]);
    assert_int_equal(a.at.biomes[i], b.at.biomes[j]);
    assert_memory_equal(&a.at.weights[i], &b.at.weights[j], sizeof(vf_weights));
    assert_memory_equal(&a.at.flows[i], &b.at.flows[j], sizeof(float));
    assert_memory_equal(&a.at.water_depths[i], &b.at.water_depths[j], sizeof(float));
}

#endif
