// Seeded layouts of sites (random, jittered grid and Poisson disc), and Lloyd relaxation.
#include "base/input.h"
#include "base/random.h"
#include "graph/cell_polygon.h"
#include "graph/layout_density.h"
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

// Where sites may lie.
typedef struct layout_domain {
    vf_rect bounds;
    const vf_density_sampler *density; ///< NULL if it is even.
} layout_domain;

// The point at these fractions of the bounds' width and height, or else of the density.
static vf_point point_in(layout_domain domain, double across, double up)
{
    const vf_rect bounds = domain.bounds;
    const vf_vec2 at = domain.density ? vf_density_warp(domain.density, (vf_vec2){across, up})
                                      : (vf_vec2){across, up};
    const vf_point point = {(float)(bounds.min_x + at.x * vf_width(bounds)),
                            (float)(bounds.min_y + at.y * vf_height(bounds))};
    return vf_nearest_in_box(bounds, vf_canonical_point(point));
}

static vf_point random_point(vf_random *random, layout_domain domain)
{
    const double across = fine_fraction(random);
    return point_in(domain, across, fine_fraction(random));
}

// Rows may differ by one site, and then in height, so that any count gives cells of equal area.
static void place_jittered(vf_random *random, layout_domain domain, float jitter, vf_point *sites,
                           uint32_t count)
{
    const double square_rows = sqrt(count * vf_height(domain.bounds) / vf_width(domain.bounds));
    const uint64_t rows = vf_clamp_to_uint(square_rows + 0.5, 1, count);
    for (uint64_t row = 0; row < rows; row++) {
        const uint32_t first = (uint32_t)(row * count / rows);
        const uint32_t columns = (uint32_t)((row + 1) * count / rows) - first;
        for (uint32_t column = 0; column < columns; column++) {
            const double across = 0.5 + jitter * (fine_fraction(random) - 0.5);
            const double up = 0.5 + jitter * (fine_fraction(random) - 0.5);
            sites[first + column] =
                point_in(domain, (column + across) / columns, (first + up * columns) / count);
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
    MAX_EXTRA_BUCKETS = 1 << 22,
};

typedef struct poisson_sampler {
    vf_bucket_grid grid;
    uint32_t *latest;  ///< In each bucket, or VF_NONE.
    uint32_t *earlier; ///< For each site, the one before it in its bucket.
    const vf_point *sites;
    layout_domain domain;
    double spacing; ///< Where the density is its mean.
} poisson_sampler;

static double spacing_at(const poisson_sampler *sampler, vf_point point)
{
    const vf_density_sampler *density = sampler->domain.density;
    if (!density) return sampler->spacing;
    const float value = vf_density_at(density, point);
    return value >= FLT_MIN ? sampler->spacing * sqrt(density->mean / value) : INFINITY;
}

static bool is_clear_in_bucket(const poisson_sampler *sampler, size_t bucket, vf_point dart,
                               double spacing)
{
    for (uint32_t id = sampler->latest[bucket]; id != VF_NONE; id = sampler->earlier[id]) {
        const double square = vf_distance_squared_to(vf_to_vec2(dart), sampler->sites[id]);
        if (square >= spacing * spacing) continue;
        const double other = spacing_at(sampler, sampler->sites[id]);
        if (square < other * other) return false;
    }
    return true;
}

static bool is_clear(const poisson_sampler *sampler, vf_point dart)
{
    if (sampler->spacing == 0) return true;
    const double spacing = spacing_at(sampler, dart);
    if (spacing == INFINITY) return false; // Rounding took it out of its pixel.

    const vf_bucket_grid grid = sampler->grid;
    const uint32_t left = vf_bucket_column(grid, dart.x - spacing);
    const uint32_t right = vf_bucket_column(grid, dart.x + spacing);
    const uint32_t top = vf_bucket_row(grid, dart.y + spacing);
    for (size_t row = vf_bucket_row(grid, dart.y - spacing); row <= top; row++)
        for (size_t column = left; column <= right; column++)
            if (!is_clear_in_bucket(sampler, row * grid.columns + column, dart, spacing))
                return false;
    return true;
}

static vf_point throw_dart(poisson_sampler *sampler, vf_random *random)
{
    for (uint32_t misses = 1;; misses++) {
        const vf_point dart = random_point(random, sampler->domain);
        if (is_clear(sampler, dart)) return dart;

        // Only bounds with too few floats in them saturate. At worst, sites share points.
        if (misses % MISSES_WHEN_SATURATED == 0)
            sampler->spacing =
                sampler->spacing > VF_MIN_COORDINATE * FLT_EPSILON ? sampler->spacing / 2 : 0;
    }
}

// Buckets are finer where sites crowd into a small part of the bounds.
static size_t count_buckets(const vf_density_sampler *density, uint32_t count)
{
    const uint32_t even = count / DARTS_PER_BUCKET + 1;
    if (!density) return even;
    return vf_clamp_to_uint(even * density->concentration, even, even + MAX_EXTRA_BUCKETS);
}

static vf_status place_poisson(vf_host *host, vf_random *random, layout_domain domain,
                               vf_point *sites, uint32_t count)
{
    const vf_rect bounds = domain.bounds;
    poisson_sampler sampler = {vf_bucket_grid_over(bounds, count_buckets(domain.density, count)),
                               .sites = sites, .domain = domain};
    const size_t buckets = vf_bucket_count(sampler.grid);
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(host, buckets + count, sizeof(uint32_t), &scratch));
    sampler.latest = scratch->data;
    sampler.earlier = sampler.latest + buckets;
    for (size_t bucket = 0; bucket < buckets; bucket++) sampler.latest[bucket] = VF_NONE;

    const double width = vf_width(bounds), height = vf_height(bounds);
    sampler.spacing = fmax(SPACING_ON_A_PLANE * sqrt(width * height / count),
                           domain.density ? 0 : SPACING_ON_A_LINE * fmax(width, height) / count);
    for (uint32_t id = 0; id < count; id++) {
        sites[id] = throw_dart(&sampler, random);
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

static vf_status relax_to_density(vf_context *context, layout_domain domain, uint32_t steps,
                                  vf_point *sites, uint32_t count)
{
    for (uint32_t step = 0; step < steps; step++) {
        vf_graph *graph;
        VF_TRY(vf_graph_create_from(context, domain.bounds, sites, count, &graph));
        const vf_status status = vf_density_relax(domain.density, graph, sites);
        vf_graph_destroy(graph);
        VF_TRY(status);
    }
    return VF_OK;
}

static vf_status lay_out(vf_context *context, const vf_layout_options *options,
                         layout_domain domain, vf_point *sites, uint32_t count)
{
    vf_random random = {options->seed};
    switch (options->layout) {
    case VF_LAYOUT_RANDOM:
        for (size_t id = 0; id < count; id++) sites[id] = random_point(&random, domain);
        break;
    case VF_LAYOUT_JITTER: place_jittered(&random, domain, options->jitter, sites, count); break;
    case VF_LAYOUT_POISSON:
        VF_TRY(place_poisson(&context->host, &random, domain, sites, count));
        break;
    }
    if (options->relax_steps == 0) return VF_OK;
    return domain.density ? relax_to_density(context, domain, options->relax_steps, sites, count)
                          : relax(context, domain.bounds, options->relax_steps, sites, count);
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
    if (!options->density.values && (options->density.width || options->density.height))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the density has a size, but its values are NULL");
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

    layout_domain domain = {vf_canonical_rect(wanted.bounds), NULL};
    if (!wanted.density.values) return lay_out(context, &wanted, domain, sites, (uint32_t)count);

    vf_density_sampler density;
    VF_TRY(vf_density_open(&context->host, wanted.density, domain.bounds, &density));
    domain.density = &density;
    const vf_status status = lay_out(context, &wanted, domain, sites, (uint32_t)count);
    vf_density_close(&context->host, &density);
    return status;
}
