#include "backend/faults.h"

#include <dlfcn.h>
#include <string.h>

const vf_warp bends = {.amplitude = 30, .wavelength = 300, .octaves = 2, .seed = 1};
loader_faults *faults;
recorder record;
scene world;
vf_context *cpu;

static vf_point *agents;
static answers expected[QUERY_COUNT];

vf_status ask(vf_diagram *diagram, query asked, const answers *to)
{
    if (asked == LOOKUP) return vf_diagram_locate(diagram, packed(agents, AGENTS), &to->fields);
    if (asked == NEAREST) {
        const vf_query nearby = vf_query_from(packed(agents, AGENTS / 2));
        memset(to->fields.borders, 0, AGENTS * sizeof(float));
        return vf_diagram_nearest(diagram, &nearby, 2, to->fields.regions, to->fields.distances);
    }
    vf_raster_options raster = raster_of(150, AGENTS / 150);
    raster.method = asked == JUMP_FLOOD ? VF_METHOD_JUMP_FLOOD : VF_METHOD_EXACT;
    return vf_diagram_rasterize(diagram, &raster, &to->fields);
}

void assert_answers_as_the_cpu_does(vf_diagram *diagram, query asked)
{
    answers given = answers_new(AGENTS);
    assert_ok(ask(diagram, asked, &given));
    assert_same_bytes(&given, &expected[asked]);
    answers_free(&given);
}

void assert_works(vf_context *context)
{
    vf_diagram *diagram = diagram_of(context, &world, bends);
    for (query asked = 0; asked < QUERY_COUNT; asked++)
        assert_answers_as_the_cpu_does(diagram, asked);
    vf_diagram_destroy(diagram);
}

int set_up_group(void **state)
{
    (void)state;
    faults = dlsym(dlopen(FAULTY_LOADER, RTLD_NOW | RTLD_LOCAL), FAULTS_SYMBOL);
    world = scene_from_layout(LAYOUT_CLUSTERED, 200);
    agents = awkward_agents(&world, AGENTS);
    assert_ok(vf_context_create(&(vf_context_options){.backend = VF_BACKEND_CPU}, &cpu));
    vf_diagram *diagram = diagram_of(cpu, &world, bends);
    for (query asked = 0; asked < QUERY_COUNT; asked++) {
        expected[asked] = answers_new(AGENTS);
        assert_ok(ask(diagram, asked, &expected[asked]));
    }
    vf_diagram_destroy(diagram);
    return faults == NULL;
}

int tear_down_group(void **state)
{
    (void)state;
    for (query asked = 0; asked < QUERY_COUNT; asked++) answers_free(&expected[asked]);
    vf_context_destroy(cpu);
    free(agents);
    scene_free(&world);
    return 0;
}

vf_context_options options_with(const loader_faults *planned, vf_backend backend)
{
    memcpy(faults, planned, sizeof *faults);
    record = (recorder){0};
    vf_context_options options = watched_by(&record);
    options.backend = backend;
    options.opencl_loader = FAULTY_LOADER;
    options.threads = options.gpu_latency = 1; // So that small calls gain by a GPU.
    return options;
}

// A crowd is not cut into chunks, so its test needs larger buffers than some of these devices have.
// No fault is planned with radii, so their kernels are not worth the time.
vf_context *prepared_context(vf_context_options options)
{
    vf_context *context;
    if (vf_context_create(&options, &context) != VF_OK ||
        vf_context_prepare(context, VF_CROWD_KERNELS - 1) != VF_OK)
        fail_msg("%s", record.message);
    return context;
}

void destroy_without_leaks(vf_context *context)
{
    vf_context_destroy(context);
    assert_int_equal(faults->live_objects, 0);
    assert_int_equal(record.bytes, 0);
}

void assert_runs_on(const vf_context *context, vf_backend backend, const char *because)
{
    const vf_backend_info info = vf_context_backend(context);
    if (!strstr(info.reason, because)) fail_msg("\"%s\" lacks \"%s\"", info.reason, because);
    assert_int_equal(info.backend, backend);
}
