#include "record/match.h"

#include <stdio.h>
#include <string.h>

// A wall with a door parts the map, whose cells are of a decimal size.
#define CELL 1.1f

match match_start(vf_context *context, size_t capacity)
{
    match game = {.context = context};
    if (capacity > 0) match_record(&game, capacity);
    uint8_t walls[MATCH_HEIGHT][MATCH_WIDTH] = {{0}};
    for (int y = 0; y < MATCH_HEIGHT; y++) walls[y][9] = y < 4 || y > 6;
    const vf_map_options ground = {MATCH_WIDTH, MATCH_HEIGHT, {0, 0}, CELL, *walls, NULL};
    const vf_diagram_options world = {{0, 0, MATCH_WIDTH * CELL, MATCH_HEIGHT * CELL},
                                      {0.5f, 4, 2, 7}};
    assert_ok(vf_diagram_create(context, &world, &game.diagram));
    assert_ok(vf_map_create(context, &ground, &game.map));
    assert_ok(vf_map_create_search(game.map, &game.search));
    for (int i = 0; i < 2; i++) {
        vf_flood_options options = vf_flood_options_default();
        options.radius = 0.4f;
        options.is_double_buffered = i == 1;
        assert_ok(vf_flood_create(game.map, &options, &game.floods[i]));
        const vf_flood_site exit = {.position = {20, i ? 2 : 11}};
        assert_ok(vf_flood_set_sites(game.floods[i], &exit, 1));
    }
    assert_ok(vf_flood_submit(game.floods[1]));

    for (int i = 0; i < MATCH_UNITS; i++) {
        const int rank = i / 6, file = i % 6;
        game.units[i] = (soldier){.at = {5 + (float)rank, 3.5f + (float)file},
                                  .goal = {16, 6},
                                  .radius = 0.4f,
                                  .team = (int16_t)(i % 2),
                                  .flood = (int16_t)(i % 3 - 1),
                                  .is_alive = i == 5 ? 0 : (int64_t)1 << 40};
    }
    return game;
}

void match_record(match *game, size_t capacity)
{
    assert_ok(vf_recorder_create(game->context, &(vf_recorder_options){capacity}, &game->recorder));
}

static void change_the_world(match *game)
{
    const uint32_t tick = game->tick;
    const float y = (float)(tick % 9);
    const float costs[] = {1 + (float)(tick % 3), 2, 3, 4};
    const vf_edit edits[] = {{VF_PLACE_OBSTACLE, 70, .area = {13, y, 14.3f, y + 2}},
                             {VF_PLACE_OBSTACLE, 71, .area = {-9, -9, -8, -8}},
                             {VF_SET_GROUND, .cells = {2 + tick % 16, 10, 2, 2}, .costs = costs},
                             {tick % 2 ? VF_REMOVE_LINK : VF_PLACE_LINK, 4,
                              .link = vf_map_link_between((vf_point){2, 2}, (vf_point){18, 1})}};
    assert_ok(vf_map_edit(game->map, edits, COUNT_OF(edits)));

    for (int i = 0; i < 2; i++) {
        uint32_t id = 2;
        const vf_flood_site camp = {{17, 1 + y}, {1, 1}, 2};
        assert_ok(tick % 2 ? vf_flood_remove(game->floods[i], id)
                           : vf_flood_insert(game->floods[i], &camp, &id));
    }
    assert_ok(vf_flood_swap(game->floods[1]));
    assert_ok(vf_flood_submit(game->floods[1]));
}

static void ask_about_units(match *game)
{
    const vf_points units = {&game->units->at.x, MATCH_UNITS, sizeof *game->units};
    const vf_roster roster = {VF_COLUMN(game->units, team), VF_COLUMN(game->units, is_alive),
                              .sizes = VF_FLOAT_COLUMN(game->units, radius)};
    assert_ok(vf_diagram_set_units(game->diagram, units, &roster));

    vf_point probes[MATCH_UNITS];
    float distances[MATCH_UNITS * MATCH_RANKS];
    for (int i = 0; i < MATCH_UNITS; i++)
        probes[i] = (vf_point){(float)i, (float)(game->tick % 13)};
    const vf_points points = {&probes->x, MATCH_UNITS, 0};
    assert_ok(
        vf_diagram_locate(game->diagram, points, &(vf_fields){game->regions, distances, NULL}));

    vf_query query = vf_query_among_sites(VF_ENEMIES);
    query.reach = 1.5f;
    vf_request *request;
    assert_ok(vf_diagram_submit_nearest(game->diagram, &query, MATCH_RANKS, game->enemies,
                                        distances, &request));
    assert_ok(vf_request_wait(request));

    size_t starts[MATCH_UNITS + 1], count;
    uint32_t ids[MATCH_UNITS * MATCH_UNITS];
    vf_site_pair pairs[MATCH_UNITS * MATCH_UNITS];
    assert_ok(vf_map_nearest_in_sight(game->map, game->diagram, &query, 1, ids, NULL));
    query.reach = 0.7f;
    assert_ok(vf_diagram_within(game->diagram, &query, starts, ids, COUNT_OF(ids), &count));
    assert_ok(vf_diagram_pairs_within(game->diagram, &query, pairs, COUNT_OF(pairs), &count));
    assert_ok(vf_flood_locate(game->floods[1], points,
                              &(vf_flood_fields){.directions = game->directions}));
}

static void move_units(match *game)
{
    vf_route_query queries[2] = {vf_route_query_default(), vf_route_query_default()};
    queries[0].from = game->units[0].at;
    queries[1].from = (vf_point){1, 1};
    queries[0].to = game->units[0].goal;
    queries[1].to = (vf_point){19, 1};
    assert_ok(vf_search_find_all(game->search, queries, 2, game->routes));

    soldier *units = game->units;
    const vf_crowd crowd = {.count = MATCH_UNITS,
                            .positions = VF_FLOAT_COLUMN(units, at.x),
                            .velocities = VF_FLOAT_COLUMN(units, velocity.x),
                            .radii = VF_FLOAT_COLUMN(units, radius),
                            .speed = 2,
                            .goals = VF_FLOAT_COLUMN(units, goal.x),
                            .active = VF_COLUMN(units, is_alive),
                            .map = game->map,
                            .floods = game->floods,
                            .flood_count = 2,
                            .flood_ids = VF_COLUMN(units, flood)};
    assert_ok(vf_crowd_step(game->context, &crowd, 0.1 * game->tick, 0.1f));
}

void match_play(match *game, uint32_t frames)
{
    for (uint32_t frame = 0; frame < frames; frame++, game->tick++) {
        change_the_world(game);
        ask_about_units(game);
        move_units(game);
        if (game->recorder) assert_ok(vf_recorder_end_frame(game->recorder, game->tick));
    }
}

void match_end(match *game)
{
    vf_search_destroy(game->search);
    for (int i = 0; i < 2; i++) vf_flood_destroy(game->floods[i]);
    vf_map_destroy(game->map);
    vf_recorder_destroy(game->recorder);
    vf_diagram_destroy(game->diagram);
}

static bool write_to_tape(void *user, const void *bytes, size_t size)
{
    tape *out = user;
    if (out->limit > 0 && out->size + size > out->limit) return false;
    uint8_t *longer = realloc(out->bytes, out->size + size);
    if (!longer) abort();
    memcpy(longer + out->size, bytes, size);
    out->bytes = longer;
    out->size += size;
    return true;
}

vf_writer writer_to(tape *out)
{
    return (vf_writer){write_to_tape, out};
}

tape tape_of(vf_recorder *recorder)
{
    tape out = {0};
    const vf_writer writer = writer_to(&out);
    assert_ok(vf_recorder_write(recorder, &writer, NULL));
    return out;
}

tape tape_from(const char *path)
{
    char piece[4096];
    snprintf(piece, sizeof piece, "%s/%s", TESTS_DIR, path);
    FILE *file = fopen(piece, "rb");
    assert_non_null(file);
    tape out = {0};
    for (size_t size = sizeof piece; size == sizeof piece;) {
        size = fread(piece, 1, sizeof piece, file);
        write_to_tape(&out, piece, size);
    }
    fclose(file);
    return out;
}

vf_recording *recording_of(vf_context *context, tape bytes)
{
    vf_recording *recording;
    assert_ok(vf_recording_create(context, &recording));
    assert_ok(vf_recording_append(recording, bytes.bytes, bytes.size));
    free(bytes.bytes);
    return recording;
}

size_t call_of_kind(const vf_recording *recording, size_t frame, vf_call_kind kind)
{
    for (size_t call = 0; call < vf_recording_frame(recording, frame).call_count; call++)
        if (vf_recording_call(recording, frame, call).kind == kind) return call;
    fail_msg("frame %zu has no call \"%s\"", frame, vf_call_text(kind));
    return 0;
}
