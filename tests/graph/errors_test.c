// Calls that fail say why, and leave the graph as it was.
#include "graph/tables.h"

#include <math.h>

enum {
    SITES = 300,
    REMOVED = 5
};

static recorder record;
static vf_context *context;
static vf_graph *graph;
static uint64_t hash_at_first;

static int set_up(void **state)
{
    (void)state;
    record = (recorder){0};
    const vf_context_options options = watched_by(&record);
    assert_ok(vf_context_create(&options, &context));
    scene world = scene_from_layout(LAYOUT_UNIFORM, SITES);
    graph = graph_of(context, &world);
    scene_free(&world);
    assert_ok(vf_graph_remove(graph, REMOVED));
    hash_at_first = graph_hash(graph);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    vf_graph_destroy(graph);
    vf_context_destroy(context);
    return record.bytes != 0;
}

static void assert_refused(vf_status status, vf_status expected, const char *words)
{
    assert_int_equal(status, expected);
    assert_error_says(&record, words);
    assert_int_equal(graph_hash(graph), hash_at_first);
}

static void an_unknown_or_removed_id_is_refused(void **state)
{
    (void)state;
    const struct {
        uint32_t id;
        const char *words;
    } bad[] = {{REMOVED, "site 5 is inactive"},
               {SITES, "no site 300"},
               {VF_NO_REGION, "no site 4294967295"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const uint32_t id = bad[i].id;
        const char *words = bad[i].words;
        vf_point point = {1, 1};
        vf_cell cell;
        size_t count;
        assert_false(vf_graph_is_active(graph, id));
        assert_refused(vf_graph_remove(graph, id), VF_ERROR_ARGUMENT, words);
        assert_refused(vf_graph_move(graph, id, point), VF_ERROR_ARGUMENT, words);
        assert_refused(vf_graph_site(graph, id, &point), VF_ERROR_ARGUMENT, words);
        assert_refused(vf_graph_cell(graph, id, &cell, NULL, 0, &count), VF_ERROR_ARGUMENT, words);
        assert_refused(vf_graph_neighbours(graph, id, NULL, 0, &count), VF_ERROR_ARGUMENT, words);
    }
}

static void a_bad_edit_is_refused_and_keeps_the_last_changes(void **state)
{
    (void)state;
    size_t before, after;
    assert_ok(vf_graph_changes(graph, NULL, 0, &before));
    const vf_point good = {1, 1}, bad[] = {{NAN, 1}, {1, -INFINITY}, {0x1.000002p50f, 1}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        uint32_t id = VF_NO_REGION;
        assert_refused(vf_graph_move(graph, 7, bad[i]), VF_ERROR_SITE, "site 7 ");
        assert_refused(vf_graph_insert(graph, bad[i], &id), VF_ERROR_SITE, "site 300 ");
        assert_int_equal(id, VF_NO_REGION);
        assert_int_equal(vf_graph_region_at(graph, bad[i]), VF_NO_REGION);
    }
    assert_refused(vf_graph_insert(graph, good, &(uint32_t){7}), VF_ERROR_ARGUMENT, "already");
    assert_refused(vf_graph_insert(graph, good, &(uint32_t){VF_MAX_SITES}), VF_ERROR_LIMIT,
                   "limit");
    assert_ok(vf_graph_changes(graph, NULL, 0, &after));
    assert_true(before > 0 && after == before);
}

static void a_list_that_does_not_fit_is_counted_and_not_written(void **state)
{
    (void)state;
    static const char zeros[SITES * sizeof(vf_cell)];
    void *out = new_array(1, sizeof zeros);
    size_t count = 0;
    vf_cell cell;
    const vf_adjacency near = {SITES, out, out, out, 1};
    assert_refused(vf_graph_adjacency(graph, &near, &count), VF_ERROR_LIMIT,
                   "links, but the capacity is 1");
    assert_refused(vf_graph_neighbours(graph, 0, out, 1, &count), VF_ERROR_LIMIT, "neighbours");
    assert_refused(vf_graph_cell(graph, 0, &cell, out, 1, &count), VF_ERROR_LIMIT, "corners");
    assert_refused(vf_graph_changes(graph, out, 1, &count), VF_ERROR_LIMIT, "changed cells");
    assert_refused(vf_graph_cells(graph, out, out, 1, &count), VF_ERROR_LIMIT, "corners");
    assert_refused(vf_graph_triangles(graph, out, 1, &count), VF_ERROR_LIMIT, "triangles");
    assert_refused(vf_graph_hull(graph, out, 1, &count), VF_ERROR_LIMIT, "hull");
    assert_refused(vf_graph_edges(graph, out, 1, &count), VF_ERROR_LIMIT, "edges");
    assert_in_range(count, 2 * SITES, 3 * SITES);
    assert_memory_equal(out, zeros, sizeof zeros);
    free(out);
}

static void bad_queries_and_layouts_are_refused(void **state)
{
    (void)state;
    vf_disc disc;
    size_t found;
    const float radii[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(radii); i++)
        assert_refused(vf_graph_best_discs(graph, radii[i], &disc, 1, &found), VF_ERROR_ARGUMENT,
                       "radius");

    vf_point site;
    vf_layout_options options = {.bounds = {0, 0, 0, 1}};
    assert_refused(vf_layout_sites(context, &options, &site, 1), VF_ERROR_ARGUMENT, "bounds");
    options = (vf_layout_options){.bounds = {0, 0, 1, 1}, .jitter = NAN};
    assert_refused(vf_layout_sites(context, &options, &site, 1), VF_ERROR_ARGUMENT, "jitter");
    options = (vf_layout_options){.bounds = {0, 0, 1, 1}, .layout = (vf_layout)3};
    assert_refused(vf_layout_sites(context, &options, &site, 1), VF_ERROR_ARGUMENT, "no layout 3");
    assert_refused(vf_layout_sites(context, NULL, &site, VF_MAX_SITES + 1), VF_ERROR_LIMIT,
                   "limit");
}

static void null_objects_are_refused_or_ignored(void **state)
{
    (void)state;
    size_t count;
    vf_graph *made = graph;
    assert_int_equal(vf_graph_create(NULL, &made), VF_ERROR_ARGUMENT);
    assert_null(made);
    assert_int_equal(vf_graph_remove(NULL, 0), VF_ERROR_ARGUMENT);
    assert_int_equal(vf_graph_edges(NULL, NULL, 0, &count), VF_ERROR_ARGUMENT);
    assert_int_equal(vf_graph_relax(NULL, 1), VF_ERROR_ARGUMENT);
    assert_int_equal(vf_graph_capacities(NULL).ids, 0);
    vf_graph_destroy(NULL);

    assert_refused(vf_graph_rebuild(graph, NULL), VF_ERROR_ARGUMENT, "NULL");
    assert_refused(vf_graph_insert(graph, (vf_point){1, 1}, NULL), VF_ERROR_ARGUMENT, "NULL");
    assert_refused(vf_graph_edges(graph, NULL, 0, NULL), VF_ERROR_ARGUMENT, "NULL");
    assert_refused(vf_graph_densities(graph, NULL), VF_ERROR_ARGUMENT, "NULL");
    assert_refused(vf_graph_smallest_circles(graph, NULL, 1, &count), VF_ERROR_ARGUMENT, "NULL");
    assert_refused(vf_layout_sites(context, NULL, NULL, 1), VF_ERROR_ARGUMENT, "NULL");
}

// Calls that need memory. Each may take a larger diagram than the graph has seen.

static vf_status create_another(const vf_diagram *larger)
{
    vf_graph *another;
    const vf_status status = vf_graph_create(larger, &another);
    vf_graph_destroy(another);
    return status;
}

static vf_status rebuild(const vf_diagram *larger)
{
    return vf_graph_rebuild(graph, larger);
}

static vf_status insert_far_id(const vf_diagram *larger)
{
    (void)larger;
    return vf_graph_insert(graph, (vf_point){1, 1}, &(uint32_t){100 * SITES});
}

static vf_status ask_for_discs(const vf_diagram *larger)
{
    (void)larger;
    vf_disc discs[3];
    size_t found;
    const vf_status status = vf_graph_best_discs(graph, 900, discs, COUNT_OF(discs), &found);
    return status == VF_OK ? vf_graph_smallest_circles(graph, discs, COUNT_OF(discs), &found)
                           : status;
}

static vf_status lay_out(const vf_diagram *larger)
{
    (void)larger;
    const vf_layout_options options = {{0, 0, 9, 9}, VF_LAYOUT_POISSON, .relax_steps = 1};
    vf_point sites[SITES];
    return vf_layout_sites(context, &options, sites, SITES);
}

static vf_status set_a_radius(const vf_diagram *larger)
{
    (void)larger;
    return vf_graph_set_radius(graph, 0, 9);
}

static vf_status share_out(const vf_diagram *larger)
{
    (void)larger;
    return vf_graph_fit_radii(graph, NULL, &(vf_layout_density){(float[]){1, 2}, 2, 1});
}

static vf_diagram *larger_diagram(void)
{
    scene world = scene_from_layout(LAYOUT_CLUSTERED, (size_t)4 * SITES);
    vf_diagram *diagram = diagram_of(context, &world, NO_WARP);
    scene_free(&world);
    return diagram;
}

static void running_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    vf_status (*const calls[])(const vf_diagram *) = {
        ask_for_discs, create_another, lay_out, set_a_radius, share_out, insert_far_id, rebuild};
    vf_diagram *larger = larger_diagram();
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        size_t failures = 0;
        for (;; failures++) {
            record.failing_allocation = record.allocations + failures + 1;
            const vf_status status = calls[i](larger);
            record.failing_allocation = 0;
            if (status == VF_OK) break;
            assert_refused(status, VF_ERROR_MEMORY, "out of memory");
        }
        assert_true(failures > 0);
        hash_at_first = graph_hash(graph);
    }
    vf_diagram_destroy(larger);
}

static void a_warm_frame_allocates_nothing(void **state)
{
    (void)state;
    vf_diagram *larger = larger_diagram();
    rng seeded = {4};
    size_t warm = 0;
    for (size_t frame = 0; frame < 4; frame++) {
        assert_ok(rebuild(larger));
        assert_ok(ask_for_discs(larger));
        assert_ok(vf_graph_relax(graph, 1));
        for (uint32_t id = 0; id < SITES; id++) {
            assert_ok(vf_graph_move(graph, id, rng_point(&seeded, (vf_rect){0, 0, 99, 99})));
            assert_ok(vf_graph_remove(graph, id));
            assert_ok(vf_graph_insert(graph, rng_point(&seeded, (vf_rect){0, 0, 99, 99}), &id));
        }
        graph_hash(graph);
        if (frame == 0) warm = record.allocations;
        assert_int_equal(record.allocations, warm);
    }
    vf_diagram_destroy(larger);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(an_unknown_or_removed_id_is_refused, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_bad_edit_is_refused_and_keeps_the_last_changes, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_list_that_does_not_fit_is_counted_and_not_written, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(bad_queries_and_layouts_are_refused, set_up, tear_down),
        cmocka_unit_test_setup_teardown(null_objects_are_refused_or_ignored, set_up, tear_down),
        cmocka_unit_test_setup_teardown(running_out_of_memory_changes_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_warm_frame_allocates_nothing, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
