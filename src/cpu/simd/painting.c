#include "cpu/simd/painting.h"

#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/index.h"
#include "cpu/simd/borders.h"
#include "cpu/simd/fields.h"
#include "cpu/simd/perturbation.h"
#include "operation/grids.h"
#include "shared/noise.h"

#include <string.h>

enum {
    LINE_PIXELS = VF_CACHE_LINE / sizeof(uint32_t),
    BLOCK_SIDE = 2 * VF_PATCH_SIDE, // The patches of a block share a walk through the tree.
    CACHED_PIXELS = 1 << 20         // A smaller raster is better left in the cache for its reader.
};

typedef struct painting {
    vf_tree tree;
    const vf_noise *noise;
    const uint8_t *teams;
    const vf_canvas *canvas;
    vf_labeller *label;
    const void *data;
    uint32_t lead; ///< How far left of the canvas the first patch starts.
    size_t blocks_across;
    float grid_spacing;
    bool streams;
    vf_patch *patches;
} painting;

// Adds an octave to the sums in the patch's moved points.
static void add_octave(vf_patch *patch, vf_octave octave)
{
    const uint32_t width = patch->width, height = patch->height;
    uint32_t lines[VF_PATCH_SIDE];
    float fractions[VF_PATCH_SIDE], fades[VF_PATCH_SIDE];
    for (uint32_t y = 0; y < height; y += VF_LANES) {
        const vf_phase rows =
            vf_phase_of(vf_load(patch->ys + y), octave.frequency, octave.offset.y);
        vf_store_uints(lines + y, rows.line);
        vf_store(fractions + y, rows.fraction);
        vf_store(fades + y, rows.fade);
    }

    for (uint32_t x = 0; x < width; x += VF_LANES) {
        const vf_phase columns =
            vf_phase_of(vf_load(patch->xs + x), octave.frequency, octave.offset.x);
        for (uint32_t y = 0; y < height;) {
            const uint32_t line = lines[y];
            const vf_strip strip = vf_strip_at(&columns, vf_splat_uint(line), octave.seed);
            for (; y < height && lines[y] == line; y++) {
                float *sum_x = &patch->moved_x[y][x], *sum_y = &patch->moved_y[y][x];
                const vf_point_lanes sum =
                    vf_add_octave((vf_point_lanes){vf_load(sum_x), vf_load(sum_y)}, &strip,
                                  vf_splat(fractions[y]), vf_splat(fades[y]));
                vf_store(sum_x, sum.x);
                vf_store(sum_y, sum.y);
            }
        }
    }
}

// vf_warped for a grid of points, which reuses each column's share of the noise.
static void warp(vf_patch *patch, const vf_noise *shared_noise)
{
    const vf_noise noise = *shared_noise;
    const uint32_t width = patch->width, height = patch->height;
    memset(patch->moved_x, 0, height * sizeof *patch->moved_x);
    memset(patch->moved_y, 0, height * sizeof *patch->moved_y);
    for (uint32_t i = noise.octave_count; i-- > 0;) add_octave(patch, noise.octaves[i]);

    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x += VF_LANES) {
            float *to_x = &patch->moved_x[y][x], *to_y = &patch->moved_y[y][x];
            const vf_point_lanes from = {vf_load(patch->xs + x), vf_splat(patch->ys[y])};
            const vf_point_lanes to =
                vf_move(&noise, from, (vf_point_lanes){vf_load(to_x), vf_load(to_y)});
            vf_store(to_x, to.x);
            vf_store(to_y, to.y);
        }
    }
}

static void measure_distances(const vf_tree *tree, vf_patch *patch)
{
    const uint32_t width = patch->width, height = patch->height;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x += VF_LANES)
            vf_store(&patch->field[y][x],
                     vf_distances_to_sites(tree, vf_patch_points(patch, x, y),
                                           vf_load_uints(&patch->regions[y][x])));
}

// Takes the regions from the pixels that are out of their sites' reach.
static void drop_beyond(const vf_tree *tree, vf_patch *patch, float reach)
{
    measure_distances(tree, patch);
    for (uint32_t y = 0; y < patch->height; y++) {
        for (uint32_t x = 0; x < patch->width; x += VF_LANES) {
            uint32_t *regions = &patch->regions[y][x];
            const vf_uints is_beyond = vf_less(vf_splat(reach), vf_load(&patch->field[y][x]));
            vf_store_uints(regions, vf_or(vf_load_uints(regions), is_beyond));
        }
    }
}

static void measure_borders(const painting *call, vf_patch *patch)
{
    if (call->canvas->method == VF_METHOD_EXACT && patch->regions[0][0] != VF_NO_REGION)
        VF_TERRITORY_VARIANT(vf_measure_patch_borders)(&call->tree, patch);
    else
        VF_TERRITORY_VARIANT(vf_walk_to_patch_borders)(&call->tree, patch);
}

// Only whole cache lines can be written without being read first.
VF_INLINE void stream_row(uint32_t *to, const uint32_t *row)
{
    const size_t head = (0 - (uintptr_t)to) % VF_CACHE_LINE / sizeof *to;
    const size_t end = head ? head + VF_PATCH_SIDE - LINE_PIXELS : VF_PATCH_SIDE;
    for (size_t x = head; x < end; x += VF_LANES) vf_stream(to + x, vf_load_uints(row + x));
    if (head == 0) return;
    memcpy(to, row, head * sizeof *row);
    memcpy(to + end, row + end, (VF_PATCH_SIDE - end) * sizeof *row);
}

// The pixels of a patch that are on the canvas.
typedef struct overlap {
    size_t skipped; ///< The patch's columns before them.
    size_t first;   ///< The first one's element in the outputs.
    size_t width, height;
} overlap;

static overlap overlap_of(const painting *call, const vf_patch *patch)
{
    const vf_canvas *canvas = call->canvas;
    const size_t skipped = patch->left < 0 ? call->lead : 0;
    const size_t left = patch->left < 0 ? 0 : (size_t)patch->left, top = (size_t)patch->top;
    return (overlap){skipped, top * canvas->row_stride + left,
                     vf_smaller(patch->width - skipped, canvas->width - left),
                     vf_smaller(patch->height, canvas->height - top)};
}

// Copies a patch's regions or field to the part of `output` that it covers.
static void write_out(const painting *call, const vf_patch *patch, const void *from, void *output)
{
    const overlap part = overlap_of(call, patch);
    const size_t stride = call->canvas->row_stride;
    const bool streams = call->streams && part.width == VF_PATCH_SIDE;
    for (size_t y = 0; y < part.height; y++) {
        const uint32_t *row = (const uint32_t *)from + y * VF_PATCH_SIDE + part.skipped;
        uint32_t *to = (uint32_t *)output + part.first + y * stride;
        if (streams)
            stream_row(to, row);
        else
            memcpy(to, row, part.width * sizeof *row);
    }
}

static void write_regions(const painting *call, const vf_patch *patch)
{
    if (!patch->streamed) {
        write_out(call, patch, patch->regions, call->canvas->out.regions);
        return;
    }
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t left = i % 2 * VF_QUARTER_SIDE, top = i / 2 * VF_QUARTER_SIDE;
        if (patch->streamed & vf_quarter_bit(left, top)) continue;
        for (uint32_t y = top; y < top + VF_QUARTER_SIDE; y++)
            for (uint32_t x = left; x < left + VF_QUARTER_SIDE; x += VF_LANES)
                vf_stream(patch->output + y * patch->row_stride + x,
                          vf_load_uints(&patch->regions[y][x]));
    }
}

static void write_owners(const painting *call, vf_patch *patch)
{
    const vf_canvas *canvas = call->canvas;
    if (canvas->reach < VF_MAX_REACH) drop_beyond(&call->tree, patch, canvas->reach);

    const overlap part = overlap_of(call, patch);
    const uint8_t *teams = call->teams;
    for (size_t y = 0; y < part.height; y++) {
        const uint32_t *regions = &patch->regions[y][part.skipped];
        uint8_t *owners = canvas->owners + part.first + y * canvas->row_stride;
        for (size_t x = 0; x < part.width; x++)
            owners[x] = regions[x] == VF_NO_REGION ? VF_NO_TEAM : teams[regions[x]];
    }
}

static uint32_t side_within(int32_t start, uint32_t end, uint32_t most)
{
    return (uint32_t)vf_smaller(most, vf_round_up((size_t)((int32_t)end - start), VF_LANES));
}

static uint32_t *direct_output(const painting *call, const vf_patch *patch)
{
    const vf_canvas *canvas = call->canvas;
    const vf_fields *out = &canvas->out;
    const overlap part = overlap_of(call, patch);
    const bool is_direct = call->streams && out->regions && !out->distances && !out->borders &&
                           canvas->row_stride % LINE_PIXELS == 0 && part.width == VF_PATCH_SIDE &&
                           part.height == VF_PATCH_SIDE;
    return is_direct ? out->regions + part.first : NULL;
}

static void place_patch(const painting *call, vf_patch *patch, int32_t left, int32_t top)
{
    const vf_canvas *canvas = call->canvas;
    patch->left = left;
    patch->top = top;
    patch->width = side_within(left, canvas->width, VF_PATCH_SIDE);
    patch->height = side_within(top, canvas->height, VF_PATCH_SIDE);
    patch->xs = canvas->xs + left;
    patch->ys = canvas->ys + top;
    patch->is_warped = call->noise->octave_count > 0;
    patch->grid_spacing = call->grid_spacing;
    patch->output = direct_output(call, patch);
    patch->row_stride = canvas->row_stride;
    patch->streamed = 0;
}

static void paint(const painting *call, vf_patch *patch)
{
    const vf_fields *out = &call->canvas->out;
    if (patch->is_warped) warp(patch, call->noise);
    call->label(&call->tree, call->data, patch);
    if (call->canvas->owners) write_owners(call, patch);
    if (out->regions) write_regions(call, patch);
    if (out->distances) {
        measure_distances(&call->tree, patch);
        write_out(call, patch, patch->field, out->distances);
    }
    if (out->borders) {
        measure_borders(call, patch);
        write_out(call, patch, patch->field, out->borders);
    }
}

static void paint_block(const painting *call, vf_patch *patch, int32_t left, int32_t top)
{
    const vf_canvas *canvas = call->canvas;
    const int32_t right = left + (int32_t)side_within(left, canvas->width, BLOCK_SIDE);
    const int32_t bottom = top + (int32_t)side_within(top, canvas->height, BLOCK_SIDE);
    if (canvas->method == VF_METHOD_EXACT) {
        const vf_rect centres = {canvas->xs[left], canvas->ys[top], canvas->xs[right - 1],
                                 canvas->ys[bottom - 1]};
        const vf_rect box = vf_canonical_rect(vf_grown_box(centres, vf_noise_margin(call->noise)));
        const vf_candidates all = {.count = VF_TOO_MANY};
        patch->candidates = vf_narrow(&call->tree, &all, box, vf_anchor_for(&call->tree, &all, box),
                                      &patch->block_list);
    }
    for (int32_t y = top; y < bottom; y += VF_PATCH_SIDE) {
        for (int32_t x = left; x < right; x += VF_PATCH_SIDE) {
            place_patch(call, patch, x, y);
            paint(call, patch);
        }
    }
}

static void paint_range(void *data, vf_range range)
{
    const painting *call = data;
    for (size_t i = range.begin; i < range.end; i++)
        paint_block(call, &call->patches[range.worker],
                    (int32_t)(i % call->blocks_across * BLOCK_SIDE) - (int32_t)call->lead,
                    (int32_t)(i / call->blocks_across * BLOCK_SIDE));
    vf_finish_streams();
}

static float grid_spacing_of(const vf_canvas *canvas, const vf_noise *noise)
{
    if (noise->octave_count > 0) return 0;
    // The padding that patches cover counts too.
    return vf_lesser(
        vf_grid_spacing(canvas->xs - LINE_PIXELS, canvas->width + LINE_PIXELS + VF_LANES),
        vf_grid_spacing(canvas->ys, canvas->height));
}

vf_status VF_TERRITORY_VARIANT(vf_paint_patches)(const vf_snapshot *snapshot,
                                                 const vf_canvas *canvas, vf_labeller *label,
                                                 const void *data)
{
    // Patches start on the output's cache lines, so that its old contents need never be read.
    const bool streams = (uint64_t)canvas->width * canvas->height > CACHED_PIXELS;
    const uint32_t lead = (uintptr_t)canvas->out.regions / sizeof(uint32_t) % LINE_PIXELS;
    const size_t across = vf_groups(lead + canvas->width, BLOCK_SIDE);
    const size_t count = across * vf_groups(canvas->height, BLOCK_SIDE);

    vf_host *host = snapshot->host;
    vf_scratch *patches;
    VF_TRY(vf_scratch_borrow(host, vf_worker_count(host, count, 1), sizeof(vf_patch), &patches));
    painting call = {.tree = vf_cpu_tree(snapshot),
                     .noise = &snapshot->noise,
                     .teams = snapshot->teams.data,
                     .canvas = canvas,
                     .label = label,
                     .data = data,
                     .lead = lead,
                     .blocks_across = across,
                     .grid_spacing = grid_spacing_of(canvas, &snapshot->noise),
                     .streams = streams,
                     .patches = patches->data};
    vf_parallel_for(host, count, 1, paint_range, &call);
    vf_scratch_return(host, patches);
    return VF_OK;
}
