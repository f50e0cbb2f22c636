// Plans a world, streams the ground around its first town as a game would, and stands a party on
// it.
#include <voroflood/voroflood.h>

#include <stdio.h>

enum {
    CHUNK = 33 // Vertices along the side of a mesh.
};

static vf_status explore(const vf_terrain *terrain)
{
    const vf_terrain_plan plan = vf_terrain_contents(terrain);
    const vf_town *town = &plan.towns[0];
    const vf_point at = town->position;

    static float heights[CHUNK * CHUNK];
    static uint8_t biomes[CHUNK * CHUNK];
    const vf_tile chunk = {.grid = {CHUNK, CHUNK, {at.x - 64, at.y - 64, at.x + 64, at.y + 64}},
                           .is_at_vertices = true};
    vf_status status = vf_terrain_tile(terrain, &chunk,
                                       &(vf_terrain_layers){.heights = heights, .biomes = biomes});
    if (status != VF_OK) return status;
    const size_t middle = CHUNK * CHUNK / 2;
    printf("%s lies %.0f m up, in the %s of %s\n", town->name, heights[middle],
           vf_biome_name(biomes[middle]), plan.regions[town->region].name);

    const vf_point party[] = {at, {at.x + 2, at.y}, {at.x, at.y - 3}};
    float feet[3];
    status = vf_terrain_sample(terrain, (vf_points){&party->x, 3, 0},
                               &(vf_terrain_layers){.heights = feet});
    if (status == VF_OK)
        printf("the party stands at %.1f, %.1f and %.1f m\n", feet[0], feet[1], feet[2]);
    return status;
}

int main(void)
{
    vf_context *context = NULL;
    vf_terrain *terrain = NULL;
    vf_status status = vf_context_create(NULL, &context);

    vf_terrain_options world = vf_terrain_options_default();
    world.seed = 7;
    world.plan_size = 256; // Quick to plan, with broad valleys.
    if (status == VF_OK) status = vf_terrain_create(context, &world, &terrain);
    if (status == VF_OK) status = explore(terrain);

    if (status != VF_OK) fprintf(stderr, "%s\n", vf_last_error());
    vf_terrain_destroy(terrain);
    vf_context_destroy(context);
    return status != VF_OK;
}
