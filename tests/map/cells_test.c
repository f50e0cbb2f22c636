// Which cells an edit, a site or an agent is in, and what an obstacle leaves behind.
#include "map/followers.h"

static float cost_of(const maze *built, uint32_t x, uint32_t y)
{
    float cost;
    assert_ok(vf_map_read(built->map, &(vf_window){x, y, 1, 1}, &cost));
    return cost;
}

static void an_obstacle_gives_back_what_was_under_it(void **state)
{
    (void)state;
    maze built = open_maze(8, 4, 1);
    edit_maze(&built, (vf_edit){VF_FILL_GROUND, .area = {0, 0, 2, 4}, .cost = 3});
    edit_maze(&built, (vf_edit){VF_FILL_GROUND, .area = {2, 0, 3, 1}, .cost = INFINITY});
    edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, UINT32_MAX, .area = {-5, 0, 5, 2}});
    edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, 9, .area = {3.9f, 0, 6.1f, 2}});
    edit_maze(&built, (vf_edit){VF_FILL_GROUND, .area = {1, 0, 2, 4}, .cost = 0.5f});
    assert_true(isinf(cost_of(&built, 1, 0)));

    float row[8];
    edit_maze(&built, (vf_edit){VF_REMOVE_OBSTACLE, .id = UINT32_MAX});
    assert_ok(vf_map_read(built.map, &(vf_window){0, 0, 8, 1}, row));
    assert_memory_equal(
        row, ((float[]){3, 0.5f, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, 1}), sizeof row);
    edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, 9, .area = {6, 0, 8, 1}});
    assert_ok(vf_map_read(built.map, &(vf_window){0, 0, 8, 1}, row));
    assert_memory_equal(row, ((float[]){3, 0.5f, INFINITY, 1, 1, 1, INFINITY, INFINITY}),
                        sizeof row);
    free_maze(&built);
}

static void batches_of_obstacles_give_the_routes_of_a_fresh_map(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 8 * ROUNDS; seed++) {
        rng seeded = {seed};
        maze played = maze_of(random_grid(50, 40, seed));
        vf_edit edits[30];
        for (size_t i = 0; i < COUNT_OF(edits); i++) {
            const vf_point at = rng_point(&seeded, (vf_rect){-3, -3, 50, 40});
            const vf_point size =
                rng_point(&seeded, (vf_rect){0.1f, 0.1f, i % 7 ? 5 : 40, i % 5 ? 5 : 40});
            edits[i] = (vf_edit){VF_PLACE_OBSTACLE, (uint32_t)i % 20,
                                 .area = {at.x, at.y, at.x + size.x, at.y + size.y}};
        }
        assert_ok(vf_map_edit(played.map, edits, 15));
        assert_ok(vf_map_edit(played.map, edits + 15, 15));
        for (size_t i = 10; i < 22; i++) edits[i].kind = VF_REMOVE_OBSTACLE;
        assert_ok(vf_map_edit(played.map, edits + 10, 12));

        for (size_t i = 22; i < COUNT_OF(edits); i++) grid_fill(&played.cells, edits[i].area, true);
        maze fresh = maze_of(played.cells);
        assert_int_equal(hash_of_maze(&played), hash_of_maze(&fresh));
        close_maze(&fresh);
        free_maze(&played);
    }
}

enum {
    WIDTH = 40,
    HEIGHT = 9
};

// Numbers as a designer types them: the float that is nearest to a decimal.
typedef struct ruler {
    double origin, size;
} ruler;

static const ruler rulers[] = {{0, 1},   {0, 0.1},    {0, 0.3}, {0, 0.64},
                               {0, 1.2}, {-3.3, 0.1}, {0.7, 1}, {250.1, 0.3}};

static float typed(ruler along, double cells)
{
    return (float)(along.origin + cells * along.size);
}

static maze maze_along(ruler along)
{
    const grid cells = {WIDTH, HEIGHT, new_array(WIDTH * HEIGHT, 1)};
    return maze_at(cells, (vf_point){typed(along, 0), typed(along, 0)}, (float)along.size);
}

static vf_edit obstacle(ruler along, uint32_t id, int left, int low, int right, int high)
{
    return (vf_edit){
        VF_PLACE_OBSTACLE, id,
        .area = {typed(along, left), typed(along, low), typed(along, right), typed(along, high)}};
}

static void a_building_against_a_sealed_wall_floods_only_its_own_side(void **state)
{
    (void)state;
    for (const ruler *along = rulers; along < rulers + COUNT_OF(rulers); along++) {
        maze built = maze_along(*along);
        const float side = (float)(2 * along->size);
        for (int trial = 0; trial < 4 * (WIDTH - 12); trial++) {
            const int wall = 6 + trial / 4, is_east = trial % 2;
            edit_maze(&built, obstacle(*along, 0, wall, 0, wall + 1, HEIGHT));
            const vf_flood_site building = {
                {typed(*along, is_east ? wall + 1 : wall - 2), typed(*along, 3)},
                .size = {side, side}};
            vf_flood *flood = flood_to(&built, building, trial & 2 ? side / 2 : 0, 0);
            assert_int_equal(
                fields_at(flood, (vf_point){typed(*along, WIDTH - 2), typed(*along, 4)}).region ==
                    0,
                is_east);
            assert_int_equal(
                fields_at(flood, (vf_point){typed(*along, 2), typed(*along, 4)}).region == 0,
                !is_east);
            vf_flood_destroy(flood);
        }
        free_maze(&built);
    }
}

// The unit stands against both jambs, in the door and then against the map's far edge.
static void a_gap_between_typed_edges_is_as_wide_as_typed(void **state)
{
    (void)state;
    for (const ruler *along = rulers; along < rulers + COUNT_OF(rulers); along++) {
        maze built = maze_along(*along);
        for (int trial = 0; trial < 3 * (WIDTH - 6); trial++) {
            const int left = 1 + trial / 3, width = 1 + trial % 3;
            edit_maze(&built, obstacle(*along, 0, 0, 3, left, 5));
            edit_maze(&built, obstacle(*along, 1, left + width, 3, WIDTH, 5));
            vf_route_query query =
                query_between((vf_point){typed(*along, left + width / 2.0), typed(*along, 4)},
                              (vf_point){typed(*along, WIDTH - width / 2.0), typed(*along, 7)},
                              VF_ROUTE_SHORTEST);
            query.clearance = (float)(along->size * width / 2);
            vf_flood *flood =
                flood_to(&built, (vf_flood_site){.position = query.to}, query.clearance, 0);
            assert_true(assert_agree(&built, flood, query));
            vf_flood_destroy(flood);

            query.from.x = typed(*along, left + width);
            query.to.x = typed(*along, WIDTH);
            query.clearance = 0;
            flood = flood_to(&built, (vf_flood_site){.position = query.to}, 0, 0);
            assert_true(assert_agree(&built, flood, query));
            assert_true(vf_map_clearance_at(built.map, query.from) == 0);
            vf_flood_destroy(flood);
        }
        free_maze(&built);
    }
}

static void a_site_that_is_walled_in_is_no_error_and_comes_back(void **state)
{
    (void)state;
    maze built = open_maze(9, 9, 1);
    edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, .area = {2, 2, 3, 3}});
    vf_flood *flood = flood_to(&built, (vf_flood_site){.position = {2.5f, 2.5f}}, 0, 0);
    assert_int_equal(fields_at(flood, (vf_point){6.5f, 2.5f}).region, VF_NO_REGION);
    edit_maze(&built, (vf_edit){.kind = VF_REMOVE_OBSTACLE});
    assert_true(fields_at(flood, (vf_point){6.5f, 2.5f}).cost == 4);
    vf_flood_destroy(flood);
    free_maze(&built);
}

// Runs of open cells are stored only up to 127.
static void clearance_is_measured_across_wide_open_ground(void **state)
{
    (void)state;
    maze built = open_maze(700, 600, 1);
    assert_true(vf_map_clearance_at(built.map, (vf_point){350, 290}) == 290);
    edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, .area = {500, 490, 501, 491}});
    assert_true(vf_map_clearance_at(built.map, (vf_point){350, 290}) == 250);
    free_maze(&built);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obstacle_gives_back_what_was_under_it),
        cmocka_unit_test(batches_of_obstacles_give_the_routes_of_a_fresh_map),
        cmocka_unit_test(a_building_against_a_sealed_wall_floods_only_its_own_side),
        cmocka_unit_test(a_gap_between_typed_edges_is_as_wide_as_typed),
        cmocka_unit_test(a_site_that_is_walled_in_is_no_error_and_comes_back),
        cmocka_unit_test(clearance_is_measured_across_wide_open_ground),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
