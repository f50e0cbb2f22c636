#include "support/army.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct blob {
    uint8_t *bytes;
    size_t size;
} blob;

static recorder record;
static vf_context *context;

static blob capture_of(const vf_diagram *diagram, const vf_exchange *exchange)
{
    blob made = {NULL, 0};
    assert_ok(vf_diagram_capture(diagram, exchange, NULL, 0, &made.size));
    made.bytes = new_array(made.size, 1);
    assert_ok(vf_diagram_capture(diagram, exchange, made.bytes, made.size, &made.size));
    return made;
}

static vf_capture *opened(blob given)
{
    vf_capture *capture = NULL;
    assert_ok(vf_capture_open(context, given.bytes, given.size, &capture));
    free(given.bytes);
    return capture;
}

static void assert_replays(const vf_captured_frame *frame)
{
    vf_diagram *diagram = NULL;
    assert_ok(vf_diagram_create(context, &frame->options, &diagram));
    assert_ok(vf_diagram_set_units(diagram, frame->sites, &frame->roster));

    const vf_exchange *asked = &frame->exchange;
    const answers given = {asked->answers, asked->query.agents.count * (asked->k ? asked->k : 1)};
    answers again = answers_new(given.count);
    if (asked->k == 0) {
        assert_ok(vf_diagram_locate(diagram, asked->query.agents, &again.fields));
        assert_same_bytes(&given, &again);
    } else {
        assert_ok(vf_diagram_nearest(diagram, &asked->query, asked->k, again.fields.regions, NULL));
        assert_memory_equal(given.fields.regions, again.fields.regions, 4 * given.count);
    }
    answers_free(&again);
    vf_diagram_destroy(diagram);
}

static void a_lookup_replays_from_its_capture(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_CLUSTERED, 300);
    vf_diagram *diagram = diagram_of(context, &world, (vf_warp){12, 64, 3, 7});
    float radii[300];
    for (size_t id = 0; id < COUNT_OF(radii); id++) radii[id] = (float)(id % 7) * 3.3f;
    assert_ok(vf_diagram_set_roster(diagram, &(vf_roster){.radii = {radii, 0}}));
    vf_point *agents = awkward_agents(&world, 1000);
    answers given = answers_of_lookup(diagram, agents, 1000);

    const vf_exchange lookup = {.query.agents = packed(agents, 1000), .answers = given.fields};
    vf_capture *capture = opened(capture_of(diagram, &lookup));
    const vf_captured_frame frame = vf_capture_frame(capture);
    assert_memory_equal(frame.exchange.query.agents.xy, agents, 1000 * sizeof *agents);
    assert_string_equal(frame.backend.name, vf_context_backend(context).name);
    assert_replays(&frame);

    vf_capture_destroy(capture);
    answers_free(&given);
    free(agents);
    vf_diagram_destroy(diagram);
    scene_free(&world);
}

static void each_kind_of_nearby_query_replays(void **state)
{
    (void)state;
    rng seeded = {3};
    scene world = scene_from_layout(LAYOUT_UNIFORM, 200);
    const army all = army_at(world.sites, world.count, 4, &seeded);
    give_reaches(all, 600, &seeded);
    give_sizes(all, 100, &seeded);
    vf_diagram *diagram = diagram_of(context, &world, NO_WARP);
    set_army(diagram, all);

    uint32_t found[3 * 200];
    for (vf_relation relation = VF_UNRELATED; relation <= VF_ENEMIES; relation++) {
        vf_exchange asked = {relation ? vf_query_among_sites(relation) : query_of(all), 3, {0}};
        asked.query.reach = 400;
        asked.query.teams = 7;
        if (relation != VF_FRIENDS)
            asked.query.reaches = (vf_float_column)VF_FLOAT_COLUMN(all.units, reach);
        asked.answers.regions = found;
        assert_ok(vf_diagram_nearest(diagram, &asked.query, 3, found, NULL));

        vf_capture *capture = opened(capture_of(diagram, &asked));
        const vf_captured_frame frame = vf_capture_frame(capture);
        assert_memory_equal(frame.exchange.answers.regions, found, sizeof found);
        assert_null(frame.exchange.answers.distances);
        assert_replays(&frame);
        vf_capture_destroy(capture);
    }
    vf_diagram_destroy(diagram);
    free(all.units);
    scene_free(&world);
}

// Three units, one of them dead, and two agents that each asked for the nearest on team 1.
static blob small_capture(void)
{
    static const unit units[] = {{{10, 20}, .is_alive = true},
                                 {{30, 20}, .team = 1},
                                 {{60, 60}, .team = 1, .is_alive = true}};
    static const vf_point agents[] = {{30, 20}, {-100, 0}};
    vf_diagram *diagram = NULL;
    assert_ok(
        vf_diagram_create(context, &(vf_diagram_options){{0, 0, 80, 70}, {2, 16, 1, 9}}, &diagram));
    set_army(diagram, (army){(unit *)units, 3});
    const float radii[] = {1, 2, 3}, sizes[] = {0.5f, 0, 4}, reaches[] = {47, 200};
    assert_ok(
        vf_diagram_set_roster(diagram, &(vf_roster){.radii = {radii, 0}, .sizes = {sizes, 0}}));

    uint32_t found[2];
    float distances[2];
    vf_exchange asked = {vf_query_from(packed(agents, 2)), 1, {found, distances, NULL}};
    asked.query.teams = 1u << 1;
    asked.query.reach = 55;
    asked.query.reaches.first = reaches;
    assert_ok(vf_diagram_nearest(diagram, &asked.query, 1, found, distances));
    const blob made = capture_of(diagram, &asked);
    vf_diagram_destroy(diagram);
    return made;
}

static blob stored_sample(const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    blob sample = {new_array(1024, 1), 0};
    sample.size = fread(sample.bytes, 1, 1024, file);
    fclose(file);
    return sample;
}

static void the_stored_sample_of_format_1_still_opens(void **state)
{
    (void)state;
    vf_capture *capture = opened(stored_sample(SAMPLE_FOLDER "/format_1.vfcap"));
    const vf_captured_frame frame = vf_capture_frame(capture);
    assert_int_equal(frame.format, 1);
    assert_int_equal(frame.backend.backend, VF_BACKEND_CPU);
    assert_memory_equal(&frame.options, (&(vf_diagram_options){{0, 0, 80, 70}, {2, 16, 1, 9}}),
                        sizeof frame.options);
    assert_memory_equal(frame.sites.xy, ((float[]){10, 20, 30, 20, 60, 60}), 24);
    assert_memory_equal(frame.roster.teams.first, ((uint32_t[]){0, 1, 1}), 12);
    assert_memory_equal(frame.roster.active.first, ((uint32_t[]){1, 0, 1}), 12);
    assert_memory_equal(frame.exchange.answers.regions, ((uint32_t[]){2, VF_NO_REGION}), 8);
    assert_memory_equal(frame.exchange.answers.distances, ((float[]){50, INFINITY}), 8);
    assert_true(!frame.roster.radii.first && !frame.roster.sizes.first &&
                !frame.exchange.query.reaches.first);
    assert_replays(&frame);
    vf_capture_destroy(capture);
}

static void the_stored_sample_of_format_2_still_opens(void **state)
{
    (void)state;
    vf_capture *capture = opened(stored_sample(SAMPLE_FOLDER "/format_2.vfcap"));
    const vf_captured_frame frame = vf_capture_frame(capture);
    assert_int_equal(frame.format, 2);
    assert_memory_equal(frame.roster.radii.first, ((float[]){1, 2, 3}), 12);
    assert_memory_equal(frame.roster.sizes.first, ((float[]){0.5f, 0, 4}), 12);
    assert_memory_equal(frame.exchange.query.reaches.first, ((float[]){47, 200}), 8);
    assert_memory_equal(frame.exchange.answers.distances, ((float[]){46, INFINITY}), 8);
    assert_replays(&frame);
    vf_capture_destroy(capture);
}

static void every_platform_writes_the_stored_sample(void **state)
{
    (void)state;
    const blob sample = stored_sample(SAMPLE_FOLDER "/format_2.vfcap"), made = small_capture();
    assert_int_equal(made.size, sample.size);
    assert_memory_equal(made.bytes, sample.bytes, sample.size);
    free(made.bytes);
    free(sample.bytes);
}

static void assert_refused(blob given, const char *cause)
{
    vf_capture *capture = NULL;
    assert_int_equal(vf_capture_open(context, given.bytes, given.size, &capture),
                     VF_ERROR_ARGUMENT);
    assert_null(capture);
    assert_error_says(&record, cause);
}

static void any_cut_or_flipped_bit_is_refused(void **state)
{
    (void)state;
    const blob whole = small_capture();
    for (size_t size = 0; size < whole.size; size++)
        assert_refused((blob){whole.bytes, size}, size < 8 ? "not a capture" : "cut short");
    assert_refused((blob){whole.bytes, whole.size + 1}, "too long");
    for (size_t bit = 0; bit < 8 * whole.size; bit++) {
        whole.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_refused(whole, "capture");
        whole.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    whole.bytes[8] = 3;
    assert_refused(whole, "format 3");
    free(whole.bytes);
}

static void too_small_an_array_is_left_untouched(void **state)
{
    (void)state;
    vf_diagram *diagram = NULL;
    assert_ok(vf_diagram_create(context, NULL, &diagram));
    uint8_t bytes[100] = {0};
    size_t size = 0;
    assert_int_equal(vf_diagram_capture(diagram, NULL, bytes, sizeof bytes, &size), VF_ERROR_LIMIT);
    assert_error_says(&record, "the capacity is 100");
    assert_memory_equal(bytes, (uint8_t[100]){0}, sizeof bytes);

    const blob empty = capture_of(diagram, NULL);
    assert_int_equal(empty.size, size);
    vf_capture *capture = opened(empty);
    assert_int_equal(vf_capture_frame(capture).sites.count, 0);
    vf_capture_destroy(capture);
    vf_diagram_destroy(diagram);
}

static void a_failed_allocation_leaks_nothing(void **state)
{
    (void)state;
    const blob whole = small_capture();
    const size_t held = record.bytes;
    vf_capture *capture = NULL;
    for (size_t failing = 1; !capture; failing++) {
        assert_int_equal(record.bytes, held);
        record.failing_allocation = record.allocations + failing;
        const vf_status status = vf_capture_open(context, whole.bytes, whole.size, &capture);
        assert_int_equal(status, capture ? VF_OK : VF_ERROR_MEMORY);
    }
    record.failing_allocation = 0;
    vf_capture_destroy(capture);
    assert_int_equal(record.bytes, held);
    free(whole.bytes);
}

static int open_context(void **state)
{
    (void)state;
    vf_context_options setup = watched_by(&record);
    setup.simd = VF_SIMD_PORTABLE; // A capture names its back end.
    setup.threads = 1;
    return (int)vf_context_create(&setup, &context);
}

static int close_context(void **state)
{
    (void)state;
    vf_context_destroy(context);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lookup_replays_from_its_capture),
        cmocka_unit_test(each_kind_of_nearby_query_replays),
        cmocka_unit_test(the_stored_sample_of_format_1_still_opens),
        cmocka_unit_test(the_stored_sample_of_format_2_still_opens),
        cmocka_unit_test(every_platform_writes_the_stored_sample),
        cmocka_unit_test(any_cut_or_flipped_bit_is_refused),
        cmocka_unit_test(too_small_an_array_is_left_untouched),
        cmocka_unit_test(a_failed_allocation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
