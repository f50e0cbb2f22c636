// A terrain's heights, blend weights and water.
#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/simd/variant.h"
#include "shared/surface.h"

#include <string.h>

// Columns are walked into a patch that stays in the cache, which then goes out row by row.
enum {
    PATCH_WIDTH = 16,
    PATCH_HEIGHT = 64,
    PIXELS_PER_RANGE = 16384,
};

typedef struct job {
    const vf_ground *ground;
    const vf_sample_points *samples;
} job;

typedef struct patch {
    float heights[PATCH_HEIGHT][PATCH_WIDTH];
    uint32_t weights[PATCH_HEIGHT][2 * PATCH_WIDTH];
    float flows[PATCH_HEIGHT][PATCH_WIDTH], depths[PATCH_HEIGHT][PATCH_WIDTH];
} patch;

static vf_row_phases phases_at(const vf_ground *ground, float y)
{
    vf_row_phases row;
    for (size_t i = 0; i < VF_DETAIL_OCTAVES; i++) {
        const vf_octave octave = ground->shape.octaves[i];
        const vf_phase phase = vf_phase_of(vf_splat(y), octave.frequency, octave.offset.y);
        uint32_t lines[VF_LANES];
        vf_store_uints(lines, phase.line);
        row.lines[i] = lines[0];
        row.fractions[i] = vf_first(phase.fraction);
        row.fades[i] = vf_first(phase.fade);
    }
    return row;
}

static void walk_columns(const job *work, vf_window part, uint32_t x, const vf_row_phases *rows,
                         patch *to)
{
    const vf_sample_points *samples = work->samples;
    vf_probe probe;
    vf_probe_start(work->ground, &probe, vf_load(samples->xs + part.x + x),
                   vf_planes_for(samples->weights, samples->flows, samples->water_depths));
    for (uint32_t y = 0; y < part.height; y++) {
        const vf_floats ys = samples->are_scattered ? vf_load(samples->ys + part.x + x)
                                                    : vf_splat(samples->ys[part.y + y]);
        vf_surface surface = {.height = ys};
        vf_probe_read(work->ground, &probe, ys, samples->are_scattered ? NULL : &rows[y], &surface);
        vf_store(&to->heights[y][x], surface.height);
        if (samples->weights) vf_store_weights(&to->weights[y][2 * x], &surface);
        if (samples->flows) vf_store(&to->flows[y][x], surface.flow);
        if (samples->water_depths) vf_store(&to->depths[y][x], surface.water_depth);
    }
}

static void fill_patches(void *data, vf_range range)
{
    const job *work = data;
    const vf_sample_points *samples = work->samples;
    const size_t across = vf_groups(samples->width, PATCH_WIDTH);
    vf_row_phases rows[PATCH_HEIGHT];
    for (size_t i = range.begin; i < range.end; i++) {
        const uint32_t left = (uint32_t)(i % across * PATCH_WIDTH);
        const uint32_t top = (uint32_t)(i / across * PATCH_HEIGHT);
        const vf_window part = {left, top, (uint32_t)vf_smaller(PATCH_WIDTH, samples->width - left),
                                (uint32_t)vf_smaller(PATCH_HEIGHT, samples->height - top)};
        if (!samples->are_scattered && (i == range.begin || left == 0))
            for (size_t y = 0; y < part.height; y++)
                rows[y] = phases_at(work->ground, samples->ys[top + y]);
        patch made;
        for (uint32_t x = 0; x < part.width; x += VF_LANES)
            walk_columns(work, part, x, rows, &made);

        for (size_t y = 0; y < part.height; y++) {
            const size_t first = (top + y) * samples->width + left;
            memcpy(samples->heights + first, made.heights[y], part.width * sizeof(float));
            if (samples->weights)
                memcpy(samples->weights + first, made.weights[y], part.width * sizeof(vf_weights));
            if (samples->flows)
                memcpy(samples->flows + first, made.flows[y], part.width * sizeof(float));
            if (samples->water_depths)
                memcpy(samples->water_depths + first, made.depths[y], part.width * sizeof(float));
        }
    }
}

void VF_VARIANT(vf_sample_ground)(const vf_host *host, const vf_ground *ground,
                                  const vf_sample_points *samples)
{
    const size_t count =
        vf_groups(samples->width, PATCH_WIDTH) * vf_groups(samples->height, PATCH_HEIGHT);
    const size_t grain = PIXELS_PER_RANGE / PATCH_WIDTH / vf_smaller(samples->height, PATCH_HEIGHT);
    vf_parallel_for(host, count, grain, fill_patches, &(job){ground, samples});
}
