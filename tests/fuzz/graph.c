// The triangulation and its edits, against the validator. The first byte picks the scale, the
// second says how many sites the graph is built from, and each four after that are a site or an
// edit.
#include "fuzz/fuzz.h"

#include "graph/validator.h"

#include <math.h>
#include <string.h>

enum {
    MAX_IDS = 32,
    MAX_STEPS = 64,
    REMOVALS_FROM = 192
};

typedef struct step {
    uint8_t id; ///< Modulo MAX_IDS. A large one removes the site.
    uint8_t x, y;
    uint8_t nudges; ///< Four bits an axis.
} step;

static const vf_point nowhere = {NAN, NAN};

// Random floats would never tie. These lie on a small lattice or a few floats beside it, so they
// repeat, line up and share circles, exactly or nearly.
static float coordinate(uint8_t place, unsigned nudge, float spacing)
{
    float value = (float)((place & 15) - 8) * spacing;
    if (place & 128) value += spacing * (float)(place >> 4 & 7) / 7;
    if (value == 0 || nudge < 8) return value;
    for (unsigned i = 0; i <= (nudge & 3); i++)
        value = nextafterf(value, nudge & 4 ? INFINITY : -INFINITY);
    return value;
}

static vf_point point_of(step given, float spacing)
{
    return (vf_point){coordinate(given.x, given.nudges & 15, spacing),
                      coordinate(given.y, given.nudges >> 4, spacing)};
}

static void edit(vf_graph *graph, scene *world, uint32_t id, vf_point point)
{
    const bool is_there = is_active(world, id);
    if (isnan(point.x)) {
        require(vf_graph_remove(graph, id) == (is_there ? VF_OK : VF_ERROR_ARGUMENT));
    } else {
        assert_ok(is_there ? vf_graph_move(graph, id, point) : vf_graph_insert(graph, point, &id));
        if (id >= world->count) world->count = id + 1;
    }
    world->sites[id] = point;
}

static void require_valid(const vf_graph *graph, const scene *world)
{
    assert_valid_graph(fuzz_context(), graph, world);
    vf_diagram *const diagram =
        diagram_of(fuzz_context(), &(scene){.bounds = world->bounds}, NO_WARP);
    vf_graph *fresh;
    assert_ok(vf_diagram_set_sites_from_graph(diagram, graph));
    assert_ok(vf_graph_create(diagram, &fresh));
    require(graph_hash(fresh) == graph_hash(graph));
    vf_graph_destroy(fresh);
    vf_diagram_destroy(diagram);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const float spacings[] = {1, 0.1f, 0x1p-36f, 0x1p46f};
    if (size < 2 || size > 2 + MAX_STEPS * sizeof(step)) return -1;
    setenv("CMOCKA_TEST_ABORT", "1", false); // Or the validator would exit without a word.
    const float spacing = spacings[bytes[0] & 3], edge = spacing * (float)(1 + (bytes[0] >> 4));
    step steps[MAX_STEPS];
    const size_t count = (size - 2) / sizeof(step);
    memcpy(steps, bytes + 2, count * sizeof(step));

    vf_point sites[MAX_IDS];
    scene world = {.name = "fuzzed", .sites = sites, .bounds = {-edge, -edge, edge, edge}};
    const size_t built = bytes[1] % MAX_IDS;
    world.count = built < count ? built : count;
    for (size_t id = 0; id < MAX_IDS; id++)
        sites[id] = id < world.count ? point_of(steps[id], spacing) : nowhere;

    vf_graph *const graph = graph_of(fuzz_context(), &world);
    for (size_t i = world.count; i < count; i++)
        edit(graph, &world, steps[i].id % MAX_IDS,
             steps[i].id < REMOVALS_FROM ? point_of(steps[i], spacing) : nowhere);
    require_valid(graph, &world);
    vf_graph_destroy(graph);
    return 0;
}
