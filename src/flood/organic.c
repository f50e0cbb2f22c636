// Region growing from a priority queue: the pixel with the earliest arrival time joins its region,
// and its neighbours are queued. A time is the straight distance from the site plus the region's
// own fractal noise. A sum of random steps would grow diamonds as the noise falls.
#include "base/heap.h"
#include "base/random.h"
#include "diagram/diagram.h"
#include "diagram/regions.h"

#include <voroflood/organic.h>

// Lengths here are in units of a pixel's longer side.
#define FINEST_WAVELENGTH 1.5
#define ROUGHEST_SLOPE 1.3 // An octave's amplitude over its wavelength.
#define EARLIEST 0x1p-20   // Keeps arrivals clear of denormals.

enum {
    FIRST_QUEUE_CAPACITY = 4096
};

typedef struct growth {
    const vf_diagram *diagram;
    vf_region_raster raster;
    uint32_t *regions; ///< Until a pixel is taken, these two hold its best candidate.
    float *arrivals;
    double pixel_width, pixel_height, pixel_size; ///< In world units.
    double slope;
    uint32_t seed;

    vf_heap queue;
    vf_scratch *queue_memory;
} growth;

vf_growth_options vf_growth_options_default(void)
{
    return (vf_growth_options){.roughness = 0.5f, .allows_zeros = true};
}

// From -1 to 1.
static double value_at(uint64_t pattern, uint64_t column, uint64_t row)
{
    vf_random random = {pattern ^ (column << 32 | row)};
    return vf_random_bits(&random) * 0x1p-31 - 1;
}

static double blend(double from, double to, double fraction)
{
    return from + (to - from) * fraction * fraction * (3 - 2 * fraction);
}

static double value_noise(uint64_t pattern, double x, double y)
{
    // Both become positive, so that converting rounds them down.
    x += 0x1p26;
    y += 0x1p26;
    const uint32_t i = (uint32_t)x, j = (uint32_t)y;
    const double below = blend(value_at(pattern, i, j), value_at(pattern, i + 1, j), x - i);
    const double above = blend(value_at(pattern, i, j + 1), value_at(pattern, i + 1, j + 1), x - i);
    return blend(below, above, y - j);
}

// Octaves fade in as the region outgrows them, so its outline is equally ragged at every size. Each
// is turned from the last, so that their lattices do not show.
static double noise_at(uint64_t pattern, double x, double y, double distance)
{
    double sum = 0, wavelength = FINEST_WAVELENGTH;
    x /= wavelength;
    y /= wavelength;
    while (wavelength < distance) {
        const double amplitude = distance < 2 * wavelength ? distance - wavelength : wavelength;
        pattern = pattern * 0xd1342543de82ef95u + 1;
        sum += amplitude * value_noise(pattern, x, y);

        const double turned_x = 0.4 * x - 0.3 * y;
        y = 0.3 * x + 0.4 * y;
        x = turned_x;
        wavelength *= 2;
    }
    return sum;
}

static float time_to_reach(const growth *grow, uint32_t region, vf_pixel pixel)
{
    const vf_point site = vf_sites_of(grow->diagram)[region];
    const vf_rect area = grow->raster.grid.area;
    const double x =
        ((double)area.min_x - site.x + (pixel.x + 0.5) * grow->pixel_width) / grow->pixel_size;
    const double y =
        ((double)area.min_y - site.y + (pixel.y + 0.5) * grow->pixel_height) / grow->pixel_size;
    const double distance = sqrt(x * x + y * y);
    const uint64_t pattern = (uint64_t)grow->seed << 32 | region;
    const double time = distance + grow->slope * noise_at(pattern, x, y, distance);
    return (float)((time > EARLIEST ? time : EARLIEST) * grow->pixel_size);
}

static vf_status reserve_queue(growth *grow, size_t more)
{
    const size_t count = grow->queue.count + more;
    VF_TRY(vf_scratch_grow(&grow->diagram->context->host, count, sizeof(uint64_t),
                           &grow->queue_memory));
    grow->queue.items = grow->queue_memory->data;
    return VF_OK;
}

static void push_pixel(growth *grow, uint32_t index, uint32_t region, float time)
{
    grow->regions[index] = region;
    grow->arrivals[index] = time;
    vf_heap_push(&grow->queue, vf_heap_item(vf_float_bits(time), index));
}

static void relax(growth *grow, vf_pixel pixel, uint32_t region, float now)
{
    const uint32_t index = pixel.y * grow->raster.grid.width + pixel.x;
    if (grow->regions[index] == region || grow->arrivals[index] <= now) return;
    const float time = vf_greater(time_to_reach(grow, region, pixel), now);
    if (time < grow->arrivals[index]) push_pixel(grow, index, region, time);
}

// An inactive site is blank, which lies outside every raster.
static void seed_sites(growth *grow)
{
    for (size_t i = 0; i < (size_t)grow->raster.grid.width * grow->raster.grid.height; i++) {
        grow->regions[i] = VF_NO_REGION;
        grow->arrivals[i] = INFINITY;
    }
    for (uint32_t id = 0; id < vf_site_count_of(grow->diagram); id++) {
        vf_pixel pixel;
        if (!vf_find_pixel(&grow->raster, vf_sites_of(grow->diagram)[id], &pixel)) continue;
        const uint32_t index = pixel.y * grow->raster.grid.width + pixel.x;
        if (grow->regions[index] == VF_NO_REGION) push_pixel(grow, index, id, 0);
    }
}

static vf_status fill(growth *grow)
{
    const uint32_t width = grow->raster.grid.width, height = grow->raster.grid.height;
    VF_TRY(vf_scratch_borrow(&grow->diagram->context->host,
                             vf_site_count_of(grow->diagram) + FIRST_QUEUE_CAPACITY,
                             sizeof(uint64_t), &grow->queue_memory));
    grow->queue.items = grow->queue_memory->data;
    seed_sites(grow);
    while (grow->queue.count > 0) {
        const uint64_t earliest = vf_heap_pop(&grow->queue);
        const uint32_t index = vf_item_index(earliest), region = grow->regions[index];
        const float now = grow->arrivals[index];
        if (vf_item_rank(earliest) != vf_float_bits(now)) continue; // A stale entry.

        const uint32_t x = index % width, y = index / width;
        VF_TRY(reserve_queue(grow, 4));
        if (x > 0) relax(grow, (vf_pixel){x - 1, y}, region, now);
        if (y > 0) relax(grow, (vf_pixel){x, y - 1}, region, now);
        if (x + 1 < width) relax(grow, (vf_pixel){x + 1, y}, region, now);
        if (y + 1 < height) relax(grow, (vf_pixel){x, y + 1}, region, now);
    }
    return VF_OK;
}

static vf_status prepare(growth *grow, const vf_growth_options *options)
{
    const vf_host *host = &grow->diagram->context->host;
    if (!options) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the growth's options are NULL");
    if (!(options->roughness >= 0 && options->roughness <= 1))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the roughness is %g, not from 0 to 1",
                       options->roughness);
    vf_region_raster wanted = {.regions = grow->regions, .grid = options->grid};
    if (vf_is_zero_rect(wanted.grid.area)) wanted.grid.area = grow->diagram->bounds;
    VF_TRY(vf_check_regions(host, &wanted, &grow->raster));
    VF_TRY(vf_check_zero(host, "roughness", options->roughness, options->allows_zeros,
                         "vf_growth_options_default"));

    const vf_rect area = grow->raster.grid.area;
    grow->pixel_width = ((double)area.max_x - area.min_x) / options->grid.width;
    grow->pixel_height = ((double)area.max_y - area.min_y) / options->grid.height;
    grow->pixel_size = fmax(grow->pixel_width, grow->pixel_height);
    grow->slope = ROUGHEST_SLOPE * vf_canonical(options->roughness);
    grow->seed = options->seed;
    return VF_OK;
}

vf_status vf_diagram_grow(const vf_diagram *diagram, const vf_growth_options *options,
                          uint32_t *regions, float *arrivals)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    vf_host *host = &diagram->context->host;
    growth grow = {.diagram = diagram, .regions = regions, .arrivals = arrivals};
    VF_TRY(vf_check_host_sites(diagram));
    VF_TRY(vf_check_unweighted(diagram, "organic growth"));
    VF_TRY(prepare(&grow, options));

    vf_scratch *own_arrivals = NULL;
    if (!arrivals) {
        VF_TRY(vf_scratch_borrow(host, options->grid.height, options->grid.width * sizeof(float),
                                 &own_arrivals));
        grow.arrivals = own_arrivals->data;
    }
    const vf_status status = fill(&grow);
    vf_scratch_return(host, grow.queue_memory);
    vf_scratch_return(host, own_arrivals);
    return status;
}
