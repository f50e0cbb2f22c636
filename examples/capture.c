// Captures a frame of a battle for voroflood-viewer:  example_capture frame.vfcap
#include <voroflood/voroflood.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    UNIT_COUNT = 150
};

static bool save_frame(const vf_diagram *diagram, const vf_exchange *exchange, const char *path)
{
    size_t size = 0;
    if (vf_diagram_capture(diagram, exchange, NULL, 0, &size) != VF_OK) return false;
    void *bytes = malloc(size);
    bool ok = bytes && vf_diagram_capture(diagram, exchange, bytes, size, &size) == VF_OK;

    FILE *file = ok ? fopen(path, "wb") : NULL;
    ok = file && fwrite(bytes, 1, size, file) == size;
    if (file && fclose(file) != 0) ok = false;
    free(bytes);
    return ok;
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "frame.vfcap";
    vf_context *context = NULL;
    vf_diagram *diagram = NULL;
    vf_point places[UNIT_COUNT] = {{0}};
    vf_status status = vf_context_create(NULL, &context);
    if (status == VF_OK) status = vf_diagram_create(context, NULL, &diagram);
    if (status == VF_OK) status = vf_layout_sites(context, NULL, places, UNIT_COUNT);

    uint8_t teams[UNIT_COUNT];
    bool alive[UNIT_COUNT];
    for (int i = 0; i < UNIT_COUNT; i++) {
        teams[i] = places[i].y > 650 ? 2 : places[i].x > 512;
        alive[i] = i % 7 != 0;
    }
    const vf_points units = {.xy = &places->x, .count = UNIT_COUNT};
    const vf_roster roster = {.teams = {teams, 1, 0}, .active = {alive, 1, 0}};
    if (status == VF_OK) status = vf_diagram_set_units(diagram, units, &roster);

    uint32_t targets[UNIT_COUNT];
    vf_query query = vf_query_among_sites(VF_ENEMIES);
    query.reach = 220;
    if (status == VF_OK) status = vf_diagram_nearest(diagram, &query, 1, targets, NULL);

    const vf_exchange exchange = {.query = query, .k = 1, .answers = {.regions = targets}};
    const bool is_saved = status == VF_OK && save_frame(diagram, &exchange, path);
    if (!is_saved && *vf_last_error()) fprintf(stderr, "%s\n", vf_last_error());
    printf(is_saved ? "see it with: voroflood-viewer %s\n" : "could not save %s\n", path);
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    return !is_saved;
}
