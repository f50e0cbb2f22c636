// The terrain's part of the test that a device must pass. The answers are the CPU twin's.
#include "base/random.h"
#include "terrain/tile/opencl.h"

#include <string.h>

enum {
    CELLS = 1 << VF_BIN_BITS, // Along a side, so there is one bin.
    WIDTH = 16,
    HEIGHT = 10,
};

typedef struct answer {
    float heights[WIDTH * HEIGHT];
    vf_weights weights[WIDTH * HEIGHT];
} answer;

static vf_status compare(vf_context *context, const vf_terrain *terrain)
{
    float places[WIDTH];
    for (size_t i = 0; i < WIDTH; i++) places[i] = (float)i * 0.37f - 0.2f;
    answer known, given;
    const vf_ground ground = vf_ground_of(terrain);
    vf_sheet sheet = {places, places, WIDTH, HEIGHT, false, known.heights, known.weights};
    vf_probe_on_cpu(context, &ground, &sheet);

    vf_run run;
    sheet.heights = given.heights;
    sheet.weights = given.weights;
    if (!vf_run_begin(context, &run)) return VF_ERROR_DEVICE;
    vf_opencl_probe(&run, terrain, &sheet);
    vf_run_end(&run);
    VF_TRY(run.status);
    if (memcmp((const char *)&known, (const char *)&given, sizeof known) == 0) return VF_OK;
    return VF_FAIL(&context->host, VF_ERROR_DEVICE, "it got the terrain wrong");
}

vf_status vf_terrain_test_known_answers(vf_context *context, vf_device *device)
{
    vf_random random = {1};
    vf_pair cells[VF_PLANE_COUNT * CELLS * CELLS];
    for (size_t i = 0; i < VF_COUNT_OF(cells); i++) {
        cells[i].first = vf_random_share(&random);
        cells[i].second = vf_random_share(&random);
    }
    vf_stroke strokes[] = {{{0, 0}, {1, 3}, 0.1f, 0.3f, 0.2f, 0.1f, false},
                           {{4, 1}, {-4, 2}, 0.05f, 0.2f, 0, 0, true}};
    uint32_t bins[] = {2, 4, 0, 1};

    vf_terrain terrain = {.shape = {CELLS, CELLS, 1, 1, 0, -1, 2, 3, {{0}}},
                          .cells = {{cells, sizeof cells}, VF_COUNT_OF(cells)},
                          .strokes = {{strokes, sizeof strokes}, VF_COUNT_OF(strokes)},
                          .bins = {{bins, sizeof bins}, VF_COUNT_OF(bins)}};
    for (uint32_t i = 0; i < VF_DETAIL_OCTAVES; i++)
        terrain.shape.octaves[i] = (vf_octave){0.3f * (float)(1 << i), {0.1f, 0.7f}, i};

    context->device = device;
    VF_TRY(vf_device_ground_create(context, &terrain.on_device));
    const vf_status status = compare(context, &terrain);
    vf_device_ground_destroy(context, terrain.on_device);
    return status;
}
