// A crowd leaves a building by its nearest exits. Part way through, a door jams.
#include <voroflood/voroflood.h>

#include <stdio.h>

enum {
    WIDTH = 40,
    HEIGHT = 11,
    CROWD = WIDTH * HEIGHT,
    EXIT_COUNT = 2,
    JAM_FRAME = 300,
    MOST_FRAMES = 20000,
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

static const float radius = 0.3f, frame_seconds = 0.1f;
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
    people.radius = radius;
    if (status == VF_OK) status = vf_flood_create(*map, &people, flood);
    if (status == VF_OK) status = vf_flood_set_sites(*flood, exits, EXIT_COUNT);
    return status;
}

typedef struct person {
    vf_point at, velocity;
    bool is_inside;
} person;

static size_t fill_rooms(person *people)
{
    size_t count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (plan[y][x] == '.' && y != 6)
                people[count++] = (person){{(float)x + 0.5f, (float)y + 0.5f}, .is_inside = true};
    return count;
}

// Whoever is within a cell of an exit has left, and is in nobody's way.
static vf_status let_out(const vf_flood *flood, person *people, size_t count, size_t *left_by)
{
    uint32_t nearest_exits[CROWD];
    float costs[CROWD];
    const vf_points agents = {.xy = &people->at.x, .count = count, .stride = sizeof *people};
    const vf_flood_fields out = {.regions = nearest_exits, .costs = costs};
    const vf_status status = vf_flood_locate(flood, agents, &out);
    for (size_t i = 0; i < count && status == VF_OK; i++) {
        if (!people[i].is_inside || costs[i] > 1) continue;
        people[i].is_inside = false;
        left_by[nearest_exits[i]]++;
    }
    return status;
}

int main(void)
{
    vf_context *context = NULL;
    vf_map *map = NULL;
    vf_flood *flood = NULL;
    vf_context_options setup = vf_context_options_default();
    setup.backend = VF_BACKEND_CPU; // Floods need no GPU.
    vf_status status = vf_context_create(&setup, &context);
    if (status == VF_OK) status = build_field(context, &map, &flood);

    person people[CROWD];
    const vf_crowd crowd = {
        .count = fill_rooms(people),
        .positions = VF_FLOAT_COLUMN(people, at.x),
        .velocities = VF_FLOAT_COLUMN(people, velocity.x),
        .active = VF_COLUMN(people, is_inside),
        .radius = radius,
        .speed = 1.4f,
        .map = map,
        .floods = &flood,
        .flood_count = 1,
    };
    size_t left_by[EXIT_COUNT] = {0};
    bool is_empty = false;
    int frame = 0;
    for (; status == VF_OK && !is_empty && frame < MOST_FRAMES; frame++) {
        const vf_edit jam = {VF_FILL_GROUND, .area = {36, 6, 37, 7}, .cost = VF_MAX_CELL_COST};
        if (frame == JAM_FRAME) status = vf_map_edit(map, &jam, 1);
        const double now = frame * (double)frame_seconds;
        if (status == VF_OK) status = vf_crowd_step(context, &crowd, now, frame_seconds);
        if (status == VF_OK) status = let_out(flood, people, crowd.count, left_by);
        is_empty = left_by[0] + left_by[1] == crowd.count;
    }

    if (status == VF_OK)
        printf("%s left in %d frames: %zu by the west exit and %zu by the east\n",
               is_empty ? "everyone" : "not all", frame, left_by[0], left_by[1]);
    else
        fprintf(stderr, "%s\n", vf_last_error());
    vf_flood_destroy(flood);
    vf_map_destroy(map);
    vf_context_destroy(context);
    return status != VF_OK;
}
