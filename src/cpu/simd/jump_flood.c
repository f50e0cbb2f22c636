// The classic jump flood, at the raster's full resolution.
#include "shared/jump_flood.h"
#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/index.h"
#include "cpu/simd/painting.h"
#include "cpu/simd/variant.h"
#include "operation/grids.h"

#include <string.h>

enum {
    PIXEL_GRAIN = 16384
};

typedef struct pass {
    const vf_canvas *canvas;
    vf_jump_grid flood;
    uint32_t *next;
    int32_t step;
} pass;

static void seed_pixels(const vf_jump_grid *flood, uint32_t *known)
{
    memset(known, 0xff, (size_t)flood->pitch * flood->frame.height * sizeof *known);
    for (uint32_t id = flood->site_count; id-- > 0;) // The lowest id is written last.
        if (!vf_is_blank(flood->sites[id]))
            known[vf_pixel_of(flood, flood->sites[id], (vf_point){0, 0})] = id;
}

static void flood_rows(void *data, vf_range range)
{
    const pass work = *(const pass *)data;
    for (size_t y = range.begin; y < range.end; y++) {
        for (uint32_t x = 0; x < work.flood.pitch; x += VF_LANES) {
            const vf_point_lanes points = {vf_load(work.canvas->xs + x),
                                           vf_splat(work.canvas->ys[y])};
            vf_store_uints(work.next + y * work.flood.pitch + x,
                           vf_flood_step(&work.flood, points, (int32_t)x, (int32_t)y, work.step));
        }
    }
}

static void label_from_flood(const vf_tree *tree, const void *data, vf_patch *patch)
{
    (void)tree;
    const vf_jump_grid *flood = data;
    for (uint32_t y = 0; y < patch->height; y++) {
        const int32_t row = (int32_t)vf_smaller((uint32_t)patch->top + y, flood->frame.height - 1);
        for (uint32_t x = 0; x < patch->width; x += VF_LANES)
            vf_store_uints(&patch->regions[y][x],
                           patch->is_warped ? vf_flood_sample(flood, vf_patch_points(patch, x, y))
                                            : vf_known_at(flood, patch->left + (int32_t)x, row));
    }
}

vf_status VF_VARIANT(vf_jump_flood)(const vf_snapshot *snapshot, const vf_canvas *canvas)
{
    vf_host *host = snapshot->host;
    const uint32_t pitch = (uint32_t)vf_round_up(canvas->width, VF_LANES);
    vf_scratch *memory;
    VF_TRY(vf_scratch_borrow(host, canvas->height, 2 * sizeof(uint32_t) * pitch, &memory));
    uint32_t *const sides[2] = {memory->data,
                                (uint32_t *)memory->data + (size_t)pitch * canvas->height};

    pass work = {.canvas = canvas,
                 .flood = {sides[0], pitch, canvas->flood_transform, snapshot->sites.data,
                           snapshot->site_count},
                 .step = vf_first_step(&canvas->flood_transform)};
    seed_pixels(&work.flood, sides[0]);
    for (uint32_t done = 0; work.step > 0 && done < canvas->flood_passes; done++) {
        work.next = sides[(done + 1) % 2];
        vf_parallel_for(host, canvas->height, vf_groups(PIXEL_GRAIN, pitch), flood_rows, &work);
        work.flood.known = work.next;
        work.step /= 2;
    }

    const vf_status status =
        VF_TERRITORY_VARIANT(vf_paint_patches)(snapshot, canvas, label_from_flood, &work.flood);
    vf_scratch_return(host, memory);
    return status;
}
