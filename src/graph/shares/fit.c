// Radii that give each cell its share, by the damped Newton method for semi-discrete optimal
// transport (Kitagawa, Mérigot and Thibert, 2019).
//
// The derivative of the cells' masses by their weights is a Laplacian. Each step is halved until it
// leaves no cell near empty and lowers the error. That needs some mass everywhere, so a population
// is blended with area, of which there is less each time that the blend has been fitted.
//
// Every sum is in order of id, so the threads cannot change the result.
#include "graph/graph.h"
#include "graph/shares/laplacian.h"
#include "graph/shares/population.h"

#include "base/numbers.h"

#include <string.h>

/// The promised 1%, less some room for a caller's own rounding.
#define TOLERANCE 0.0099

#define SHORTEST_STEP 0x1p-30

enum {
    MOST_STEPS = 2000,
    VECTORS = 6 + VF_LAPLACIAN_VECTORS,
};

typedef struct fit {
    vf_graph *trial;                      ///< The same sites, with the radii that were last tried.
    size_t count;                         ///< Of ids.
    const vf_density_sampler *population; ///< May be NULL.
    double blend;                         ///< The part of the mass that is area.

    // By id. Targets, areas and populations are fractions of the whole, and 0 if it is inactive.
    double *targets, *areas, *populations, *weights, *step, *errors, *solver_scratch;
    vf_point *points;
    void *rows; ///< In turn the order for a build, the cells and their corners, and the edges.
} fit;

/// The bytes of `rows` for each id.
#define ROW_BYTES (3 * sizeof(vf_edge))

typedef struct misfit {
    double square;     ///< The sum of the squares of the relative errors.
    double least_part; ///< Of its target that any cell has.
    double worst;
    uint32_t worst_id;
} misfit;

static double mass_of(const fit *work, size_t id, double blend)
{
    return blend * work->areas[id] + (1 - blend) * work->populations[id];
}

static misfit misfit_of(const fit *work, double blend)
{
    misfit found = {.least_part = 1};
    for (uint32_t id = 0; id < work->count; id++) {
        if (work->targets[id] == 0) continue;
        const double part = mass_of(work, id, blend) / work->targets[id];
        found.square += (part - 1) * (part - 1);
        found.least_part = vf_min_double(found.least_part, part);
        if (fabs(part - 1) <= found.worst) continue;
        found.worst = fabs(part - 1);
        found.worst_id = id;
    }
    return found;
}

static double area_of(vf_rect bounds)
{
    return vf_width(bounds) * vf_height(bounds);
}

// Measures the cells a part of the way along the step. Only differences of weights matter, and the
// smallest radii are the most precise, so the least is made 0.
static vf_status try_step(fit *work, double length)
{
    vf_graph *trial = work->trial;
    double least = INFINITY;
    for (size_t id = 0; id < work->count; id++)
        if (work->targets[id] > 0)
            least = vf_min_double(least, work->weights[id] + length * work->step[id]);
    for (size_t id = 0; id < work->count; id++) {
        const double weight =
            work->targets[id] > 0 ? work->weights[id] + length * work->step[id] - least : 0;
        vf_radii_of(trial)[id] =
            vf_canonical((float)vf_min_double(sqrt(weight), VF_MAX_COORDINATE));
    }
    vf_graph_build(trial, work->points, trial->id_count, work->rows);

    vf_cell *cells = work->rows;
    vf_point *corners = (vf_point *)(cells + work->count);
    size_t corner_count;
    VF_TRY(vf_graph_cells(trial, cells, work->population ? corners : NULL,
                          vf_graph_capacities(trial).corners, &corner_count));
    for (size_t id = 0; id < work->count; id++) {
        const vf_cell cell = cells[id];
        work->areas[id] = cell.area / area_of(trial->bounds);
        work->populations[id] =
            work->population
                ? vf_population_in(work->population, &corners[cell.first_corner], cell.corner_count)
                : work->areas[id];
    }
    return VF_OK;
}

// A unit of weight moves an edge by half a unit over the distance between its sites.
static vf_conductor conductor_of(const fit *work, vf_edge edge)
{
    double density = 1 / area_of(work->trial->bounds);
    if (work->population)
        density = work->blend * density +
                  (1 - work->blend) * vf_population_along(work->population, edge.start, edge.end);
    const double length = vf_distance_between(vf_to_vec2(edge.start), vf_to_vec2(edge.end));
    return (vf_conductor){edge.site_a, edge.site_b, density * length / (2.0 * edge.site_distance)};
}

static vf_status find_newton_step(fit *work)
{
    vf_laplacian matrix = {work->rows, .node_count = work->count};
    vf_edge *edges = work->rows;
    VF_TRY(vf_graph_edges(work->trial, edges, vf_graph_capacities(work->trial).edges,
                          &matrix.conductor_count));
    for (size_t i = 0; i < matrix.conductor_count; i++) {
        const vf_conductor conductor = conductor_of(work, edges[i]);
        memcpy((vf_conductor *)work->rows + i, &conductor, sizeof conductor);
    }
    for (size_t id = 0; id < work->count; id++)
        work->errors[id] = work->targets[id] - mass_of(work, id, work->blend);
    vf_solve_laplacian(matrix, work->errors, work->targets, work->step, work->solver_scratch);
    return VF_OK;
}

// Halves `*length` until the step is good, and takes it. If none is, that becomes 0.
static vf_status take_damped_step(fit *work, double square, double least_part, double *length)
{
    for (*length = vf_min_double(2 * *length, 1); *length >= SHORTEST_STEP; *length /= 2) {
        VF_TRY(try_step(work, *length));
        const misfit tried = misfit_of(work, work->blend);
        if (tried.least_part < least_part || tried.square > (1 - *length / 2) * square) continue;
        for (size_t id = 0; id < work->count; id++) work->weights[id] += *length * work->step[id];
        return VF_OK;
    }
    *length = 0;
    return VF_OK;
}

// No cell may start empty. These weights give the plain diagram of the sites as they would be if
// their box were scaled to fit the bounds.
static void start_weights(fit *work)
{
    const vf_rect bounds = work->trial->bounds;
    vf_rect box = vf_no_box();
    for (size_t id = 0; id < work->count; id++)
        if (work->targets[id] > 0) box = vf_box_with(box, work->points[id]);
    const double spread =
        vf_max_double(vf_width(box) / vf_width(bounds), vf_height(box) / vf_height(bounds));
    const bool are_inside = vf_box_holds(bounds, (vf_point){box.min_x, box.min_y}) &&
                            vf_box_holds(bounds, (vf_point){box.max_x, box.max_y});

    const vf_vec2 middle = vf_to_vec2(vf_centre(box));
    const vf_vec2 shift = vf_vector_to(middle, vf_to_vec2(vf_centre(bounds)));
    for (size_t id = 0; id < work->count; id++) {
        work->weights[id] = work->step[id] = 0;
        if (work->targets[id] == 0 || spread == 0 || are_inside) continue;
        const vf_vec2 offset = vf_vector_to(middle, vf_to_vec2(work->points[id]));
        work->weights[id] = (1 - 1 / spread) * vf_dot(offset, offset) - 2 * vf_dot(offset, shift);
    }
}

static vf_status solve(fit *work)
{
    start_weights(work);
    VF_TRY(try_step(work, 0));
    misfit wanted = misfit_of(work, 0);
    double least_part = misfit_of(work, work->blend).least_part / 2, length = 1;
    for (size_t steps = 0; wanted.worst > TOLERANCE && length > 0 && steps < MOST_STEPS; steps++) {
        const misfit blended = misfit_of(work, work->blend);
        if (blended.worst < wanted.worst / 2) {
            work->blend /= 4;
            least_part = misfit_of(work, work->blend).least_part / 2;
            continue;
        }
        VF_TRY(find_newton_step(work));
        VF_TRY(take_damped_step(work, blended.square, least_part, &length));
        wanted = misfit_of(work, 0);
    }
    if (wanted.worst <= TOLERANCE) return VF_OK;
    return VF_FAIL(
        vf_host_of(work->trial), VF_ERROR_LIMIT,
        "the cell of site %u stays %.3g%% off its share, as radii cannot steer so narrow a "
        "cell: spread the sites out, or make the shares more alike",
        wanted.worst_id, 100 * wanted.worst);
}

static vf_status set_targets(fit *work, const float *shares)
{
    const vf_graph *graph = work->trial;
    double total = 0;
    for (uint32_t id = 0; id < work->count; id++) {
        work->targets[id] = 0;
        if (!vf_graph_is_active(graph, id)) continue;
        const float share = shares ? shares[id] : 1;
        if (!(share >= FLT_MIN && share <= FLT_MAX))
            return VF_FAIL(vf_host_of(graph), VF_ERROR_SITE,
                           "site %u has a share of %.9g, which must be finite and above 0", id,
                           share);
        const uint32_t owner = vf_site_at(graph, vf_member_of(graph, id)->vertex).id;
        if (owner != id)
            return VF_FAIL(vf_host_of(graph), VF_ERROR_SITE,
                           "sites %u and %u are at the same point, so no radii give both a share",
                           owner, id);
        total += work->targets[id] = share;
    }
    for (size_t id = 0; id < work->count; id++) work->targets[id] /= total;
    return VF_OK;
}

static vf_status fit_radii(vf_graph *graph, fit *work, const float *shares, double *vectors)
{
    double **const by_id[] = {&work->targets, &work->areas,  &work->populations,   &work->weights,
                              &work->step,    &work->errors, &work->solver_scratch};
    for (size_t i = 0; i < VF_COUNT_OF(by_id); i++) *by_id[i] = vectors + i * work->count;
    work->points = (vf_point *)(vectors + VECTORS * work->count);
    work->rows = work->points + work->count;
    vf_graph_copy_points(graph, work->points);

    VF_TRY(set_targets(work, shares));
    VF_TRY(vf_graph_make_weighted(work->trial, graph->id_count, graph->active_count));
    VF_TRY(solve(work));
    VF_TRY(vf_graph_make_weighted(graph, graph->id_count, graph->active_count));
    memcpy(vf_radii_of(graph), vf_radii_of(work->trial), work->count * sizeof(float));
    vf_graph_build(graph, work->points, graph->id_count, work->rows);
    return VF_OK;
}

vf_status vf_graph_fit_radii(vf_graph *graph, const float *shares,
                             const vf_layout_density *population)
{
    if (!graph) return VF_FAIL_NULL("graph");
    vf_host *host = vf_host_of(graph);
    vf_density_sampler sampler;
    const bool is_even = !population || !population->values;
    if (!is_even) VF_TRY(vf_density_open(host, *population, graph->bounds, &sampler));

    fit work = {.count = graph->id_count, .population = is_even ? NULL : &sampler, .blend = 0.5};
    vf_scratch *scratch = NULL;
    vf_status status = vf_scratch_borrow(
        host, work.count, VECTORS * sizeof(double) + sizeof(vf_point) + ROW_BYTES, &scratch);
    if (status == VF_OK) status = vf_graph_create_plain(graph, &work.trial);
    if (status == VF_OK && graph->active_count > 0)
        status = fit_radii(graph, &work, shares, scratch->data);
    vf_graph_destroy(work.trial);
    vf_scratch_return(host, scratch);
    if (!is_even) vf_density_close(host, &sampler);
    return status;
}
