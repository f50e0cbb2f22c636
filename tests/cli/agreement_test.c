// `flood --agents` and `path` agree about who can reach a site, and about the cost.
#include "cli/program.h"
#include "support/layouts.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SIDE = 48,
    AGENT_COUNT = 600,
    SITE_COUNT = 3,
};

typedef struct agent_row {
    double agent, region, cost, dx, dy;
} agent_row;

typedef struct waypoint_row {
    double route, x, y;
} waypoint_row;

static const vf_point sites[SITE_COUNT] = {{8.5f, 8.5f}, {38.25f, 12.75f}, {24, 40}};

static float costs[SIDE][SIDE];

static void fill(int left, int top, int width, int height, float cost)
{
    for (int y = top; y < top + height && y < SIDE; y++)
        for (int x = left; x < left + width && x < SIDE; x++) costs[y][x] = cost;
}

static void scatter_boxes(rng *seeded, int count, size_t max_width, size_t max_height, float cost)
{
    for (int i = 0; i < count; i++) {
        const int left = (int)rng_below(seeded, SIDE), top = (int)rng_below(seeded, SIDE);
        const int width = 1 + (int)rng_below(seeded, max_width),
                  height = 1 + (int)rng_below(seeded, max_height);
        fill(left, top, width, height, cost);
    }
}

// Adds walls to the costs, and clears the ground around each site.
static void write_map(rng *seeded, int wall_count)
{
    scatter_boxes(seeded, wall_count, 9, 1, INFINITY);
    scatter_boxes(seeded, wall_count, 1, 9, INFINITY);
    for (int id = 0; id < SITE_COUNT; id++)
        fill((int)sites[id].x - 2, (int)sites[id].y - 2, 5, 5, 1);
    write_costs("map.npy", costs[0], SIDE, SIDE);
}

static void write_terrain(rng *seeded)
{
    fill(0, 0, SIDE, SIDE, 1);
    scatter_boxes(seeded, 12, 14, 14, 6);
    scatter_boxes(seeded, 4, SIDE, 2, 0.25f);
    scatter_boxes(seeded, 4, 2, SIDE, 0.25f);
    write_map(seeded, 10);
}

static void write_points(const char *path, const vf_point *points, size_t count)
{
    FILE *const file = fopen(path, "w");
    fputs("x,y\n", file);
    for (size_t i = 0; i < count; i++) fprintf(file, "%.9g,%.9g\n", points[i].x, points[i].y);
    assert_int_equal(fclose(file), 0);
}

// Route `agent * site_count + site` joins the two.
static void write_trips(const vf_point *agents, size_t site_count)
{
    write_points("sites.csv", sites, site_count);
    write_points("agents.csv", agents, AGENT_COUNT);
    FILE *const file = fopen("trips.csv", "w");
    fputs("x0,y0,x1,y1\n", file);
    for (size_t i = 0; i < AGENT_COUNT; i++)
        for (size_t id = 0; id < site_count; id++)
            fprintf(file, "%.9g,%.9g,%.9g,%.9g\n", agents[i].x, agents[i].y, sites[id].x,
                    sites[id].y);
    assert_int_equal(fclose(file), 0);
}

// The numbers that the last command printed below its header, for the caller to free.
static void *read_rows(size_t row_size, size_t *row_count)
{
    size_t size, count = 0;
    char *const text = scratch_read("out", &size);
    double *const numbers = new_array(size, sizeof *numbers);
    for (char *end = strchr(text, '\n'); end[1]; count++) numbers[count] = strtod(end + 1, &end);
    free(text);
    *row_count = count * sizeof *numbers / row_size;
    return numbers;
}

static agent_row *flood_agents(const char *clearance)
{
    assert_done(
        run("voroflood flood map.npy sites.csv --agents agents.csv --clearance %s", clearance));
    size_t count;
    agent_row *const rows = read_rows(sizeof *rows, &count);
    assert_int_equal(count, AGENT_COUNT);
    return rows;
}

static waypoint_row *find_routes(const char *clearance, size_t *count)
{
    assert_int_equal(
        run("voroflood path --map map.npy --queries trips.csv --clearance %s", clearance), 0);
    return read_rows(sizeof(waypoint_row), count);
}

static void assert_regions_match_routes(const vf_point *agents, const char *clearance)
{
    size_t count, reached_count = 0;
    waypoint_row *const waypoints = find_routes(clearance, &count);
    bool has_route[AGENT_COUNT] = {false};
    for (size_t i = 0; i < count; i++) has_route[(size_t)waypoints[i].route / SITE_COUNT] = true;

    agent_row *const rows = flood_agents(clearance);
    for (size_t i = 0; i < AGENT_COUNT; i++) {
        if ((rows[i].region >= 0) != has_route[i])
            fail_msg("with clearance %s, the agent at (%.9g, %.9g) has region %g, but %s route",
                     clearance, agents[i].x, agents[i].y, rows[i].region,
                     has_route[i] ? "a" : "no");
        reached_count += has_route[i];
    }
    assert_in_range(reached_count, 1, AGENT_COUNT - 1);
    free(rows);
    free(waypoints);
}

static void an_agent_has_a_region_exactly_when_it_has_a_route(void **state)
{
    (void)state;
    static const char *const clearances[] = {"0", "0.3", "0.5", "0.6", "1", "1.2", "1.6"};
    rng seeded = {1};
    for (int round = 0; round < 6; round++) {
        fill(0, 0, SIDE, SIDE, 1);
        if (round % 2)
            write_terrain(&seeded);
        else
            write_map(&seeded, 12 + 8 * round);

        // Half of the agents stand on the edges, corners and centres of cells.
        vf_point agents[AGENT_COUNT];
        for (size_t i = 0; i < AGENT_COUNT; i++) {
            const size_t steps = i % 2 ? 2 : 997;
            agents[i].x = (float)rng_below(&seeded, SIDE * steps + 1) / (float)steps;
            agents[i].y = (float)rng_below(&seeded, SIDE * steps + 1) / (float)steps;
        }
        write_trips(agents, SITE_COUNT);
        for (size_t i = 0; i < COUNT_OF(clearances); i++)
            assert_regions_match_routes(agents, clearances[i]);
    }
}

// A point on an edge has the cost of the cheaper side.
static double cost_at(double x, double y)
{
    double least = INFINITY;
    for (int row = (int)fmax(ceil(y) - 1, 0); row <= y && row < SIDE; row++)
        for (int column = (int)fmax(ceil(x) - 1, 0); column <= x && column < SIDE; column++)
            least = fmin(least, costs[row][column]);
    return least;
}

// By the midpoint rule.
static double cost_between(waypoint_row from, waypoint_row to)
{
    const double dx = to.x - from.x, dy = to.y - from.y, length = hypot(dx, dy);
    const int steps = 1 + (int)(100 * length);
    double sum = 0;
    for (int i = 0; i < steps; i++)
        sum += cost_at(from.x + dx * (i + 0.5) / steps, from.y + dy * (i + 0.5) / steps);
    return sum * length / steps;
}

static void assert_routes_cost_as_the_flood(const vf_point *agents, const char *clearance)
{
    size_t count;
    waypoint_row *const waypoints = find_routes(clearance, &count);
    assert_true(count > AGENT_COUNT);
    double route_costs[AGENT_COUNT] = {0};
    for (size_t i = 1; i < count; i++)
        if (waypoints[i].route == waypoints[i - 1].route)
            route_costs[(size_t)waypoints[i].route] += cost_between(waypoints[i - 1], waypoints[i]);

    // A route may be cheaper, since it is not held to 8 directions.
    agent_row *const rows = flood_agents(clearance);
    for (size_t i = 0; i < AGENT_COUNT; i++)
        if (route_costs[i] > 1.05 * rows[i].cost)
            fail_msg("with clearance %s, the route from (%g, %g) costs %g, and the flood %g",
                     clearance, agents[i].x, agents[i].y, route_costs[i], rows[i].cost);
    free(rows);
    free(waypoints);
}

static void a_route_costs_at_most_a_twentieth_more_than_the_flood(void **state)
{
    (void)state;
    rng seeded = {2};
    for (int round = 0; round < 4; round++) {
        write_terrain(&seeded);
        vf_point centres[AGENT_COUNT];
        for (size_t i = 0; i < AGENT_COUNT; i++) {
            centres[i].x = (float)rng_below(&seeded, SIDE) + 0.5f;
            centres[i].y = (float)rng_below(&seeded, SIDE) + 0.5f;
        }
        write_trips(centres, 1);
        assert_routes_cost_as_the_flood(centres, "0");
        assert_routes_cost_as_the_flood(centres, "0.4");
        assert_routes_cost_as_the_flood(centres, "0.8");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_has_a_region_exactly_when_it_has_a_route),
        cmocka_unit_test(a_route_costs_at_most_a_twentieth_more_than_the_flood),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
