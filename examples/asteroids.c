// Rocks of different sizes drift through space, and each two that touch are both destroyed.
#include <voroflood/voroflood.h>

#include <stdio.h>

enum {
    ROCKS = 5,
    MOST_PAIRS = ROCKS * (ROCKS - 1) / 2,
    TICKS = 60
};

typedef struct rock {
    vf_point at, velocity;
    float size;
    bool is_whole;
} rock;

static vf_status collide(vf_diagram *diagram, rock *rocks, int tick)
{
    const vf_points places = {.xy = &rocks->at.x, .count = ROCKS, .stride = sizeof *rocks};
    const vf_roster roster = {.active = VF_COLUMN(rocks, is_whole),
                              .sizes = VF_FLOAT_COLUMN(rocks, size)};
    vf_query touching = vf_query_among_sites(VF_OTHERS);
    touching.reaches = roster.sizes;

    vf_site_pair pairs[MOST_PAIRS];
    size_t count = 0;
    vf_status status = vf_diagram_set_units(diagram, places, &roster);
    if (status == VF_OK)
        status = vf_diagram_pairs_within(diagram, &touching, pairs, MOST_PAIRS, &count);

    for (size_t i = 0; i < count && status == VF_OK; i++) {
        printf("tick %d: rock %u hits rock %u\n", tick, pairs[i].a, pairs[i].b);
        rocks[pairs[i].a].is_whole = rocks[pairs[i].b].is_whole = false;
    }
    return status;
}

int main(void)
{
    rock rocks[ROCKS] = {{{0, 0}, {1, 0}, 1, true},
                         {{60, 0}, {0, 0}, 20, true},
                         {{0, 50}, {1, 0}, 2, true},
                         {{44, 50}, {-1, 0}, 2, true},
                         {{0, 25}, {2, 0}, 1, true}};
    vf_context *context = NULL;
    vf_diagram *diagram = NULL;
    vf_status status = vf_context_create(NULL, &context);
    if (status == VF_OK) status = vf_diagram_create(context, NULL, &diagram);
    for (int tick = 0; tick < TICKS && status == VF_OK; tick++) {
        status = collide(diagram, rocks, tick);
        for (rock *one = rocks; one < rocks + ROCKS; one++)
            one->at = (vf_point){one->at.x + one->velocity.x, one->at.y + one->velocity.y};
    }
    if (status != VF_OK) fprintf(stderr, "%s\n", vf_last_error());
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    return status != VF_OK;
}
