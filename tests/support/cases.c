#include "support/cases.h"

#include "support/unit.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LINE_SIZE = 512,
    MOST_SITES = 4096
};

static FILE *open_past_header(const char *name)
{
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "%s/%s", CASES_DIR, name);
    FILE *file = fopen(line, "r");
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    return file;
}

static float next_number(char **text)
{
    const float number = (float)strtod(*text, text);
    ++*text;
    return number;
}

// Reads the case on a line of the manifest.
static scene read_case(char *entry)
{
    scene world = {.sites = new_array(MOST_SITES, sizeof(vf_point))};
    const int name_length = (int)strcspn(entry, ",");
    snprintf(world.name, sizeof world.name, "%.*s", name_length, entry);
    entry += name_length + 1;
    world.bounds.min_x = next_number(&entry);
    world.bounds.min_y = next_number(&entry);
    world.bounds.max_x = next_number(&entry);
    world.bounds.max_y = next_number(&entry);

    FILE *file = open_past_header(world.name);
    for (char line[LINE_SIZE]; fgets(line, sizeof line, file); world.count++) {
        assert_true(world.count < MOST_SITES);
        char *text = line;
        world.sites[world.count].x = next_number(&text);
        world.sites[world.count].y = next_number(&text);
    }
    fclose(file);
    return world;
}

scene scene_from_case(const char *file)
{
    FILE *manifest = open_past_header("manifest.csv");
    char entry[LINE_SIZE];
    do assert_non_null(fgets(entry, sizeof entry, manifest));
    while (strncmp(entry, file, strlen(file)) != 0);
    fclose(manifest);
    return read_case(entry);
}

scene scene_from_layout(layout kind, size_t count)
{
    scene world = {.bounds = {0, 0, LAYOUT_SIDE, LAYOUT_SIDE},
                   .sites = new_array(count, sizeof(vf_point)),
                   .count = count};
    snprintf(world.name, sizeof world.name, "%zu sites, %s", count, layout_name(kind));
    layout_fill(kind, count, world.sites, count);
    return world;
}

void scene_free(scene *world)
{
    free(world->radii);
    free(world->sites);
}

static float radius_for(radius_mix mix, float scale, rng *seeded)
{
    static const float triple[] = {0, 3, 4, 5},
                       least[] = {0x1p-40f, 0x1.fffffep-41f, 0x1.000002p-40f, 0};
    const float share = rng_between(seeded, 0, 1);
    const uint32_t one_of_four = rng_below(seeded, 4);
    switch (mix) {
    case RADII_TYING: return ldexpf(triple[one_of_four], ilogbf(scale) - 2);
    case RADII_WITH_GIANTS: return scale * (share < 0.01f ? 8 : share);
    case RADII_AT_THE_LIMITS:
        return share < 0.02f ? VF_MAX_COORDINATE * (one_of_four ? 1 : 1 - 0x1p-24f)
                             : least[one_of_four];
    case RADII_ALL_LARGE: return scale * sqrtf(1000 + share);
    default: return scale * share;
    }
}

void give_radii(scene *world, radius_mix mix, float scale)
{
    rng seeded = {world->count + mix};
    free(world->radii);
    world->radii = new_array(world->count, sizeof *world->radii);
    for (size_t id = 0; id < world->count; id++)
        world->radii[id] = fminf(radius_for(mix, scale, &seeded), VF_MAX_COORDINATE);
}

void for_each_exact_case(void (*check)(const scene *world))
{
    FILE *manifest = open_past_header("manifest.csv");
    size_t checked = 0;
    for (char entry[LINE_SIZE]; fgets(entry, sizeof entry, manifest);) {
        if (!strstr(entry, ",exact")) continue;
        scene world = read_case(entry);
        check(&world);
        scene_free(&world);
        checked++;
    }
    fclose(manifest);
    assert_true(checked > 0);
}
