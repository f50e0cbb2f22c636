// Seeded layouts of sites (random, jittered grid and Poisson disc), and Lloyd relaxation.
#include "base/input.h"
#include "base/random.h"
#include "graph/cell_polygon.h"
#include "graph/table.h"

#include <voroflood/layout.h>

vf_layout_options vf_layout_options_default(void)
{
    return (vf_layout_options){
        .bounds = vf_diagram_options_default().bounds, .jitter = 1, .allows_zeros = true};
}

// From 0 up to 1, in finer steps than a float has.
static double fine_fraction(vf_random *random)
{
    return vf_random_bits(random) * 0x1p-32;
}

// The point at these fractions of the bounds' width and height.
static vf_point point_in(vf_rect bounds, double across, double up)
{
    const vf_point point = {(float)(bounds.min_x + across * vf_width(bounds)),
                            (float)(bounds.min_y + up * vf_height(bounds))};
    return vf_nearest_in_box(bounds, vf_canonical_point(point));
}

static vf_point random_point(vf_random *random, vf_rect bounds)
{
    const double across = fine_fraction(random);
    return point_in(bounds, across, fine_fraction(random));
}

// Rows may differ by one site, and then in height, so that any count gives cells of equal area.
static void place_jittered(vf_random *random, vf_rect bounds, float jitter, vf_point *sites,
                           uint32_t count)
{
    const double square_rows = sqrt(count * vf_height(bounds) / vf_width(bounds));
    const uint64_t rows = vf_clamp_to_uint(square_rows + 0.5, 1, count);
    for (uint64_t row = 0; row < rows; row++) {
        const uint32_t first = (uint32_t)(row * count / rows);
        const uint32_t columns = (uint32_t)((row + 1) * count / rows) - first;
        for (uint32_t column = 0; column < columns; column++) {
            const double across = 0.5 + jitter * (fine_fraction(random) - 0.5);
            const double up = 0.5 + jitter * (fine_fraction(random) - 0.5);
            sites[first + column] =
                point_in(bounds, (column + across) / columns, (first + up * columns) / count);
        }
    }
}

// Poisson-disc sampling by dart throwing. Spacings are fractions of the mean spacing. Sampling
// would saturate at 0.83 on a plane and 0.75 on a line, and at these it takes about ten darts a
// site.
#define SPACING_ON_A_PLANE 0.75
#define SPACING_ON_A_LINE 0.6

enum {
    MISSES_WHEN_SATURATED = 4096,
    DARTS_PER_BUCKET = 2, // So a bucket is about twice the spacing, and a dart tests four.
};

typedef struct poisson_sampler {
    vf_bucket_grid grid;
    uint32_t *latest;  ///< In each bucket, or VF_NONE.
    uint32_t *earlier; ///< For each site, the one before it in its bucket.
    const vf_point *sites;
    double spacing;
} poisson_sampler;

static bool is_clear_in_bucket(const poisson_sampler *sampler, size_t bucket, vf_point dart)
{
    for (uint32_t id = sampler->latest[bucket]; id != VF_NONE; id = sampler->earlier[id])
        if (vf_distance_squared_to(vf_to_vec2(dart), sampler->sites[id]) <
            sampler->spacing * sampler->spacing)
            return false;
    return true;
}

static bool is_clear(const poisson_sampler *sampler, vf_point dart)
{
    if (sampler->spacing == 0) return true;

    const vf_bucket_grid grid = sampler->grid;
    const uint32_t left = vf_bucket_column(grid, dart.x - sampler->spacing);
    const uint32_t right = vf_bucket_column(grid, dart.x + sampler->spacing);
    const uint32_t top = vf_bucket_row(grid, dart.y + sampler->spacing);
    for (size_t row = vf_bucket_row(grid, dart.y - sampler->spacing); row <= top; row++)
        for (size_t column = left; column <= right; column++)
            if (!is_clear_in_bucket(sampler, row * grid.columns + column, dart)) return false;
    return true;
}

static vf_point throw_dart(poisson_sampler *sampler, vf_random *random, vf_rect bounds)
{
    for (uint32_t misses = 1;; misses++) {
        const vf_point dart = random_point(random, bounds);
        if (is_clear(sampler, dart)) return dart;

        // Only bounds with too few floats in them saturate. At worst, sites share points.
        if (misses % MISSES_WHEN_SATURATED == 0)
            sampler->spacing =
                sampler->spacing > VF_MIN_COORDINATE * FLT_EPSILON ? sampler->spacing / 2 : 0;
    }
}

static vf_status place_poisson(vf_host *host, vf_random *random, vf_rect bounds, vf_point *sites,
                               uint32_t count)
{
    poisson_sampler sampler = {vf_bucket_grid_over(bounds, count / DARTS_PER_BUCKET + 1),
                               .sites = sites};
    const size_t buckets = vf_bucket_count(sampler.grid);
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(host, buckets + count, sizeof(uint32_t), &scratch));
    sampler.latest = scratch->data;
    sampler.earlier = sampler.latest + buckets;
    for (size_t bucket = 0; bucket < buckets; bucket++) sampler.latest[bucket] = VF_NONE;

    const double width = vf_width(bounds), height = vf_height(bounds);
    sampler.spacing = fmax(SPACING_ON_A_PLANE * sqrt(width * height / count),
                           SPACING_ON_A_LINE * fmax(width, height) / count);
    for (uint32_t id = 0; id < count; id++) {
        sites[id] = throw_dart(&sampler, random, bounds);
        uint32_t *latest = &sampler.latest[vf_bucket_of(sampler.grid, sites[id])];
        sampler.earlier[id] = *latest;
        *latest = id;
    }
    vf_scratch_return(host, scratch);
    return VF_OK;
}

static void write_centroid(const vf_graph *graph, uint32_t vertex, void *data)
{
    vf_point *points = data;
    const vf_point centroid = vf_trace_cell(graph, vertex, NULL).cell.centroid;
    points[vf_site_at(graph, vertex).id] = vf_canonical_point(centroid);
}

vf_status vf_graph_relax(vf_graph *graph, uint32_t steps)
{
    if (!graph) return VF_FAIL_NULL("graph");
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(vf_host_of(graph), graph->id_count, sizeof(vf_point) + VF_SORT_BYTES,
                             &scratch));
    vf_point *points = scratch->data;
    vf_graph_copy_points(graph, points);
    for (uint32_t step = 0; step < steps; step++) {
        vf_visit_vertices(graph, write_centroid, points);
        vf_graph_build(graph, points, graph->id_count, (vf_ranked *)(points + graph->id_count));
    }
    vf_scratch_return(vf_host_of(graph), scratch);
    return VF_OK;
}

static vf_status relax(vf_context *context, vf_rect bounds, uint32_t steps, vf_point *sites,
                       uint32_t count)
{
    vf_graph *graph;
    VF_TRY(vf_graph_create_from(context, bounds, sites, count, &graph));
    vf_status status = vf_graph_relax(graph, steps);
    if (status == VF_OK) status = vf_graph_sites(graph, sites);
    vf_graph_destroy(graph);
    return status;
}

static vf_status check_layout(const vf_host *host, const vf_layout_options *options,
                              const vf_point *sites, size_t count)
{
    VF_TRY(
        vf_check_points(host, "sites", (vf_points){(const float *)sites, count, 0}, VF_MAX_SITES));
    VF_TRY(vf_check_rect(host, "the bounds", options->bounds));
    if ((unsigned)options->layout > VF_LAYOUT_POISSON)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "there is no layout %d", (int)options->layout);
    if (!(options->jitter >= 0 && options->jitter <= 1))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the jitter is %.9g, but must be from 0 to 1",
                       options->jitter);
    if (options->layout != VF_LAYOUT_JITTER) return VF_OK;
    return vf_check_zero(host, "jitter", options->jitter, options->allows_zeros,
                         "vf_layout_options_default");
}

vf_status vf_layout_sites(vf_context *context, const vf_layout_options *options, vf_point *sites,
                          size_t count)
{
    if (!context) return VF_FAIL_NULL("context");
    const vf_layout_options wanted = options ? *options : vf_layout_options_default();
    VF_TRY(check_layout(&context->host, &wanted, sites, count));
    if (count == 0) return VF_OK;

    const vf_rect bounds = vf_canonical_rect(wanted.bounds);
    vf_random random = {wanted.seed};
    switch (wanted.layout) {
    case VF_LAYOUT_RANDOM:
        for (size_t id = 0; id < count; id++) sites[id] = random_point(&random, bounds);
        break;
    case VF_LAYOUT_JITTER:
        place_jittered(&random, bounds, wanted.jitter, sites, (uint32_t)count);
        break;
    case VF_LAYOUT_POISSON:
        VF_TRY(place_poisson(&context->host, &random, bounds, sites, (uint32_t)count));
        break;
    }
    if (wanted.relax_steps == 0) return VF_OK;
    return relax(context, bounds, wanted.relax_steps, sites, (uint32_t)count);
}
