// Grows ragged provinces around some towns, and finds which of them share a border.
#include <voroflood/voroflood.h>

#include <stdio.h>

enum {
    SIDE = 256,
    TOWN_COUNT = 4
};

static const vf_point towns[TOWN_COUNT] = {{150, 500}, {500, 200}, {520, 800}, {880, 520}};

static void print_borders(const vf_raster_graph *graph)
{
    const vf_raster_lists lists = vf_raster_graph_lists(graph);
    for (size_t i = 0; i < lists.border_count; i++) {
        const vf_border border = lists.borders[i];
        printf("provinces %u and %u share %.0f units of border\n",
               lists.regions[border.region_a].id, lists.regions[border.region_b].id, border.length);
    }
}

int main(void)
{
    static uint32_t pixels[SIDE * SIDE];
    const vf_diagram_options world = vf_diagram_options_default();
    vf_context_options setup = vf_context_options_default();
    setup.backend = VF_BACKEND_CPU;

    vf_context *context = NULL;
    vf_diagram *diagram = NULL;
    vf_raster_graph *graph = NULL;
    vf_status status = vf_context_create(&setup, &context);
    if (status == VF_OK) status = vf_diagram_create(context, &world, &diagram);
    if (status == VF_OK)
        status = vf_diagram_set_sites(diagram, (vf_points){&towns->x, TOWN_COUNT, 0});

    vf_growth_options growth = vf_growth_options_default();
    growth.grid = (vf_pixel_grid){SIDE, SIDE, world.bounds};
    growth.seed = 7;
    if (status == VF_OK) status = vf_diagram_grow(diagram, &growth, pixels, NULL);

    const vf_region_raster raster = {.regions = pixels, .grid = growth.grid};
    vf_raster_graph_options outlines = vf_raster_graph_options_default();
    outlines.tolerance = 6;
    if (status == VF_OK) status = vf_raster_graph_create(context, &raster, &outlines, &graph);

    if (status == VF_OK)
        print_borders(graph);
    else
        fprintf(stderr, "%s\n", vf_last_error());
    vf_raster_graph_destroy(graph);
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    return status != VF_OK;
}
