// A thief slips between guard towers: by the shortest way that no guard sees, and by the safest.
#include <voroflood/voroflood.h>

#include <stdio.h>

enum {
    TOWER_COUNT = 9,
    NODES_A_FRAME = 4
};

static const vf_point towers[TOWER_COUNT] = {{250, 120}, {230, 380}, {270, 640},
                                             {240, 900}, {520, 60},  {540, 460},
                                             {500, 780}, {780, 260}, {800, 700}};

static vf_status sneak(vf_search *search, float sight)
{
    vf_route_query query = vf_route_query_default();
    query.from = (vf_point){40, 500};
    query.to = (vf_point){960, 500};
    query.clearance = sight;
    vf_route route;
    const vf_status status = vf_search_find(search, &query, &route);
    if (status != VF_OK) return status;

    if (route.outcome == VF_OUTCOME_FOUND)
        printf("guards who see %.0f: unseen in %.0f steps\n", sight, route.length);
    else
        printf("guards who see %.0f: %s\n", sight, vf_outcome_text(route.outcome));
    return VF_OK;
}

// This one is spread over frames, as a long search in a game would be.
static vf_status take_no_chances(vf_search *search)
{
    vf_route_query query = vf_route_query_default();
    query.from = (vf_point){40, 500};
    query.to = (vf_point){960, 500};
    query.kind = VF_ROUTE_SAFEST;
    vf_route route = {.outcome = VF_OUTCOME_SEARCHING};
    vf_status status = vf_search_begin(search, &query);
    while (status == VF_OK && route.outcome == VF_OUTCOME_SEARCHING)
        status = vf_search_continue(search, NODES_A_FRAME, &route);

    if (status == VF_OK) printf("the safest route keeps %.0f from every tower\n", route.clearance);
    return status;
}

int main(void)
{
    vf_context *context = NULL;
    vf_diagram *diagram = NULL;
    vf_graph *graph = NULL;
    vf_roadmap *roadmap = NULL;
    vf_search *search = NULL;

    vf_diagram_options world = vf_diagram_options_default();
    world.bounds = (vf_rect){.min_x = 0, .min_y = 0, .max_x = 1000, .max_y = 1000};
    const vf_points sites = {.xy = &towers->x, .count = TOWER_COUNT};
    vf_status status = vf_context_create(NULL, &context);
    if (status == VF_OK) status = vf_diagram_create(context, &world, &diagram);
    if (status == VF_OK) status = vf_diagram_set_sites(diagram, sites);
    if (status == VF_OK) status = vf_graph_create(diagram, &graph);
    if (status == VF_OK) status = vf_roadmap_create(graph, &roadmap);
    if (status == VF_OK) status = vf_roadmap_create_search(roadmap, &search);

    if (status == VF_OK) status = sneak(search, 100);
    if (status == VF_OK) status = sneak(search, 150);
    if (status == VF_OK) status = take_no_chances(search);

    if (status != VF_OK) fprintf(stderr, "%s\n", vf_last_error());
    vf_search_destroy(search);
    vf_roadmap_destroy(roadmap);
    vf_graph_destroy(graph);
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    return status != VF_OK;
}
