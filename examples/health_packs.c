// Wounded units race for health packs, and turn to the next when theirs is taken.
#include <voroflood/voroflood.h>

#include <stdio.h>

enum {
    UNITS = 3,
    PACKS = 4
};

typedef struct unit {
    vf_point at;
    float speed;
    bool is_healed;
    uint32_t target;
} unit;

typedef struct pack {
    vf_point at;
    bool is_there;
} pack;

static void run_for(unit *runner, size_t name, pack *packs, uint32_t target, float distance)
{
    if (runner->target != target) printf("unit %zu turns to pack %u\n", name, target);
    runner->target = target;

    pack *goal = &packs[target];
    if (distance > runner->speed) {
        runner->at.x += (goal->at.x - runner->at.x) * runner->speed / distance;
        runner->at.y += (goal->at.y - runner->at.y) * runner->speed / distance;
    } else if (goal->is_there) {
        printf("unit %zu takes pack %u\n", name, target);
        goal->is_there = false;
        runner->is_healed = true;
    }
}

static vf_status share_packs(vf_diagram *diagram, unit *units, pack *packs)
{
    const vf_points places = {.xy = &packs->at.x, .count = PACKS, .stride = sizeof *packs};
    const vf_roster left = {.active = VF_COLUMN(packs, is_there)};
    const vf_query query =
        vf_query_from((vf_points){.xy = &units->at.x, .count = UNITS, .stride = sizeof *units});

    // The packs never move, so they are set once.
    vf_status status = vf_diagram_set_sites(diagram, places);
    for (int tick = 0; tick < 200 && status == VF_OK; tick++) {
        uint32_t nearest[UNITS];
        float distances[UNITS];
        status = vf_diagram_set_roster(diagram, &left);
        if (status == VF_OK) status = vf_diagram_nearest(diagram, &query, 1, nearest, distances);
        for (size_t i = 0; i < UNITS && status == VF_OK; i++)
            if (!units[i].is_healed && nearest[i] != VF_NO_REGION)
                run_for(&units[i], i, packs, nearest[i], distances[i]);
    }
    return status;
}

int main(void)
{
    unit units[UNITS] = {{{100, 100}, 9, false, VF_NO_REGION},
                         {{300, 120}, 4, false, VF_NO_REGION},
                         {{220, 330}, 5, false, VF_NO_REGION}};
    pack packs[PACKS] = {
        {{200, 200}, true}, {{420, 260}, true}, {{60, 450}, true}, {{900, 900}, true}};

    vf_context *context = NULL;
    vf_diagram *diagram = NULL;
    vf_status status = vf_context_create(NULL, &context);
    if (status == VF_OK) status = vf_diagram_create(context, NULL, &diagram);
    if (status == VF_OK) status = share_packs(diagram, units, packs);

    if (status != VF_OK) fprintf(stderr, "%s\n", vf_last_error());
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    return status != VF_OK;
}
