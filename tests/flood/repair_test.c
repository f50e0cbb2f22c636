// After any edits, a flood has the bytes of a fresh one.
#include "flood/checker.h"

#include <math.h>

typedef struct trial {
    dice seeded;
    terrain kind;
    land ground;
    bool is_active[LAND_SITES];
    vf_flood *flood;
} trial;

static void change_costs(trial *run)
{
    const vf_window cells = random_window(&run->seeded, &run->ground, 4);
    float costs[4 * 4];
    const bool is_one_cost = dice_below(&run->seeded, 2);
    for (uint32_t i = 0; i < cells.width * cells.height; i++) {
        costs[i] = is_one_cost && i > 0 ? costs[0] : random_cost(&run->seeded, run->kind);
        if (dice_below(&run->seeded, 2) && (i == 0 || !is_one_cost)) costs[i] = 1;
        const vf_window cell = {cells.x + i % cells.width, cells.y + i / cells.width, 1, 1};
        land_fill(&run->ground, cell, costs[i]);
    }
    assert_ok(is_one_cost ? vf_flood_fill_costs(run->flood, cells,
                                                land_cost(&run->ground, (int)cells.x, (int)cells.y))
                          : vf_flood_set_costs(run->flood, cells, costs));
}

static void toggle_site(trial *run)
{
    uint32_t id = dice_below(&run->seeded, LAND_SITES);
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
            (dice_below(&run.seeded, 4) ? change_costs : toggle_site)(&run);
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
    const vf_window door = {80, 0, 1, 1};
    assert_ok(vf_flood_fill_costs(flood, door, INFINITY));
    const vf_window changes = vf_flood_changes(flood);
    assert_true(changes.x >= 58 && changes.x + changes.width <= 102);
    assert_int_not_equal(hash_of_flood(flood, &hall), with_door_open);

    assert_ok(vf_flood_fill_costs(flood, door, 1));
    assert_int_equal(hash_of_flood(flood, &hall), with_door_open);
    vf_flood_destroy(flood);
    land_free(&hall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_runs_of_edits_match_fresh_floods),
        cmocka_unit_test(a_door_changes_only_the_rooms_near_it),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
