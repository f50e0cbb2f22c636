#include <voroflood/voroflood.h>

#include <stdio.h>

typedef struct unit {
    float x, y;
    int health;
} unit;

int main(void)
{
    const unit towers[] = {{200, 300, 900}, {800, 250, 900}, {500, 850, 900}};
    const unit soldiers[] = {{120, 90, 10}, {640, 700, 10}, {790, 400, 7}, {480, 280, 3}};
    uint32_t owners[4];

    vf_context *context = NULL;
    vf_diagram *diagram = NULL;
    vf_diagram_options world = vf_diagram_options_default();
    world.bounds = (vf_rect){.min_x = 0, .min_y = 0, .max_x = 1000, .max_y = 1000};
    world.warp.amplitude = 12; // Borders that wander like a river's.
    vf_status status = vf_context_create(NULL, &context);
    if (status == VF_OK) status = vf_diagram_create(context, &world, &diagram);

    // Each frame. The points are read in place from the game's own structs.
    const vf_points sites = {.xy = &towers->x, .count = 3, .stride = sizeof *towers};
    const vf_points agents = {.xy = &soldiers->x, .count = 4, .stride = sizeof *soldiers};
    const vf_fields out = {.regions = owners};
    if (status == VF_OK) status = vf_diagram_set_sites(diagram, sites);
    if (status == VF_OK) status = vf_diagram_locate(diagram, agents, &out);

    for (size_t i = 0; status == VF_OK && i < agents.count; i++)
        printf("soldier %zu is on tower %u's ground\n", i, owners[i]);
    if (status != VF_OK) fprintf(stderr, "%s\n", vf_last_error());
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    return status != VF_OK;
}
