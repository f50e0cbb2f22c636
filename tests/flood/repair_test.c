// After any edits, a flood has the bytes of a fresh one on a map that holds the same.
#include "flood/checker.h"

#include <math.h>

enum {
    IDS = 6, ///< Of obstacles, and of links.
    LARGEST_BATCH = 4,
};

typedef struct game {
    rng seeded;
    terrain kind;
    land ground;
    bool is_active[LAND_SITES];
    vf_edit placed[2][IDS]; ///< The obstacles and the links, with a kind of 0 where there is none.
    flooded played;
    vf_flood *buffered;
} game;

static vf_rect area_of(vf_window cells)
{
    return (vf_rect){(float)cells.x, (float)cells.y, (float)(cells.x + cells.width),
                     (float)(cells.y + cells.height)};
}

static vf_edit change_ground(game *run, float costs[4 * 4])
{
    const vf_window cells = random_window(&run->seeded, &run->ground, 4);
    const bool is_one_cost = rng_below(&run->seeded, 2);
    for (uint32_t i = 0; i < cells.width * cells.height; i++) {
        costs[i] = is_one_cost && i > 0 ? costs[0] : random_cost(&run->seeded, run->kind);
        if (rng_below(&run->seeded, 2) && (i == 0 || !is_one_cost)) costs[i] = 1;
        const vf_window cell = {cells.x + i % cells.width, cells.y + i / cells.width, 1, 1};
        land_fill(&run->ground, cell, costs[i]);
    }
    return (vf_edit){is_one_cost ? VF_FILL_GROUND : VF_SET_GROUND, .area = area_of(cells),
                     .cost = land_cost(&run->ground, (int)cells.x, (int)cells.y), .cells = cells,
                     .costs = costs};
}

static vf_map_link random_link(game *run)
{
    const vf_rect bounds = {0, 0, (float)run->ground.width, (float)run->ground.height};
    const vf_point from = rng_point(&run->seeded, bounds);
    vf_map_link link = vf_map_link_between(from, rng_point(&run->seeded, bounds));
    link.cost = (float)rng_below(&run->seeded, 3);
    link.is_one_way = rng_below(&run->seeded, 2);
    return link;
}

// Places, moves or removes an obstacle or a link.
static vf_edit change_object(game *run, bool is_link)
{
    const uint32_t index = rng_below(&run->seeded, IDS), id = 1000 * index;
    vf_edit *placed = &run->placed[is_link][index];
    if (placed->kind && rng_below(&run->seeded, 2)) {
        *placed = (vf_edit){0};
        return (vf_edit){is_link ? VF_REMOVE_LINK : VF_REMOVE_OBSTACLE, .id = id};
    }
    return *placed = is_link
                         ? (vf_edit){VF_PLACE_LINK, id, .link = random_link(run)}
                         : (vf_edit){VF_PLACE_OBSTACLE, id,
                                     .area = area_of(random_window(&run->seeded, &run->ground, 6))};
}

static void edit_map(game *run, bool has_links)
{
    vf_edit edits[LARGEST_BATCH];
    float costs[LARGEST_BATCH][4 * 4];
    const size_t count = 1 + rng_below(&run->seeded, LARGEST_BATCH);
    for (size_t i = 0; i < count; i++) {
        const uint32_t what = rng_below(&run->seeded, 2 + has_links);
        edits[i] = what == 0 ? change_ground(run, costs[i]) : change_object(run, what == 2);
    }
    assert_ok(vf_map_edit(run->played.map, edits, count));
}

static void toggle_site(game *run)
{
    uint32_t id = rng_below(&run->seeded, LAND_SITES);
    vf_flood_site *site = &run->ground.sites[id];
    run->is_active[id] = !run->is_active[id];
    if (run->is_active[id]) random_site(&run->seeded, &run->ground, site);
    vf_flood *floods[] = {run->played.flood, run->buffered};
    for (size_t i = 0; i < COUNT_OF(floods); i++)
        assert_ok(run->is_active[id] ? vf_flood_insert(floods[i], site, &id)
                                     : vf_flood_remove(floods[i], id));
}

// As a saved game is loaded: the ground with the obstacles painted in, the links, and then the
// sites.
static vf_flood_fields loaded_fields(const game *run)
{
    land saved = land_new(run->ground.width, run->ground.height);
    saved.radius = run->ground.radius;
    saved.reach = run->ground.reach;
    for (int i = 0; i < saved.width * saved.height; i++) saved.costs[i] = run->ground.costs[i];
    for (const vf_edit *edit = run->placed[0]; edit < run->placed[0] + IDS; edit++) {
        const vf_rect area = edit->area;
        land_fill(&saved,
                  (vf_window){(uint32_t)area.min_x, (uint32_t)area.min_y,
                              (uint32_t)(area.max_x - area.min_x),
                              (uint32_t)(area.max_y - area.min_y)},
                  INFINITY);
    }
    flooded loaded = flood_of(backends[0], &saved);
    for (size_t i = IDS; i-- > 0;)
        if (run->placed[1][i].kind) assert_ok(vf_map_edit(loaded.map, &run->placed[1][i], 1));

    // No flood has an inactive site from the start, so those are held back beyond all others.
    vf_flood_site sites[LAND_SITES];
    for (uint32_t id = 0; id < LAND_SITES; id++)
        sites[id] = run->is_active[id] ? run->ground.sites[id]
                                       : (vf_flood_site){.head_start = -VF_MAX_HEAD_START};
    assert_ok(vf_flood_set_sites(loaded.flood, sites, LAND_SITES));
    for (uint32_t id = 0; id < LAND_SITES; id++)
        if (!run->is_active[id]) assert_ok(vf_flood_remove(loaded.flood, id));

    const vf_flood_fields fields = fields_of(loaded.flood, &saved);
    flooded_free(&loaded);
    land_free(&saved);
    return fields;
}

static bool is_same_cell(const vf_flood_fields *a, const vf_flood_fields *b, size_t i)
{
    return a->regions[i] == b->regions[i] && a->costs[i] == b->costs[i] &&
           a->links[i] == b->links[i] && a->directions[i].x == b->directions[i].x &&
           a->directions[i].y == b->directions[i].y;
}

// A flood now shows `expected`, and knows where that differs from what it showed before.
static void assert_shows(const game *run, const vf_flood *flood, const vf_flood_fields *expected,
                         vf_flood_fields *shown)
{
    const vf_flood_fields now = fields_of(flood, &run->ground);
    const vf_window changes = vf_flood_changes(flood);
    for (uint32_t y = 0, i = 0; y < (uint32_t)run->ground.height; y++) {
        for (uint32_t x = 0; x < (uint32_t)run->ground.width; x++, i++) {
            assert_true(is_same_cell(&now, expected, i));
            assert_true((x - changes.x < changes.width && y - changes.y < changes.height) ||
                        is_same_cell(&now, shown, i));
        }
    }
    fields_free(shown);
    *shown = now;
}

// The buffered flood is swapped every third edit, and then shows what the other did at its submit.
static void play(game *run, bool has_links)
{
    vf_flood_fields shown = fields_of(run->played.flood, &run->ground);
    vf_flood_fields swapped = fields_of(run->buffered, &run->ground), submitted = {0};
    for (int edit = 0; edit < 40; edit++) {
        if (rng_below(&run->seeded, 4))
            edit_map(run, has_links);
        else
            toggle_site(run);
        vf_flood_fields loaded = loaded_fields(run);
        assert_shows(run, run->played.flood, &loaded, &shown);
        if (edit % 3 != 0) {
            assert_shows(run, run->buffered, &swapped, &swapped);
            fields_free(&loaded);
            continue;
        }
        if (edit > 0) {
            assert_ok(vf_flood_swap(run->buffered));
            assert_shows(run, run->buffered, &submitted, &swapped);
        }
        assert_ok(vf_flood_submit(run->buffered));
        fields_free(&submitted);
        submitted = loaded;
    }
    fields_free(&submitted);
    fields_free(&swapped);
    fields_free(&shown);
}

static void long_runs_of_edits_match_fresh_floods_at_once_or_after_a_swap(void **state)
{
    (void)state;
    for (size_t round = 0; round < 120; round++) {
        game run = {.seeded = {round}, .kind = (terrain)(round % TERRAIN_COUNT)};
        run.ground = land_random(&run.seeded, run.kind, 50);
        run.played = flood_of(backends[1], &run.ground);
        for (size_t id = 0; id < run.ground.site_count; id++) run.is_active[id] = true;
        const vf_flood_options options = {run.ground.radius, 0, run.ground.reach, true, true};
        assert_ok(vf_flood_create(run.played.map, &options, &run.buffered));
        assert_ok(vf_flood_set_sites(run.buffered, run.ground.sites, run.ground.site_count));

        play(&run, round / TERRAIN_COUNT % 2);
        vf_flood_destroy(run.buffered);
        flooded_free(&run.played);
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
    flooded both = flood_of(backends[0], &hall);
    const uint64_t with_door_open = hash_of_flood(both.flood, &hall);
    assert_ok(vf_map_edit(both.map, &(vf_edit){VF_PLACE_OBSTACLE, .area = {80, 0, 81, 1}}, 1));
    const vf_window changes = vf_flood_changes(both.flood);
    assert_true(changes.x >= 58 && changes.x + changes.width <= 102);
    assert_int_not_equal(hash_of_flood(both.flood, &hall), with_door_open);

    assert_ok(vf_map_edit(both.map, &(vf_edit){.kind = VF_REMOVE_OBSTACLE}, 1));
    assert_int_equal(hash_of_flood(both.flood, &hall), with_door_open);
    flooded_free(&both);
    land_free(&hall);
}

static void a_batch_of_more_edits_than_a_flood_lists_is_followed_too(void **state)
{
    (void)state;
    land field = land_new(30, 30);
    field.radius = 0.75f;
    field.sites[field.site_count++].position = (vf_point){1, 1};
    flooded played = flood_of(backends[1], &field);
    vf_edit pillars[9 * 9];
    for (uint32_t id = 0; id < COUNT_OF(pillars); id++) {
        const vf_window cell = {3 + id % 9 * 3, 3 + id / 9 * 3, 1, 1};
        pillars[id] = (vf_edit){VF_PLACE_OBSTACLE, id, .area = area_of(cell)};
        land_fill(&field, cell, INFINITY);
    }
    assert_ok(vf_map_edit(played.map, pillars, COUNT_OF(pillars)));
    flooded fresh = flood_of(backends[1], &field);
    assert_int_equal(hash_of_flood(played.flood, &field), hash_of_flood(fresh.flood, &field));
    flooded_free(&fresh);
    flooded_free(&played);
    land_free(&field);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_runs_of_edits_match_fresh_floods_at_once_or_after_a_swap),
        cmocka_unit_test(a_door_changes_only_the_rooms_near_it),
        cmocka_unit_test(a_batch_of_more_edits_than_a_flood_lists_is_followed_too),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
