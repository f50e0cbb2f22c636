// What a recorder keeps, against what the game itself saw.
#include "base/platform.h"
#include "record/match.h"
#include "support/fixture.h"
#include "support/layouts.h"

#include <stdatomic.h>
#include <string.h>

enum {
    FRAMES = 40,
    SMALL_RING = 60000, ///< Holds about ten of them.
    LARGE_RING = 1 << 20,
    CELLS = MATCH_WIDTH * MATCH_HEIGHT
};

typedef struct truth {
    match game; ///< As the frame ended.
    float costs[CELLS], walks[2][CELLS];
    vf_point waypoints[32];
} truth;

static void read_world(vf_map *map, vf_flood *const *floods, truth *seen)
{
    assert_ok(vf_map_read(map, NULL, seen->costs));
    for (int i = 0; i < 2; i++)
        assert_ok(vf_flood_read(floods[i], NULL, &(vf_flood_fields){.costs = seen->walks[i]}));
}

static truth *play_and_remember(match *game)
{
    truth *history = new_array(FRAMES, sizeof *history);
    for (truth *seen = history; seen < history + FRAMES; seen++) {
        match_play(game, 1);
        seen->game = *game;
        read_world(game->map, game->floods, seen);
        assert_in_range(game->routes[1].count, 2, COUNT_OF(seen->waypoints));
        memcpy(seen->waypoints, game->routes[1].points, game->routes[1].count * sizeof(vf_point));
    }
    return history;
}

static vf_recorded_call call_in(const vf_recording *recording, size_t frame, vf_call_kind kind)
{
    return vf_recording_call(recording, frame, call_of_kind(recording, frame, kind));
}

static void assert_answers_are_kept(const vf_recording *recording, size_t frame, const truth *seen)
{
    const match *game = &seen->game;
    assert_memory_equal(call_in(recording, frame, VF_CALL_LOCATE).exchange.answers.regions,
                        game->regions, sizeof game->regions);
    assert_memory_equal(call_in(recording, frame, VF_CALL_NEAREST).exchange.answers.regions,
                        game->enemies, sizeof game->enemies);
    assert_memory_equal(call_in(recording, frame, VF_CALL_FLOOD_LOCATE).flow.directions,
                        game->directions, sizeof game->directions);

    vf_route_query query;
    const vf_route route = vf_recording_route(
        recording, frame, call_of_kind(recording, frame, VF_CALL_FIND_ROUTES), 1, &query);
    assert_true(query.to.x == 19 && route.cost == game->routes[1].cost);
    assert_int_equal(route.count, game->routes[1].count);
    assert_int_equal(route.links != NULL, game->routes[1].links != NULL);
    assert_memory_equal(route.points, seen->waypoints, route.count * sizeof(vf_point));
}

static void assert_world_is_whole(vf_context *context, vf_recording *recording, size_t frame,
                                  const truth *seen)
{
    const size_t index = call_of_kind(recording, frame, VF_CALL_STEP_CROWD);
    const vf_recorded_call step = vf_recording_call(recording, frame, index);
    vf_recorded_world world;
    assert_ok(vf_recording_seek(recording, frame, index, &world));
    assert_int_equal(world.object_count, 4);
    truth again;
    read_world(world.crowd.map, world.crowd.floods, &again);
    assert_memory_equal(again.costs, seen->costs, sizeof again.costs);
    assert_memory_equal(again.walks, seen->walks, sizeof again.walks);

    vf_point positions[MATCH_UNITS], velocities[MATCH_UNITS];
    world.crowd.positions.first = memcpy(positions, step.crowd.positions.first, sizeof positions);
    world.crowd.velocities.first =
        memcpy(velocities, step.crowd.velocities.first, sizeof velocities);
    assert_ok(vf_crowd_step(context, &world.crowd, step.time, step.step));
    for (size_t i = 0; i < MATCH_UNITS; i++) {
        assert_memory_equal(&positions[i], &seen->game.units[i].at, sizeof(vf_point));
        if (seen->game.units[i].is_alive)
            assert_memory_equal(&positions[i], &step.moved[i], sizeof(vf_point));
    }

    const vf_recorded_call lookup = call_in(recording, frame, VF_CALL_LOCATE);
    const vf_recorded_object *diagram = world.objects;
    while (diagram->id != lookup.object) diagram++;
    uint32_t regions[MATCH_UNITS];
    assert_ok(vf_diagram_locate(diagram->diagram, lookup.exchange.query.agents,
                                &(vf_fields){.regions = regions}));
    assert_memory_equal(regions, seen->game.regions, sizeof regions);
}

static void assert_every_frame_is_true(vf_recording *recording, const truth *history)
{
    const size_t count = vf_recording_frame_count(recording);
    rng seeded = {count};
    for (size_t i = 0; i < count + count / 2; i++) {
        const size_t frame = i < count ? i : rng_below(&seeded, count);
        const vf_recorded_frame found = vf_recording_frame(recording, frame);
        assert_int_equal(found.number, FRAMES - count + frame);
        if (found.number > 0) assert_int_equal(found.call_count, MATCH_CALLS);
        assert_answers_are_kept(recording, frame, &history[found.number]);
        assert_world_is_whole(backends[0], recording, frame, &history[found.number]);
    }
}

static void the_oldest_frame_in_a_ring_is_as_whole_as_the_rest(void **state)
{
    (void)state;
    for (size_t capacity = SMALL_RING / 3; capacity <= SMALL_RING; capacity += SMALL_RING / 6 + 4) {
        match game = match_start(backends[1], capacity);
        truth *history = play_and_remember(&game);
        const tape kept = tape_of(game.recorder);
        assert_in_range(kept.size, capacity / 4, capacity + 16);
        vf_recording *recording = recording_of(backends[0], kept);
        assert_in_range(vf_recording_frame_count(recording), 1, FRAMES / 2);
        assert_every_frame_is_true(recording, history);
        vf_recording_destroy(recording);
        match_end(&game);
        free(history);
    }
}

static void a_stream_keeps_the_frames_that_the_ring_has_dropped(void **state)
{
    (void)state;
    match game = match_start(backends[0], 0);
    truth *history = play_and_remember(&game);
    match_end(&game);

    game = match_start(backends[1], 0);
    match_play(&game, 3);
    match_record(&game, SMALL_RING);
    tape stream = {0};
    const vf_writer writer = writer_to(&stream);
    for (uint64_t cursor = 0; game.tick < FRAMES;) {
        match_play(&game, 1);
        assert_ok(vf_recorder_write(game.recorder, &writer, &cursor));
    }
    vf_recording *recording = recording_of(backends[0], stream);
    assert_int_equal(vf_recording_frame_count(recording), FRAMES - 3);
    assert_every_frame_is_true(recording, history);
    vf_recording_destroy(recording);
    match_end(&game);
    free(history);
}

// The batch is large enough for the lookup's own loop to copy it, and its size is odd.
static void each_back_end_is_named_and_keeps_a_large_lookup(void **state)
{
    (void)state;
    enum {
        AGENTS = 20011
    };
    vf_point *points = new_array(2 * (size_t)AGENTS, sizeof *points);
    const vf_fields out = {new_array(AGENTS, 4), new_array(AGENTS, 4), NULL};
    layout_fill(LAYOUT_UNIFORM, 1, points, 2 * (size_t)AGENTS);
    for (size_t i = 0; i < BACKEND_COUNT; i++) {
        vf_recorder *ring;
        vf_diagram *diagram;
        uint32_t counts[50];
        assert_ok(vf_recorder_create(backends[i], &(vf_recorder_options){LARGE_RING}, &ring));
        assert_ok(vf_diagram_create(backends[i], NULL, &diagram));
        assert_ok(vf_diagram_set_sites(diagram, (vf_points){&points->x, COUNT_OF(counts), 0}));
        assert_ok(
            vf_diagram_count_agents(diagram, (vf_points){&points->x, AGENTS, 16}, &out, counts));
        assert_ok(vf_recorder_end_frame(ring, 7));

        vf_recording *recording = recording_of(backends[0], tape_of(ring));
        const vf_recorded_call call = vf_recording_call(recording, 0, 1);
        const vf_backend_info backend = vf_context_backend(backends[i]);
        assert_int_equal(call.backend, backend.backend);
        assert_string_equal(vf_recording_frame(recording, 0).backend.name, backend.name);
        assert_true(call.seconds > 0 && call.count == AGENTS);
        for (size_t agent = 0; agent < AGENTS; agent++)
            assert_memory_equal(call.exchange.query.agents.xy + 2 * agent, &points[2 * agent], 8);
        assert_memory_equal(call.exchange.answers.regions, out.regions, sizeof(float[AGENTS]));
        assert_memory_equal(call.exchange.answers.distances, out.distances, sizeof(float[AGENTS]));
        vf_recording_destroy(recording);
        vf_diagram_destroy(diagram);
        vf_recorder_destroy(ring);
    }
    free(out.distances);
    free(out.regions);
    free(points);
}

// Lookups and floods copy whole cache lines, wherever the record starts and however many agents
// there are.
static void every_agent_of_a_batch_is_kept(void **state)
{
    (void)state;
    enum {
        MOST = 17000
    };
    vf_point *points = new_array(3 * (size_t)MOST, sizeof *points),
             *ways = new_array(MOST, sizeof *ways);
    uint32_t *regions = new_array(MOST, sizeof *regions);
    rng seeded = {3};
    for (size_t i = 0; i < 3 * (size_t)MOST; i++)
        points[i] = rng_point(&seeded, (vf_rect){0, 0, 22, 13});
    match game = match_start(backends[1], 0);
    match_play(&game, 1);
    match_record(&game, LARGE_RING);
    for (size_t round = 0; round < 24; round++) {
        const size_t count = round < 2   ? MOST
                             : round % 3 ? 1 + rng_below(&seeded, 900)
                                         : 8193 + rng_below(&seeded, 40);
        const size_t step = 1 + round / 2 % 3;
        const vf_points agents = {&points->x, count, step * sizeof *points};
        assert_ok(round % 2
                      ? vf_flood_locate(game.floods[0], agents,
                                        &(vf_flood_fields){regions, .directions = ways})
                      : vf_diagram_locate(game.diagram, agents, &(vf_fields){.regions = regions}));
        assert_ok(vf_recorder_end_frame(game.recorder, round));
        vf_recording *recording = recording_of(backends[0], tape_of(game.recorder));
        const vf_recorded_call call =
            vf_recording_call(recording, vf_recording_frame_count(recording) - 1, 0);
        for (size_t i = 0; i < count; i++)
            assert_true(call.exchange.query.agents.xy[2 * i] == points[i * step].x &&
                        call.exchange.query.agents.xy[2 * i + 1] == points[i * step].y);
        assert_memory_equal(round % 2 ? call.flow.regions : call.exchange.answers.regions, regions,
                            count * sizeof *regions);
        if (round % 2) assert_memory_equal(call.flow.directions, ways, count * sizeof *ways);
        vf_recording_destroy(recording);
    }
    match_end(&game);
    free(regions);
    free(ways);
    free(points);
}

static void sites_that_stay_and_plain_ground_take_little_room(void **state)
{
    (void)state;
    enum {
        SITES = 500,
        WIDTH = 70,
        HEIGHT = 50
    };
    static vf_point history[FRAMES][SITES];
    static uint8_t walls[WIDTH * HEIGHT];
    static float costs[2][WIDTH * HEIGHT];
    bool alive[SITES];
    rng seeded = {8};
    for (size_t i = 0; i < COUNT_OF(walls); i++) walls[i] = rng_below(&seeded, 3) == 0;
    for (size_t i = 0; i < SITES; i++) alive[i] = i > 0;
    vf_map *map;
    vf_diagram *diagram;
    vf_recorder *ring;
    assert_ok(
        vf_map_create(backends[1], &(vf_map_options){WIDTH, HEIGHT, .cell_size = 1, walls}, &map));
    assert_ok(vf_map_read(map, NULL, costs[0]));
    assert_ok(vf_map_edit(map, &(vf_edit){VF_PLACE_OBSTACLE, 1, .area = {20, 5, 69, 30}}, 1));
    assert_ok(vf_diagram_create(backends[1], NULL, &diagram));
    assert_ok(vf_recorder_create(backends[1], &(vf_recorder_options){SMALL_RING}, &ring));
    assert_ok(vf_map_edit(map, &(vf_edit){VF_REMOVE_OBSTACLE, .id = 1}, 1));
    layout_fill(LAYOUT_UNIFORM, 2, history[0], SITES);
    for (size_t frame = 0; frame < FRAMES; frame++) {
        if (frame > 0) memcpy(history[frame], history[frame - 1], sizeof history[0]);
        history[frame][1 + rng_below(&seeded, SITES - 1)].x += 1;
        alive[0] = frame % 2;
        assert_ok(vf_diagram_set_units(diagram, (vf_points){&history[frame]->x, SITES, 0},
                                       &(vf_roster){.active = {alive, 1, 0}}));
        assert_ok(vf_recorder_end_frame(ring, frame));
    }
    vf_recording *recording = recording_of(backends[0], tape_of(ring));
    assert_int_equal(vf_recording_frame_count(recording), FRAMES);
    for (size_t frame = FRAMES; frame-- > 0;) {
        vf_recorded_world world;
        assert_ok(vf_recording_seek(recording, frame,
                                    vf_recording_frame(recording, frame).call_count, &world));
        assert_memory_equal(world.objects[1].sites.xy, history[frame], sizeof history[0]);
        assert_ok(vf_map_read(world.objects[0].map, NULL, costs[1]));
        assert_memory_equal(costs[0], costs[1], sizeof costs[0]);
    }
    vf_recording_destroy(recording);
    vf_recorder_destroy(ring);
    vf_diagram_destroy(diagram);
    vf_map_destroy(map);
}

static bool discard(void *user, const void *bytes, size_t size)
{
    (void)bytes;
    *(size_t *)user += size;
    return true;
}

static size_t allocations_in_a_match(size_t capacity)
{
    recorder record = {0};
    vf_context_options options = watched_by(&record);
    options.threads = 1;
    vf_context *context;
    assert_ok(vf_context_create(&options, &context));
    match game = match_start(context, capacity);
    const size_t before = record.allocations;
    size_t written = 0;
    for (uint64_t cursor = 0; game.tick < FRAMES;) {
        match_play(&game, 1);
        if (capacity > 0)
            assert_ok(vf_recorder_write(game.recorder, &(vf_writer){discard, &written}, &cursor));
    }
    assert_true(written >= 2 * capacity);
    const size_t count = record.allocations - before;
    match_end(&game);
    vf_context_destroy(context);
    assert_int_equal(record.bytes, 0);
    return count;
}

static void recording_and_writing_allocate_nothing(void **state)
{
    (void)state;
    assert_int_equal(allocations_in_a_match(SMALL_RING), allocations_in_a_match(0));
}

static void names_hold_from_their_frame_on_and_outlive_it(void **state)
{
    (void)state;
    match game = match_start(backends[0], SMALL_RING);
    assert_ok(vf_recorder_set_name(game.recorder, VF_NAME_TEAM, 1, "Blue"));
    assert_ok(vf_recorder_set_name(game.recorder, VF_NAME_AGENT, 9, "Gone"));
    assert_ok(vf_recorder_set_name(game.recorder, VF_NAME_AGENT, 3, "Александр Ярославич Невский"));
    match_play(&game, FRAMES);
    assert_ok(vf_recorder_set_name(game.recorder, VF_NAME_AGENT, 9, ""));
    assert_ok(vf_recorder_set_name(game.recorder, VF_NAME_TEAM, 1, "Red"));
    match_play(&game, 1);

    vf_recording *recording = recording_of(backends[0], tape_of(game.recorder));
    vf_recorded_world world;
    assert_ok(vf_recording_seek(recording, vf_recording_frame_count(recording) - 1, 0, &world));
    assert_int_equal(world.name_count, 2);
    assert_string_equal(world.names[1].text, "Red");
    assert_ok(vf_recording_seek(recording, 0, 0, &world));
    assert_int_equal(world.name_count, 3);
    assert_string_equal(world.names[0].text, "Александр Ярославич ");
    assert_true(world.names[2].kind == VF_NAME_TEAM && world.names[2].id == 1);
    assert_string_equal(world.names[2].text, "Blue");
    vf_recording_destroy(recording);
    match_end(&game);
}

static void mistakes_are_named_and_recording_goes_on(void **state)
{
    (void)state;
    recorder record = {0};
    const vf_context_options options = watched_by(&record);
    vf_context *context;
    vf_recorder *second;
    assert_ok(vf_context_create(&options, &context));
    assert_int_equal(vf_recorder_create(context, &(vf_recorder_options){100}, &second),
                     VF_ERROR_ARGUMENT);
    assert_error_says(&record, "the capacity is 100");
    match game = match_start(context, SMALL_RING);
    assert_int_equal(vf_recorder_create(context, NULL, &second), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "has a recorder");
    match_play(&game, 2);
    assert_int_equal(vf_recorder_end_frame(game.recorder, 1), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "frame 1 cannot follow frame 1");

    tape stream = {.limit = 100};
    const vf_writer writer = writer_to(&stream);
    uint64_t cursor = 0;
    assert_int_equal(vf_recorder_write(game.recorder, &writer, &cursor), VF_ERROR_LIMIT);
    assert_error_says(&record, "would not take");
    stream.size = stream.limit = 0;
    assert_ok(vf_recorder_write(game.recorder, &writer, &cursor));

    vf_point *many = new_array(SMALL_RING, sizeof *many);
    assert_ok(
        vf_diagram_locate(game.diagram, (vf_points){&many->x, SMALL_RING, 0}, &(vf_fields){0}));
    free(many);
    assert_int_equal(vf_recorder_end_frame(game.recorder, game.tick), VF_ERROR_LIMIT);
    assert_error_says(&record, "frame 2 is left out");

    assert_int_not_equal(vf_diagram_set_sites(game.diagram, (vf_points){NULL, 1, 0}), VF_OK);
    game.tick = 4;
    match_play(&game, 1);
    assert_ok(vf_recorder_write(game.recorder, &writer, &cursor));
    assert_int_equal(record.warnings, 0);
    match_play(&game, FRAMES);
    assert_ok(vf_recorder_write(game.recorder, &writer, &cursor));
    assert_int_equal(record.warnings, 1);

    vf_recording *recording = recording_of(context, stream);
    vf_recorded_world world;
    assert_int_equal(vf_recording_frame(recording, 2).number, 4);
    assert_int_equal(vf_recording_frame(recording, 2).call_count, MATCH_CALLS);
    assert_in_range(vf_recording_frame(recording, 3).number, 20, 4 + FRAMES);
    for (size_t frame = 0; frame < vf_recording_frame_count(recording); frame++)
        assert_ok(vf_recording_seek(recording, frame, MATCH_CALLS, &world));
    vf_recording_destroy(recording);
    match_end(&game);
    vf_context_destroy(context);
    assert_int_equal(record.bytes, 0);
}

static void the_librarys_own_calls_and_a_destroyed_map_are_left_out(void **state)
{
    (void)state;
    vf_recorder *ring;
    vf_terrain *terrain;
    vf_map *map;
    assert_ok(vf_recorder_create(backends[1], &(vf_recorder_options){LARGE_RING}, &ring));
    vf_terrain_options options = vf_terrain_options_default();
    options.plan_size = 32;
    options.region_size = 2500;
    options.town_count = 3;
    assert_ok(vf_terrain_create(backends[1], &options, &terrain));
    assert_ok(vf_map_create(backends[1], &(vf_map_options){3, 3, .cell_size = 1}, &map));
    assert_ok(vf_recorder_end_frame(ring, 0));
    vf_map_destroy(map);
    assert_ok(vf_recorder_end_frame(ring, 1));

    vf_recording *recording = recording_of(backends[1], tape_of(ring));
    for (size_t frame = 0; frame < 2; frame++) {
        vf_recorded_world world;
        assert_int_equal(vf_recording_frame(recording, frame).call_count, 0);
        assert_ok(vf_recording_seek(recording, frame, 0, &world));
        assert_int_equal(world.object_count, 1 - frame);
    }
    vf_recording_destroy(recording);
    vf_terrain_destroy(terrain);
    vf_recorder_destroy(ring);
}

enum {
    PLAYERS = 3,
    ROUNDS = 300,
    PROBES = 400
};

typedef struct player {
    vf_thread thread;
    vf_context *context;
    atomic_uint *finished;
    bool has_failed;
} player;

// The site that is nearest to the probes is the one whose id is their y.
static void set_and_locate(void *data)
{
    player *self = data;
    vf_diagram *diagram;
    self->has_failed = vf_diagram_create(self->context, NULL, &diagram) != VF_OK;
    for (uint32_t round = 0; round < ROUNDS && !self->has_failed; round++) {
        vf_point sites[5] = {{0, 0}}, probes[PROBES];
        uint32_t regions[PROBES];
        const vf_point place = {100, (float)(round % COUNT_OF(sites))};
        sites[round % COUNT_OF(sites)] = place;
        for (size_t i = 0; i < PROBES; i++) probes[i] = place;
        vf_request *request = NULL;
        self->has_failed =
            vf_diagram_set_sites(diagram, (vf_points){&sites->x, COUNT_OF(sites), 0}) ||
            vf_diagram_submit_locate(diagram, (vf_points){&probes->x, PROBES, 0},
                                     &(vf_fields){.regions = regions}, &request) ||
            vf_request_wait(request);
    }
    vf_diagram_destroy(diagram);
    atomic_fetch_add(self->finished, 1);
}

static void threads_record_while_another_ends_frames_and_writes(void **state)
{
    (void)state;
    vf_context *context;
    vf_recorder *ring;
    assert_ok(vf_context_create(&(vf_context_options){VF_BACKEND_CPU, .threads = 2}, &context));
    assert_ok(vf_recorder_create(context, &(vf_recorder_options){2 * (size_t)LARGE_RING}, &ring));
    atomic_uint finished = 0;
    player players[PLAYERS];
    for (player *each = players; each < players + PLAYERS; each++) {
        *each = (player){{.main = set_and_locate, .data = each}, context, &finished, false};
        assert_true(vf_thread_start(&each->thread));
    }
    tape stream = {0};
    const vf_writer writer = writer_to(&stream);
    bool is_over = false;
    for (uint64_t tick = 0, cursor = 0; !is_over; tick++) {
        is_over = atomic_load(&finished) == PLAYERS;
        vf_recorder_end_frame(ring, tick); // A long wait for a core makes a frame too large.
        assert_ok(vf_recorder_write(ring, &writer, &cursor));
        for (const double start = vf_nanoseconds(); vf_nanoseconds() < start + 2e5;)
            vf_thread_yield();
    }
    for (player *each = players; each < players + PLAYERS; each++) {
        vf_thread_join(&each->thread);
        assert_false(each->has_failed);
    }

    vf_recording *recording = recording_of(context, stream);
    size_t lookups = 0;
    for (size_t frame = 0; frame < vf_recording_frame_count(recording); frame++) {
        for (size_t i = 0; i < vf_recording_frame(recording, frame).call_count; i++) {
            const vf_recorded_call call = vf_recording_call(recording, frame, i);
            if (call.kind != VF_CALL_LOCATE) continue;
            vf_recorded_world world;
            assert_ok(vf_recording_seek(recording, frame, i, &world));
            while (world.objects->id != call.object) world.objects++;
            const size_t region = (size_t)call.exchange.query.agents.xy[2 * PROBES - 1];
            assert_int_equal(call.exchange.answers.regions[PROBES - 1], region);
            assert_true(world.objects->sites.xy[2 * region] == 100);
            lookups++;
        }
    }
    assert_in_range(lookups, 1, PLAYERS * ROUNDS);
    vf_recording_destroy(recording);
    vf_recorder_destroy(ring);
    vf_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_oldest_frame_in_a_ring_is_as_whole_as_the_rest),
        cmocka_unit_test(a_stream_keeps_the_frames_that_the_ring_has_dropped),
        cmocka_unit_test(each_back_end_is_named_and_keeps_a_large_lookup),
        cmocka_unit_test(every_agent_of_a_batch_is_kept),
        cmocka_unit_test(sites_that_stay_and_plain_ground_take_little_room),
        cmocka_unit_test(recording_and_writing_allocate_nothing),
        cmocka_unit_test(names_hold_from_their_frame_on_and_outlive_it),
        cmocka_unit_test(mistakes_are_named_and_recording_goes_on),
        cmocka_unit_test(the_librarys_own_calls_and_a_destroyed_map_are_left_out),
        cmocka_unit_test(threads_record_while_another_ends_frames_and_writes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
