// The other tests show that the graph is right, and these hashes that its bytes never change.
#include "graph/tables.h"

enum {
    SITES = 3000,
    DROPS = 20
};

// These layouts are made with exact arithmetic only.
static void assert_hash(layout kind, uint64_t (*hash_of)(const vf_graph *), uint64_t expected)
{
    scene world = scene_from_layout(kind, SITES);
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_graph *graph = graph_of(backends[b], &world);
        assert_int_equal(hash_of(graph), expected);
        vf_graph_destroy(graph);
    }
    scene_free(&world);
}

static void graphs_keep_their_bytes(void **state)
{
    (void)state;
    assert_hash(LAYOUT_UNIFORM, graph_hash, 0xe1e106e3e0e96c58u);
    assert_hash(LAYOUT_LATTICE, graph_hash, 0xb1e00bd3622d7e1du);
}

static uint64_t density_hash(const vf_graph *graph)
{
    vf_disc discs[2 * DROPS + 1];
    float densities[SITES];
    size_t found;
    assert_ok(vf_graph_largest_empty_circle(graph, discs));
    assert_ok(vf_graph_smallest_circles(graph, discs + 1, DROPS, &found));
    assert_ok(vf_graph_best_discs(graph, 200, discs + 1 + DROPS, DROPS, &found));
    assert_ok(vf_graph_densities(graph, densities));
    return hash_bytes(hash_bytes(HASH_START, discs, sizeof discs), densities, sizeof densities);
}

static void density_queries_keep_their_bytes(void **state)
{
    (void)state;
    assert_hash(LAYOUT_UNIFORM, density_hash, 0x675d137cd814fab0u);
}

static void assert_layout_hash(vf_layout kind, uint32_t relax_steps, uint64_t expected)
{
    const vf_layout_options options = {
        {-100, 20, 900, 720}, kind, 7, 0.75f, .relax_steps = relax_steps};
    vf_point sites[SITES];
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        assert_ok(vf_layout_sites(backends[b], &options, sites, SITES));
        assert_int_equal(hash_bytes(HASH_START, sites, sizeof sites), expected);
    }
}

static void layouts_keep_their_bytes(void **state)
{
    (void)state;
    assert_layout_hash(VF_LAYOUT_RANDOM, 0, 0x6451dddce47662c9u);
    assert_layout_hash(VF_LAYOUT_JITTER, 0, 0xc093d2c674fec1eau);
    assert_layout_hash(VF_LAYOUT_POISSON, 0, 0x8827412f1f690653u);
    assert_layout_hash(VF_LAYOUT_RANDOM, 3, 0x6a2e45b0a12a53c8u);
}

static void layouts_of_varying_density_keep_their_bytes(void **state)
{
    (void)state;
    vf_layout_options options = vf_layout_options_default();
    options.density = (vf_layout_density){(const float[]){1, 4, 0, 2.5f, 9, 0.1f}, 3, 2};
    options.relax_steps = 2;
    vf_point sites[500];
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        uint64_t hash = HASH_START;
        for (int kind = VF_LAYOUT_RANDOM; kind <= VF_LAYOUT_POISSON; kind++) {
            options.layout = (vf_layout)kind;
            assert_ok(vf_layout_sites(backends[b], &options, sites, COUNT_OF(sites)));
            hash = hash_bytes(hash, sites, sizeof sites);
        }
        assert_int_equal(hash, 0xa619d347d595356cu);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(graphs_keep_their_bytes),
        cmocka_unit_test(density_queries_keep_their_bytes),
        cmocka_unit_test(layouts_keep_their_bytes),
        cmocka_unit_test(layouts_of_varying_density_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
