#include "support/crowds.h"

#include <math.h>
#include <stdlib.h>

static void *zeroed(size_t count, size_t size)
{
    void *array = calloc(count + 1, size);
    if (!array) abort();
    return array;
}

scenario scenario_new(size_t capacity, uint32_t width, uint32_t height)
{
    uint8_t *walls = zeroed((size_t)width * height, 1);
    return (scenario){zeroed(capacity, sizeof(walker)), 0, capacity,
                      (vf_map_options){width, height, .cell_size = 1, .walls = walls},
                      .walls = walls};
}

void scenario_free(scenario *plan)
{
    free(plan->walkers);
    free(plan->walls);
}

walker *add_walker(scenario *plan, vf_point at, vf_point goal)
{
    if (plan->count == plan->capacity) abort();
    walker *added = &plan->walkers[plan->count++];
    *added = (walker){at, .goal = goal, .radius = 0.5f, .speed = 1, .is_active = true, .flood = -1};
    return added;
}

static double distance_between(vf_point a, vf_point b)
{
    return sqrt(((double)a.x - b.x) * ((double)a.x - b.x) +
                ((double)a.y - b.y) * ((double)a.y - b.y));
}

bool has_room(const scenario *plan, vf_point at, float radius)
{
    for (const walker *other = plan->walkers; other < plan->walkers + plan->count; other++)
        if (distance_between(at, other->at) < (double)radius + other->radius) return false;
    return wall_distance(plan, at.x, at.y, radius) >= radius;
}

scenario swap_across_circle(size_t count, float radius)
{
    scenario plan = scenario_new(count, 0, 0);
    for (size_t i = 0; i < count; i++) {
        const double angle = 6.283185307179586 * (double)i / (double)count;
        const vf_point at = {(float)(radius * cos(angle)), (float)(radius * sin(angle))};
        add_walker(&plan, at, (vf_point){-at.x, -at.y});
    }
    return plan;
}

scenario cross_in_corridor(uint32_t ranks, uint32_t files, float spacing, float gap)
{
    const float margin = 4, walk = (float)ranks * spacing + gap;
    scenario plan = scenario_new(2 * (size_t)ranks * files, (uint32_t)(2 * (walk + margin) - gap),
                                 (uint32_t)ceilf((float)files * spacing));
    for (uint32_t rank = 0; rank < ranks; rank++) {
        for (uint32_t file = 0; file < files; file++) {
            const vf_point west = {margin + ((float)rank + 0.5f) * spacing,
                                   ((float)file + 0.5f) * spacing};
            const vf_point east = {west.x + walk, west.y};
            add_walker(&plan, west, east);
            add_walker(&plan, east, west);
        }
    }
    return plan;
}

scenario leave_by_door(size_t count, uint32_t door_width)
{
    const float spacing = 1.25f;
    const size_t files = (size_t)ceil(sqrt((double)count));
    const uint32_t side = (uint32_t)((float)files * spacing) + 4, door = (side - door_width) / 2;
    scenario plan = scenario_new(count, side + 16, side);
    plan.uses_floods = plan.has_exit = true;
    for (uint32_t y = 0; y < side; y++)
        plan.walls[y * plan.ground.width + side] = y < door || y >= door + door_width;
    const vf_point exit = {(float)side + 11, (float)door + (float)door_width / 2};
    for (size_t i = 0; i < count; i++) {
        const size_t rank = i / files, file = i % files;
        add_walker(&plan, (vf_point){2 + (float)rank * spacing, 2 + (float)file * spacing}, exit);
    }
    return plan;
}

static void give_floods(simulation *run)
{
    const scenario *plan = run->plan;
    float radii[MOST_FLOODS] = {0};
    for (walker *agent = plan->walkers; agent < plan->walkers + plan->count; agent++) {
        size_t i = 0;
        while (i < run->flood_count && radii[i] != agent->radius) i++;
        agent->flood = (int16_t)i;
        if (i < run->flood_count) continue;
        vf_flood_options options = vf_flood_options_default();
        options.radius = agent->radius;
        const vf_flood_site site = {.position = plan->walkers[0].goal};
        if (i == MOST_FLOODS || vf_flood_create(run->map, &options, &run->floods[i]) != VF_OK ||
            vf_flood_set_sites(run->floods[i], &site, 1) != VF_OK)
            abort();
        radii[run->flood_count++] = agent->radius;
    }
}

simulation simulation_new(vf_context *context, scenario *plan)
{
    simulation run = {.plan = plan, .context = context};
    if (plan->ground.width > 0 && vf_map_create(context, &plan->ground, &run.map) != VF_OK) abort();
    if (plan->uses_floods) give_floods(&run);
    return run;
}

void simulation_free(simulation *run)
{
    for (size_t i = 0; i < run->flood_count; i++) vf_flood_destroy(run->floods[i]);
    vf_map_destroy(run->map);
}

vf_crowd crowd_of(const simulation *run, walker *walkers)
{
    return (vf_crowd){.count = run->plan->count,
                      .positions = VF_FLOAT_COLUMN(walkers, at.x),
                      .velocities = VF_FLOAT_COLUMN(walkers, velocity.x),
                      .radii = VF_FLOAT_COLUMN(walkers, radius),
                      .speeds = VF_FLOAT_COLUMN(walkers, speed),
                      .wanted = VF_FLOAT_COLUMN(walkers, wanted.x),
                      .goals = VF_FLOAT_COLUMN(walkers, goal.x),
                      .active = VF_COLUMN(walkers, is_active),
                      .holding = VF_COLUMN(walkers, is_holding),
                      .map = run->map,
                      .floods = run->floods,
                      .flood_count = run->flood_count,
                      .flood_ids = VF_COLUMN(walkers, flood)};
}

vf_status step_simulation(simulation *run, float seconds)
{
    const vf_crowd crowd = crowd_of(run, run->plan->walkers);
    const double period = 5, before = run->time;
    run->time += seconds;
    const bool is_due =
        run->plan->avoids_queues && floor(run->time / period) > floor(before / period);
    const vf_status status = is_due ? vf_crowd_avoid_queues(&crowd, NULL) : VF_OK;
    return status == VF_OK ? vf_crowd_step(run->context, &crowd, run->time, seconds) : status;
}

size_t count_walking(scenario *plan)
{
    size_t count = 0;
    for (walker *agent = plan->walkers; agent < plan->walkers + plan->count; agent++) {
        const bool has_arrived = distance_between(agent->at, agent->goal) <= agent->radius;
        if (has_arrived && plan->has_exit) agent->is_active = false;
        count += agent->is_active && !has_arrived;
    }
    return count;
}

double wall_distance(const scenario *plan, double x, double y, double limit)
{
    const vf_map_options *map = &plan->ground;
    if (map->width == 0) return limit;
    const double u = (x - map->origin.x) / map->cell_size, v = (y - map->origin.y) / map->cell_size;
    const double range = limit / map->cell_size;
    double least = range * range;
    for (int j = (int)floor(v - range); j <= v + range; j++) {
        for (int i = (int)floor(u - range); i <= u + range; i++) {
            const bool is_on_map = (uint32_t)i < map->width && (uint32_t)j < map->height;
            if (is_on_map && !plan->walls[(uint32_t)j * map->width + (uint32_t)i]) continue;
            const double dx = fmax(fmax(i - u, u - i - 1), 0), dy = fmax(fmax(j - v, v - j - 1), 0);
            least = fmin(least, dx * dx + dy * dy);
        }
    }
    return least == range * range ? limit : sqrt(least) * map->cell_size;
}

static double tolerance_of(vf_point at, float radius)
{
    const float coordinate = fmaxf(fabsf(at.x), fabsf(at.y));
    return radius / 1000.0 + 4.0 * (nextafterf(coordinate, INFINITY) - coordinate);
}

// The least distance between two walkers during a step.
static double closest_approach(vf_point a0, vf_point a1, vf_point b0, vf_point b1)
{
    const double x = (double)b0.x - a0.x, y = (double)b0.y - a0.y;
    const double dx = (double)b1.x - a1.x - x, dy = (double)b1.y - a1.y - y;
    const double square = dx * dx + dy * dy;
    const double time = square > 0 ? fmin(fmax(-(x * dx + y * dy) / square, 0), 1) : 0;
    return sqrt((x + time * dx) * (x + time * dx) + (y + time * dy) * (y + time * dy));
}

static size_t count_overlaps(const walker *before, const walker *after, size_t i, float seconds)
{
    size_t count = 0;
    for (size_t j = 0; j < i; j++) {
        const double apart = (double)before[i].radius + before[j].radius;
        const double range = apart + 2.0 * seconds * (before[i].speed + before[j].speed);
        if (fabsf(before[i].at.x - before[j].at.x) > range || !before[j].is_active ||
            fabsf(before[i].at.y - before[j].at.y) > range)
            continue;
        const double least =
            apart - tolerance_of(after[i].at, fminf(before[i].radius, before[j].radius));
        count += distance_between(before[i].at, before[j].at) >= least &&
                 closest_approach(before[i].at, after[i].at, before[j].at, after[j].at) < least;
    }
    return count;
}

// It samples the way at every eighth of a radius.
static bool enters_wall(const scenario *plan, const walker *before, vf_point to)
{
    const vf_point from = before->at;
    const double least = before->radius - tolerance_of(to, before->radius);
    if (wall_distance(plan, from.x, from.y, least) < least) return false;
    const int samples = 1 + (int)(8 * distance_between(from, to) / before->radius);
    for (int i = 1; i <= samples; i++)
        if (wall_distance(plan, from.x + ((double)to.x - from.x) * i / samples,
                          from.y + ((double)to.y - from.y) * i / samples, least) < least)
            return true;
    return false;
}

void check_promise(const scenario *plan, const walker *before, float seconds, breaches *found)
{
    const walker *after = plan->walkers;
    for (size_t i = 0; i < plan->count; i++) {
        const bool may_move = before[i].is_active && !before[i].is_holding;
        const double most = may_move ? (double)before[i].speed * seconds : 0;
        found->speedings += !(distance_between(before[i].at, after[i].at) <= most);
        if (!before[i].is_active) continue;
        found->overlaps += count_overlaps(before, after, i, seconds);
        found->wall_entries += enters_wall(plan, &before[i], after[i].at);
    }
}
