// After any edits, a flood has the bytes of a fresh one.
#include "flood/checker.h"

#include <math.h>

typedef struct trial {
    rng seeded;
    terrain kind;
    land ground;
    bool is_active[LAND_SITES];
    vf_flood *flood;
} trial;

static void change_costs(trial *run)
{
    const vf_window cells = random_window(&run->seeded, &run->ground, 4);
    float costs[4 * 4];
    const bool is_one_cost = rng_below(&run->seeded, 2);
    for (uint32_t i = 0; i < cells.width * cells.height; i++) {
        costs[i] = is_one_cost && i > 0 ? costs[0] : random_cost(&run->seeded, run->kind);
        if (rng_below(&run->seeded, 2) && (i == 0 || !is_one_cost)) costs[i] = 1;
        const vf_window cell = {cells.x + i % cells.width, cells.y + i / cells.width, 1, 1};
        land_fill(&run->ground, cell, costs[i]);
    }
    const vf_rect area = {(float)cells.x, (float)cells.y, (float)(cells.x + cells.width),
                          (float)(cells.y + cells.height)};
    assert_ok(is_one_cost ? vf_flood_fill_area(run->flood, area,
                                               land_cost(&run->ground, (int)cells.x, (int)cells.y))
                          : vf_flood_set_costs(run->flood, cells, costs));
}

static void toggle_site(trial *run)
{
    uint32_t id = rng_below(&run->seeded, LAND_SITES);
    if (run->is_active[id]) {
        assert_ok(vf_flood_remove(run->flood, id));
        run->is_active[id] = false;
    } else if (random_site(&run->seeded, &run->ground, &run->ground.sites[id])) {
        assert_ok(vf_flood_insert(run->flood, &run->ground.sites[id], &id));
        run->is_active[id] = true;
    }
}

static bool can_start(const land *ground, const vf_flood_site *site)
{
    const int x = (int)site->position.x, y = (int)site->position.y;
    for (int j = y - 4; j < y + 9; j++)
        for (int i = x - 4; i < x + 9; i++)
            if (land_starts_in(ground, site, i, j)) return true;
    return false;
}

static bool holds(vf_window window, uint32_t x, uint32_t y)
{
    return x - window.x < window.width && y - window.y < window.height;
}

static bool is_same_cell(const vf_flood_fields *a, const vf_flood_fields *b, size_t i)
{
    return a->costs[i] == b->costs[i] && a->directions[i].x == b->directions[i].x &&
           a->directions[i].y == b->directions[i].y;
}

// The fresh flood has only the sites that can start, so its ids are translated.
static void assert_as_fresh(const trial *run, const vf_flood_fields *before,
                            const vf_flood_fields *after)
{
    land same = run->ground;
    uint32_t ids[LAND_SITES];
    same.site_count = 0;
    for (uint32_t id = 0; id < LAND_SITES; id++) {
        if (!run->is_active[id] || !can_start(&same, &run->ground.sites[id])) continue;
        ids[same.site_count] = id;
        same.sites[same.site_count++] = run->ground.sites[id];
    }
    vf_flood *flood = flood_of(backends[0], &same);
    vf_flood_fields fresh = fields_of(flood, &same);
    const vf_window changes = vf_flood_changes(run->flood);
    for (uint32_t y = 0, i = 0; y < (uint32_t)same.height; y++) {
        for (uint32_t x = 0; x < (uint32_t)same.width; x++, i++) {
            const uint32_t region = fresh.regions[i];
            assert_int_equal(after->regions[i], region < same.site_count ? ids[region] : region);
            assert_true(is_same_cell(after, &fresh, i));
            assert_true(holds(changes, x, y) || (after->regions[i] == before->regions[i] &&
                                                 is_same_cell(after, before, i)));
        }
    }
    fields_free(&fresh);
    vf_flood_destroy(flood);
}

static void long_runs_of_edits_match_fresh_floods(void **state)
{
    (void)state;
    trial run = {.seeded = {1}};
    for (size_t round = 0; round < 160; round++) {
        run.kind = (terrain)(round % TERRAIN_COUNT);
        run.ground = land_random(&run.seeded, run.kind, 60);
        run.flood = flood_of(backends[1], &run.ground);
        for (size_t id = 0; id < LAND_SITES; id++) run.is_active[id] = id < run.ground.site_count;

        vf_flood_fields before = fields_of(run.flood, &run.ground);
        for (int edit = 0; edit < 50; edit++) {
            (rng_below(&run.seeded, 4) ? change_costs : toggle_site)(&run);
            const vf_flood_fields after = fields_of(run.flood, &run.ground);
            assert_as_fresh(&run, &before, &after);
            fields_free(&before);
            before = after;
        }
        fields_free(&before);
        vf_flood_destroy(run.flood);
        land_free(&run.ground);
    }
}

static void a_door_changes_only_the_rooms_near_it(void **state)
{
    (void)state;
    land hall = land_new(160, 9);
    for (uint32_t room = 0; room < LAND_SITES; room++) {
        land_fill(&hall, (vf_window){20 * room, 1, 1, 8}, INFINITY);
        hall.sites[hall.site_count++].position = (vf_point){20 * (float)room + 4, 4};
    }
    vf_flood *flood = flood_of(backends[0], &hall);
    const uint64_t with_door_open = hash_of_flood(flood, &hall);
    const vf_rect door = {80, 0, 81, 1};
    assert_ok(vf_flood_fill_area(flood, door, INFINITY));
    const vf_window changes = vf_flood_changes(flood);
    assert_true(changes.x >= 58 && changes.x + changes.width <= 102);
    assert_int_not_equal(hash_of_flood(flood, &hall), with_door_open);

    assert_ok(vf_flood_fill_area(flood, door, 1));
    assert_int_equal(hash_of_flood(flood, &hall), with_door_open);
    vf_flood_destroy(flood);
    land_free(&hall);
}

static void an_area_closes_the_cells_that_it_closes_in_a_wall_map(void **state)
{
    (void)state;
    enum {
        SIDE = 12,
        CELLS = SIDE * SIDE
    };
    static const uint8_t no_walls[CELLS];
    const vf_rect areas[] = {{0.75f, 0.5f, 1.75f, 2.25f}, {1.3f, -5, 9, 0.51f}, {4, 4, 5, 5}};
    const size_t closed_counts[] = {4 * 7, 7 * 3, 0};
    vf_flood_options options = vf_flood_options_default();
    options.map = (vf_map){SIDE, SIDE, .cell_size = 0.25f};
    for (size_t a = 0; a < COUNT_OF(areas); a++) {
        vf_flood *flood;
        vf_walls *walls;
        uint32_t regions[CELLS];
        assert_ok(vf_flood_create(backends[0], &options, &flood));
        assert_ok(vf_walls_create(backends[0], &options.map, no_walls, &walls));
        assert_ok(vf_flood_set_sites(flood, &(vf_flood_site){.position = {0, 0}}, 1));
        assert_ok(vf_flood_fill_area(flood, areas[a], INFINITY));
        assert_ok(vf_walls_block(walls, areas[a]));
        assert_ok(vf_flood_read(flood, NULL, &(vf_flood_fields){.regions = regions}));
        size_t closed = 0;
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                const vf_point centre = {((float)x + 0.5f) / 4, ((float)y + 0.5f) / 4};
                const bool is_closed = regions[y * SIDE + x] == VF_NO_REGION;
                assert_int_equal(is_closed, vf_walls_clearance(walls, centre) < 0);
                closed += is_closed;
            }
        assert_int_equal(closed, closed_counts[a]);
        vf_walls_destroy(walls);
        vf_flood_destroy(flood);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_runs_of_edits_match_fresh_floods),
        cmocka_unit_test(a_door_changes_only_the_rooms_near_it),
        cmocka_unit_test(an_area_closes_the_cells_that_it_closes_in_a_wall_map),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
