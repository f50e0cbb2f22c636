// Finds where to drop supplies on a crowd, and where to spawn a player out of its way.
#include <voroflood/voroflood.h>

#include <stdio.h>

enum {
    STRAGGLERS = 200,
    CAMPERS = 60,
    CROWD = STRAGGLERS + 2 * CAMPERS,
    CRATES = 2
};

// Stragglers all over the map, and two camps.
static vf_status gather_crowd(vf_context *context, vf_point *crowd)
{
    vf_layout_options layout = vf_layout_options_default();
    layout.layout = VF_LAYOUT_POISSON;
    vf_status status = vf_layout_sites(context, &layout, crowd, STRAGGLERS);

    layout.bounds = (vf_rect){.min_x = 220, .min_y = 620, .max_x = 280, .max_y = 680};
    if (status == VF_OK) status = vf_layout_sites(context, &layout, crowd + STRAGGLERS, CAMPERS);
    layout.bounds = (vf_rect){.min_x = 680, .min_y = 230, .max_x = 820, .max_y = 370};
    if (status == VF_OK)
        status = vf_layout_sites(context, &layout, crowd + CROWD - CAMPERS, CAMPERS);
    return status;
}

static vf_status drop_supplies(const vf_graph *graph)
{
    const float reach = 50;
    vf_disc drops[CRATES];
    size_t found = 0;
    const vf_status status = vf_graph_best_discs(graph, reach, drops, CRATES, &found);
    for (size_t i = 0; i < found; i++)
        printf("a crate at (%.0f, %.0f) reaches %u people\n", drops[i].centre.x, drops[i].centre.y,
               drops[i].count);
    return status;
}

static vf_status spawn_player(vf_graph *graph)
{
    vf_disc gap;
    uint32_t player = VF_NO_REGION; // Takes the next id.
    vf_status status = vf_graph_largest_empty_circle(graph, &gap);
    if (status == VF_OK) status = vf_graph_insert(graph, gap.centre, &player);

    vf_link neighbours[CROWD];
    size_t count = 0;
    if (status == VF_OK) status = vf_graph_neighbours(graph, player, neighbours, CROWD, &count);
    for (size_t i = 0; i < count; i++)
        printf("player %u spawns %.0f from %u\n", player, neighbours[i].length, neighbours[i].to);
    return status;
}

int main(void)
{
    vf_context *context = NULL;
    vf_diagram *diagram = NULL;
    vf_graph *graph = NULL;
    vf_point crowd[CROWD];
    vf_status status = vf_context_create(NULL, &context);
    if (status == VF_OK) status = gather_crowd(context, crowd);
    if (status == VF_OK) status = vf_diagram_create(context, NULL, &diagram);

    const vf_points sites = {.xy = &crowd->x, .count = CROWD};
    if (status == VF_OK) status = vf_diagram_set_sites(diagram, sites);
    if (status == VF_OK) status = vf_graph_create(diagram, &graph);

    if (status == VF_OK) status = drop_supplies(graph);
    if (status == VF_OK) status = spawn_player(graph);
    if (status != VF_OK) fprintf(stderr, "%s\n", vf_last_error());
    vf_graph_destroy(graph);
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    return status != VF_OK;
}
