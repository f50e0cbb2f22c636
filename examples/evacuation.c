// A crowd leaves a building by its nearest exits. Part way through, a door jams.
#include <voroflood/voroflood.h>

#include <stdio.h>

enum {
    WIDTH = 40,
    HEIGHT = 11,
    CROWD = WIDTH * HEIGHT,
    EXIT_COUNT = 2,
    JAM_FRAME = 50,
};

// clang-format off
static const char plan[HEIGHT][WIDTH + 1] = {
    "########################################",
    "#.........#..........#.......#.........#",
    "#.........#..........#.......#...##....#",
    "#....................#...........##....#",
    "#.........#..........#.......#.........#",
    "####..#########..#######..####..########",
    "........................................",
    "####..###############..#######..########",
    "#...........#.....##.......#...........#",
    "#...........#..............#...........#",
    "########################################",
};
// clang-format on

static const vf_flood_site exits[EXIT_COUNT] = {{.position = {0.5f, 6.5f}},
                                                {.position = {39.5f, 6.5f}}};

static vf_status build_field(vf_context *context, vf_map **map, vf_flood **flood)
{
    uint8_t walls[HEIGHT * WIDTH];
    for (size_t i = 0; i < HEIGHT * WIDTH; i++) walls[i] = plan[i / WIDTH][i % WIDTH] == '#';

    vf_map_options building = vf_map_options_default();
    building.width = WIDTH;
    building.height = HEIGHT;
    building.walls = walls;
    vf_status status = vf_map_create(context, &building, map);

    vf_flood_options people = vf_flood_options_default();
    people.radius = 0.3f;
    if (status == VF_OK) status = vf_flood_create(*map, &people, flood);
    if (status == VF_OK) status = vf_flood_set_sites(*flood, exits, EXIT_COUNT);
    return status;
}

typedef struct crowd {
    vf_point people[CROWD];
    size_t count;
    size_t left_by[EXIT_COUNT];
} crowd;

static vf_status walk_one_frame(const vf_flood *flood, crowd *inside)
{
    uint32_t nearest_exits[CROWD];
    vf_point ways[CROWD];
    const vf_points agents = {.xy = &inside->people->x, .count = inside->count};
    const vf_flood_fields out = {.regions = nearest_exits, .directions = ways};
    const vf_status status = vf_flood_locate(flood, agents, &out);
    if (status != VF_OK) return status;

    const float stride = 0.3f; // Up to half a cell keeps the radius.
    inside->count = 0;
    for (size_t i = 0; i < agents.count; i++) {
        const vf_point at = inside->people[i], way = ways[i];
        if (way.x != 0 || way.y != 0)
            inside->people[inside->count++] =
                (vf_point){at.x + stride * way.x, at.y + stride * way.y};
        else if (nearest_exits[i] != VF_NO_REGION)
            inside->left_by[nearest_exits[i]]++;
    }
    return VF_OK;
}

int main(void)
{
    crowd inside = {.count = 0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (plan[y][x] == '.' && y != 6)
                inside.people[inside.count++] = (vf_point){(float)x + 0.4f, (float)y + 0.6f};
    const size_t everyone = inside.count;

    vf_context *context = NULL;
    vf_map *map = NULL;
    vf_flood *flood = NULL;
    vf_context_options setup = vf_context_options_default();
    setup.backend = VF_BACKEND_CPU; // Floods need no GPU.
    vf_status status = vf_context_create(&setup, &context);
    if (status == VF_OK) status = build_field(context, &map, &flood);

    int frame = 0;
    for (; status == VF_OK && inside.count > 0; frame++) {
        const vf_edit jam = {VF_FILL_GROUND, .area = {36, 6, 37, 7}, .cost = VF_MAX_CELL_COST};
        if (frame == JAM_FRAME) status = vf_map_edit(map, &jam, 1);
        if (status == VF_OK) status = walk_one_frame(flood, &inside);
    }

    const size_t west = inside.left_by[0], east = inside.left_by[1];
    if (status == VF_OK)
        printf("%s left in %d frames: %zu by the west exit and %zu by the east\n",
               west + east == everyone ? "everyone" : "not all", frame, west, east);
    else
        fprintf(stderr, "%s\n", vf_last_error());
    vf_flood_destroy(flood);
    vf_map_destroy(map);
    vf_context_destroy(context);
    return status != VF_OK;
}
