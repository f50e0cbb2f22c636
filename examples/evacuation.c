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

static vf_status build_field(vf_context *context, vf_flood **flood)
{
    uint8_t walls[HEIGHT * WIDTH];
    for (size_t i = 0; i < HEIGHT * WIDTH; i++) walls[i] = plan[i / WIDTH][i % WIDTH] == '#';

    vf_flood_options building = vf_flood_options_default();
    building.map.width = WIDTH;
    building.map.height = HEIGHT;
    building.walls = walls;
    vf_status status = vf_flood_create(context, &building, flood);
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

    const float stride = 0.3f; // Anything up to a cell's side is safe.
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
                inside.people[inside.count++] = (vf_point){(float)x + 0.3f, (float)y + 0.6f};
    const size_t everyone = inside.count;

    vf_context *context = NULL;
    vf_flood *flood = NULL;
    vf_context_options setup = vf_context_options_default();
    setup.backend = VF_BACKEND_CPU; // Floods need no GPU.
    vf_status status = vf_context_create(&setup, &context);
    if (status == VF_OK) status = build_field(context, &flood);

    int frame = 0;
    for (; status == VF_OK && inside.count > 0; frame++) {
        const vf_rect fire_door = {.min_x = 36, .min_y = 6, .max_x = 37, .max_y = 7};
        if (frame == JAM_FRAME) status = vf_flood_fill_area(flood, fire_door, VF_MAX_CELL_COST);
        if (status == VF_OK) status = walk_one_frame(flood, &inside);
    }

    const size_t west = inside.left_by[0], east = inside.left_by[1];
    if (status == VF_OK)
        printf("%s left in %d frames: %zu by the west exit and %zu by the east\n",
               west + east == everyone ? "everyone" : "not all", frame, west, east);
    else
        fprintf(stderr, "%s\n", vf_last_error());
    vf_flood_destroy(flood);
    vf_context_destroy(context);
    return status != VF_OK;
}
