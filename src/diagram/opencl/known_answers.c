// The test that a device must pass before it is trusted. The answers are the CPU twins'.
#include "base/random.h"
#include "diagram/opencl/opencl.h"

#include <string.h>

enum {
    SITE_COUNT = 160, // More than one group sorts.
    WIDTH = 24,
    HEIGHT = 20,
    POINT_COUNT = WIDTH * HEIGHT,
};

typedef enum question {
    LOOKUP,
    EXACT_RASTER,
    JUMP_FLOOD,
    NEAREST_ENEMIES,
    QUESTION_COUNT
} question;

typedef struct answer {
    uint32_t regions[POINT_COUNT];
    float distances[POINT_COUNT], borders[POINT_COUNT];
} answer;

typedef struct exam {
    vf_point sites[SITE_COUNT], agents[POINT_COUNT];
    uint8_t teams[SITE_COUNT];
    answer known, given;
} exam;

// Whole numbers make true ties and repeats, and the floats beside them make near-ties.
static void scatter(vf_random *random, vf_point *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const float x = vf_random_share(random) * WIDTH;
        const float y = vf_random_share(random) * HEIGHT;
        if (i % 4 == 0)
            points[i] = (vf_point){x, y};
        else if (i % 4 == 3)
            points[i] = (vf_point){points[i - 1].x * (1 + 0x1p-23f), points[i - 1].y};
        else
            points[i] = (vf_point){floorf(x), floorf(y)};
    }
    points[count - 1] = (vf_point){VF_MAX_COORDINATE, VF_MIN_COORDINATE};
}

static vf_status ask(vf_diagram *diagram, const exam *paper, question asked, answer *to)
{
    const vf_fields out = {to->regions, to->distances, to->borders};
    if (asked == LOOKUP)
        return vf_diagram_locate(diagram, (vf_points){&paper->agents->x, POINT_COUNT, 0}, &out);
    if (asked == NEAREST_ENEMIES) {
        vf_query query = vf_query_among_sites(VF_ENEMIES);
        query.reach = 2;
        return vf_diagram_nearest(diagram, &query, POINT_COUNT / SITE_COUNT, to->regions,
                                  to->distances);
    }

    vf_raster_options raster = vf_raster_options_default();
    raster.width = WIDTH;
    raster.height = HEIGHT;
    raster.method = asked == JUMP_FLOOD ? VF_METHOD_JUMP_FLOOD : VF_METHOD_EXACT;
    return vf_diagram_rasterize(diagram, &raster, &out);
}

static vf_status compare(vf_context *context, vf_device *device, vf_diagram *diagram, exam *paper)
{
    static const char *const names[QUESTION_COUNT] = {"lookups", "exact raster", "jump flood",
                                                      "nearest enemies"};
    VF_TRY(vf_diagram_set_units(diagram, (vf_points){&paper->sites->x, SITE_COUNT, 0},
                                &(vf_roster){.teams = {paper->teams, 1, 0}}));
    for (question asked = 0; asked < QUESTION_COUNT; asked++) {
        context->device = NULL;
        const vf_status status = ask(diagram, paper, asked, &paper->known);
        context->device = device;
        VF_TRY(status);
        VF_TRY(ask(diagram, paper, asked, &paper->given));
        if (memcmp((const char *)&paper->known, (const char *)&paper->given, sizeof(answer)) != 0)
            return VF_FAIL(&context->host, VF_ERROR_DEVICE, "it got the %s wrong", names[asked]);
    }
    return VF_OK;
}

vf_status vf_opencl_test_known_answers(vf_context *context, vf_device *device)
{
    exam *paper = vf_allocate(&context->host, sizeof *paper);
    if (!paper) return VF_ERROR_MEMORY;
    vf_random random = {1};
    scatter(&random, paper->sites, SITE_COUNT);
    scatter(&random, paper->agents, POINT_COUNT);
    paper->agents[0].x = NAN;
    for (size_t id = 0; id < SITE_COUNT; id++) paper->teams[id] = (uint8_t)(id % 3);

    vf_status status = VF_OK;
    for (int amplitude = 0; amplitude <= 1 && status == VF_OK; amplitude++) {
        const vf_diagram_options world = {{0, 0, WIDTH, HEIGHT}, {(float)amplitude, 7, 2, 1}};
        vf_diagram *diagram;
        status = vf_diagram_create(context, &world, &diagram);
        if (status == VF_OK) status = compare(context, device, diagram, paper);
        vf_diagram_destroy(diagram);
    }
    vf_release(&context->host, paper, sizeof *paper);
    return status;
}
