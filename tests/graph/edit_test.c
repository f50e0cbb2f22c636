// Edits, against fresh builds of the same sites.
#include "graph/validator.h"
#include "support/oracle.h"

#include <math.h>

static const vf_point nowhere = {NAN, NAN};

// A graph, and the sites that it should have.
typedef struct game {
    scene world;
    size_t most_ids;
    vf_graph *graph;
    rng seeded;
    const scene *places; ///< Where sites are sent, so that they keep meeting each other exactly.
} game;

static game start_game(const scene *places, size_t site_count)
{
    game play = {*places, .most_ids = places->count + 8, .seeded = {site_count}, .places = places};
    play.world.count = site_count;
    play.world.sites = new_array(play.most_ids, sizeof(vf_point));
    for (size_t id = 0; id < play.most_ids; id++)
        play.world.sites[id] = id < site_count ? places->sites[id] : nowhere;
    play.graph = graph_of(backends[0], &play.world);
    return play;
}

static void end_game(game *play)
{
    vf_graph_destroy(play->graph);
    scene_free(&play->world);
}

static void put_site(game *play, uint32_t id, vf_point point)
{
    if (is_active(&play->world, id))
        assert_ok(vf_graph_move(play->graph, id, point));
    else
        assert_ok(vf_graph_insert(play->graph, point, &id));
    play->world.sites[id] = point;
    if (id >= play->world.count) play->world.count = id + 1;
}

static void remove_site(game *play, uint32_t id)
{
    assert_ok(vf_graph_remove(play->graph, id));
    play->world.sites[id] = nowhere;
}

static vf_point nudged(game *play, vf_point point)
{
    const vf_point goal = rng_point(&play->seeded, play->world.bounds);
    return (vf_point){point.x + (goal.x - point.x) / 64, point.y + (goal.y - point.y) / 64};
}

// Returns the id. `removals` is how many in eight of the edits of active sites remove them.
static uint32_t edit_at_random(game *play, uint32_t removals)
{
    const uint32_t id = rng_below(&play->seeded, play->most_ids);
    const uint32_t choice = rng_below(&play->seeded, 8);
    if (is_active(&play->world, id) && choice < removals)
        remove_site(play, id);
    else if (is_active(&play->world, id) && choice == 7)
        put_site(play, id, nudged(play, play->world.sites[id]));
    else
        put_site(play, id, play->places->sites[rng_below(&play->seeded, play->places->count)]);
    return id;
}

static void assert_equals_fresh_build(const game *play, uint64_t hash)
{
    vf_diagram *diagram = diagram_of(backends[0], &(scene){.bounds = play->world.bounds}, NO_WARP);
    vf_graph *fresh;
    assert_ok(vf_diagram_set_sites_from_graph(diagram, play->graph));
    assert_ok(vf_graph_create(diagram, &fresh));
    assert_int_equal(graph_hash(fresh), hash);
    vf_graph_destroy(fresh);
    vf_diagram_destroy(diagram);
}

static void assert_sound(const game *play)
{
    assert_valid_graph(backends[0], play->graph, &play->world);
    assert_equals_fresh_build(play, graph_hash(play->graph));
}

static uint64_t hash_of_cell(const tables *all, uint32_t id)
{
    vf_cell cell = all->cells[id];
    const uint32_t *starts = &all->adjacency.starts[id];
    uint64_t hash = hash_bytes(HASH_START, &all->corners[cell.first_corner],
                               cell.corner_count * sizeof(vf_point));
    hash = hash_bytes(hash, &all->adjacency.links[starts[0]],
                      (starts[1] - starts[0]) * sizeof(vf_link));
    cell.first_corner = 0;
    return hash_bytes(hash, &cell, sizeof cell);
}

static void assert_lists_changes(const game *play, uint32_t edited, const tables *before,
                                 const tables *after)
{
    const scene *world = &play->world;
    uint32_t *changed = new_array(world->count, sizeof *changed);
    size_t count, listed = 0;
    assert_ok(vf_graph_changes(play->graph, changed, world->count, &count));
    for (uint32_t id = 0; id < world->count; id++) {
        const bool is_listed = listed < count && changed[listed] == id;
        listed += is_listed;
        expect(is_listed || id != edited);
        if (!is_listed && id < before->id_count)
            expect(hash_of_cell(before, id) == hash_of_cell(after, id));
    }
    expect(listed == count);
    free(changed);
}

// The number of sites rises and falls, through collinear sets, one site and none.
static void check_every_edit(const scene *places, size_t edit_count)
{
    game play = start_game(places, 0);
    tables before = tables_of(play.graph);
    for (size_t edit = 0; edit < edit_count; edit++) {
        uint32_t id = (uint32_t)(edit % play.most_ids);
        if (edit / play.most_ids % 4 != 3)
            id = edit_at_random(&play, 3);
        else if (is_active(&play.world, id))
            remove_site(&play, id);
        else
            continue;

        const tables after = tables_of(play.graph);
        assert_equals_fresh_build(&play, tables_hash(&after));
        assert_lists_changes(&play, id, &before, &after);
        if (edit % 50 == 0) assert_valid_graph(backends[0], play.graph, &play.world);
        tables_free(&before);
        before = after;
    }
    tables_free(&before);
    end_game(&play);
}

static void every_edit_equals_a_fresh_build_and_lists_its_changes(void **state)
{
    (void)state;
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        scene places = scene_from_layout(kind, 16);
        check_every_edit(&places, kind == LAYOUT_LATTICE ? 4000 : 400);
        scene_free(&places);
    }
}

static void check_a_run_of_edits(const scene *places)
{
    if (places->count == 0) return;
    game play = start_game(places, places->count);
    for (size_t edit = 0; edit < 2000; edit++) edit_at_random(&play, 2);
    assert_sound(&play);
    end_game(&play);
}

static void every_hard_case_stays_valid_through_a_long_run_of_edits(void **state)
{
    (void)state;
    for_each_exact_case(check_a_run_of_edits);
}

static void a_site_with_thousands_of_neighbours_comes_and_goes(void **state)
{
    (void)state;
    const struct {
        layout kind;
        vf_point hub;
    } cases[] = {{LAYOUT_CIRCLE, {2048, 2048}},
                 {LAYOUT_PARABOLA, {-4000, 9000}},
                 {LAYOUT_PARABOLA, {9000, -4000}},
                 {LAYOUT_ROW, {100, 3000}},
                 {LAYOUT_TWO_ROWS, {2048, -1e6f}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene places = scene_from_layout(cases[i].kind, 2000);
        game play = start_game(&places, places.count);
        put_site(&play, 2000, cases[i].hub);
        assert_equals_fresh_build(&play, graph_hash(play.graph));
        remove_site(&play, 2000);
        assert_sound(&play);
        end_game(&play);
        scene_free(&places);
    }
}

// Walks are long here, so they go through every level of samples, which the edits must keep up.
static void formations_stay_valid_while_their_sites_change_places(void **state)
{
    (void)state;
    for (size_t i = 0; i < FORMATION_COUNT; i++) {
        scene places = scene_from_layout(formations[i], 1500);
        game play = start_game(&places, places.count);
        for (size_t edit = 0; edit < 3000; edit++) {
            const uint32_t id = rng_below(&play.seeded, places.count);
            put_site(&play, id, places.sites[rng_below(&play.seeded, places.count)]);
        }
        assert_sound(&play);
        end_game(&play);
        scene_free(&places);
    }
}

static void a_graph_grows_from_nothing_and_numbers_its_sites(void **state)
{
    (void)state;
    scene places = scene_from_layout(LAYOUT_CLUSTERED, 3000);
    vf_graph *grown = graph_of(backends[0], &(scene){.bounds = places.bounds});
    for (uint32_t next = 0; next < places.count; next++) {
        uint32_t id = VF_NO_REGION;
        assert_ok(vf_graph_insert(grown, places.sites[next], &id));
        assert_int_equal(id, next);
    }
    vf_graph *fresh = graph_of(backends[0], &places);
    assert_int_equal(graph_hash(grown), graph_hash(fresh));
    vf_graph_destroy(fresh);
    vf_graph_destroy(grown);
    scene_free(&places);
}

static void an_edit_changes_only_the_cells_around_it(void **state)
{
    (void)state;
    vf_point row[] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}, {6, 0}, {7, 0}};
    vf_graph *graph =
        graph_of(backends[0], &(scene){"a row", {0, -1, 7, 1}, row, COUNT_OF(row), NULL});
    uint32_t changed[COUNT_OF(row)];
    size_t count;
    assert_ok(vf_graph_changes(graph, changed, COUNT_OF(changed), &count));
    assert_int_equal(count, 0);

    assert_ok(vf_graph_move(graph, 1, (vf_point){5.5f, 0}));
    assert_ok(vf_graph_changes(graph, changed, COUNT_OF(changed), &count));
    const uint32_t expected[] = {0, 1, 2, 5, 6};
    assert_int_equal(count, COUNT_OF(expected));
    assert_memory_equal(changed, expected, sizeof expected);
    vf_graph_destroy(graph);
}

// The oracle knows no inactive sites, so it gets the others, and its ids are mapped back.
static void assert_true_of_active_sites(const scene *world, const vf_point *points, answers *given)
{
    scene active = {"the active sites", world->bounds, new_array(world->count, sizeof(vf_point)), 0,
                    NULL};
    uint32_t *places = new_array(world->count, sizeof *places);
    for (size_t id = 0; id < world->count; id++) {
        places[id] = (uint32_t)active.count;
        if (is_active(world, id)) active.sites[active.count++] = world->sites[id];
    }
    for (uint32_t *id = given->fields.regions; id < given->fields.regions + given->count; id++) {
        if (*id == VF_NO_REGION) continue;
        expect(is_active(world, *id));
        *id = places[*id];
    }
    assert_true_answers(&active, points, given);
    answers_free(given);
    free(places);
    scene_free(&active);
}

static void assert_diagrams_follow(const game *play)
{
    enum {
        SIDE = 32,
        PIXELS = SIDE * SIDE
    };
    const vf_raster_options raster = raster_of(SIDE, SIDE);
    vf_point pixels[PIXELS];
    for (size_t i = 0; i < PIXELS; i++)
        pixels[i] = oracle_pixel(play->world.bounds, SIDE, SIDE, i % SIDE, i / SIDE);
    vf_point *agents = awkward_agents(play->places, PIXELS);

    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], play->places, NO_WARP);
        assert_ok(vf_diagram_set_sites_from_graph(diagram, play->graph));
        answers given = answers_of_lookup(diagram, agents, PIXELS);
        for (size_t i = 0; i < PIXELS; i++)
            assert_int_equal(vf_graph_region_at(play->graph, agents[i]), given.fields.regions[i]);
        assert_true_of_active_sites(&play->world, agents, &given);
        given = answers_of_raster(diagram, &raster);
        assert_true_of_active_sites(&play->world, pixels, &given);
        vf_diagram_destroy(diagram);
    }
    free(agents);
}

static void lookups_and_rasters_follow_edits_on_every_back_end(void **state)
{
    (void)state;
    scene places = scene_from_case("lattice_square.csv");
    game play = start_game(&places, places.count);
    for (size_t edit = 0; edit < 300; edit++) edit_at_random(&play, 5);
    assert_diagrams_follow(&play);

    for (uint32_t id = 0; id < play.world.count; id++)
        if (is_active(&play.world, id)) remove_site(&play, id);
    assert_diagrams_follow(&play);

    put_site(&play, 200, places.sites[7]);
    assert_diagrams_follow(&play);
    end_game(&play);
    scene_free(&places);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_edit_equals_a_fresh_build_and_lists_its_changes),
        cmocka_unit_test(every_hard_case_stays_valid_through_a_long_run_of_edits),
        cmocka_unit_test(a_site_with_thousands_of_neighbours_comes_and_goes),
        cmocka_unit_test(formations_stay_valid_while_their_sites_change_places),
        cmocka_unit_test(a_graph_grows_from_nothing_and_numbers_its_sites),
        cmocka_unit_test(an_edit_changes_only_the_cells_around_it),
        cmocka_unit_test(lookups_and_rasters_follow_edits_on_every_back_end),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
