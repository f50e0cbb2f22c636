// Builds the kernels behind a loading screen, and keeps a crowd where a GPU can read it directly.
// With no GPU the same code runs on the CPU.
#include <voroflood/voroflood.h>

#include <stdio.h>

enum {
    SIDE = 1000,
    AGENTS = SIDE * SIDE
};

typedef struct crowd {
    vf_point agents[AGENTS];
    uint32_t regions[AGENTS];
} crowd;

static void draw_loading_screen(void)
{
    static bool is_drawn;
    if (!is_drawn) puts("loading");
    is_drawn = true;
}

static vf_status play(vf_context *context, crowd *people)
{
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            people->agents[row * SIDE + column] = (vf_point){(float)column, (float)row};
    const vf_point camps[] = {{100, 500}, {499, 500}};
    const vf_points agents = {.xy = &people->agents->x, .count = AGENTS};
    const vf_fields out = {.regions = people->regions};
    uint32_t counts[2];

    vf_diagram *diagram = NULL;
    vf_status status = vf_diagram_create(context, NULL, &diagram);
    if (status == VF_OK) status = vf_diagram_set_sites(diagram, (vf_points){&camps->x, 2, 0});
    if (status == VF_OK) status = vf_diagram_count_agents(diagram, agents, &out, counts);
    if (status == VF_OK) printf("the camps hold %u and %u\n", counts[0], counts[1]);
    vf_diagram_destroy(diagram);
    return status;
}

int main(void)
{
    vf_context_options options = vf_context_options_default();
    options.cache_folder = "kernel-cache";
    vf_context *context = NULL;
    vf_status status = vf_context_create(&options, &context);

    vf_request *loading;
    if (status == VF_OK) status = vf_context_submit_prepare(context, VF_LOOKUP_KERNELS, &loading);
    while (status == VF_OK && !vf_request_is_done(loading)) draw_loading_screen();
    if (status == VF_OK) status = vf_request_wait(loading);

    void *people = NULL;
    if (status == VF_OK) status = vf_context_allocate_pinned(context, sizeof(crowd), &people);
    if (status == VF_OK) status = play(context, people);
    if (status != VF_OK) fprintf(stderr, "%s\n", vf_status_text(status));
    vf_context_release_pinned(context, people, sizeof(crowd));
    vf_context_destroy(context);
    return status != VF_OK;
}
