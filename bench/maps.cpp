// Obstacles on a map with eight floods, sight beside a plain grid walk, and routes over costs. The
// maps are 1024 cells square: scattered huts, and AcrosstheCape enlarged if the build has a data
// folder.
#include "harness.h"

extern "C" {
#include "io/map.h"
}

#include <algorithm>
#include <cmath>
#include <cstdio>

using namespace bench;

namespace
{

constexpr uint32_t SIDE = 1024;

using Search = std::unique_ptr<vf_search, void (*)(vf_search *)>;

struct Level {
    std::string name;
    std::vector<uint8_t> walls = std::vector<uint8_t>(SIDE * SIDE);
};

Level huts()
{
    Level level = {"huts"};
    rng seeded = {1};
    for (int hut = 0; hut < 1000; hut++) {
        const uint32_t x = rng_below(&seeded, SIDE - 24), y = rng_below(&seeded, SIDE - 24);
        const uint32_t width = 4 + rng_below(&seeded, 20), height = 4 + rng_below(&seeded, 20);
        for (uint32_t row = y; row < y + height; row++)
            std::fill_n(&level.walls[row * SIDE + x], width, 1);
    }
    return level;
}

std::vector<Level> load_levels()
{
    io_map read;
    io_error error;
    if (!io_read_map(DATA_DIR "/maps/AcrosstheCape.map", &read, &error)) return {huts()};
    Level cape = {"AcrosstheCape"};
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        cape.walls[i] = read.walls[i / SIDE * read.grid.height / SIDE * read.grid.width +
                                   i % SIDE * read.grid.width / SIDE];
    io_free_map(&read);
    return {huts(), cape};
}

Map map_of(const Context &context, const Level &level, const float *costs = nullptr)
{
    return make_map(context, {SIDE, SIDE, {0, 0}, 1, level.walls.data(), costs});
}

Search search_of(const Map &map)
{
    vf_search *search = nullptr;
    check(vf_map_create_search(map.get(), &search));
    return {search, vf_search_destroy};
}

Points open_points(const Map &map, size_t count, float clearance, uint64_t seed)
{
    Points points;
    for (rng seeded = {seed}; points.size() < count;) {
        const vf_point at = rng_point(&seeded, {0, 0, SIDE, SIDE});
        if (vf_map_clearance_at(map.get(), at) >= clearance) points.push_back(at);
    }
    return points;
}

vf_route route_for(const Search &search, vf_point from, vf_point to, float clearance)
{
    vf_route_query query = vf_route_query_default();
    query.from = from;
    query.to = to;
    query.clearance = clearance;
    vf_route route;
    check(vf_search_find(search.get(), &query, &route));
    return route;
}

// The floods have four radii. Each building of 4 by 4 cells is taken away before the next goes up.
void time_obstacles(const Context &context, const Level &level, size_t sites_per_flood)
{
    constexpr size_t FLOODS = 8, PLACES = 101;
    const Map map = map_of(context, level);
    const Search search = search_of(map);
    std::vector<Flood> floods;
    for (size_t i = 0; i < FLOODS; i++) {
        std::vector<vf_flood_site> sites;
        for (const vf_point at : open_points(map, sites_per_flood, 8, i))
            sites.push_back({at, {0, 0}, 0});
        const float radii[] = {0, 0.4f, 1, 1.6f};
        floods.push_back(make_flood(map, sites, radii[i % 4]));
    }
    std::vector<Work> works;
    for (const vf_point at : open_points(map, PLACES, 3, 99)) {
        const vf_rect plot = {std::floor(at.x) - 2, std::floor(at.y) - 2, std::floor(at.x) + 2,
                              std::floor(at.y) + 2};
        works.emplace_back([&map, plot] { place_obstacle(map, plot); });
        works.emplace_back([&map] { remove_obstacle(map); });
    }
    const std::vector<double> times = median_times(works);
    std::printf("| %s | %zu |", level.name.c_str(), sites_per_flood);
    for (size_t kind = 0; kind < 2; kind++) {
        std::vector<double> own;
        for (size_t i = kind; i < times.size(); i += 2) own.push_back(times[i]);
        std::sort(own.begin(), own.end());
        std::printf(" %.2f | %.1f | %.1f |", own[PLACES / 2], own[PLACES * 9 / 10], own.back());
    }
    std::printf("\n");
}

// Amanatides and Woo's walk over the cells, in floats, with no care for corners or seams.
bool walk_is_clear(const Level &level, vf_point from, vf_point to)
{
    int x = static_cast<int>(from.x), y = static_cast<int>(from.y);
    const float dx = to.x - from.x, dy = to.y - from.y;
    const int step_x = dx < 0 ? -1 : 1, step_y = dy < 0 ? -1 : 1;
    const float per_column = 1 / std::abs(dx), per_row = 1 / std::abs(dy);
    float next_column = std::abs(static_cast<float>(x + (dx >= 0)) - from.x) * per_column;
    float next_row = std::abs(static_cast<float>(y + (dy >= 0)) - from.y) * per_row;
    for (;;) {
        const auto column = static_cast<uint32_t>(x), row = static_cast<uint32_t>(y);
        if (column >= SIDE || row >= SIDE || level.walls[row * SIDE + column]) return false;
        if (!(std::min(next_column, next_row) < 1)) return true;
        if (next_column < next_row) {
            x += step_x;
            next_column += per_column;
        } else {
            y += step_y;
            next_row += per_row;
        }
    }
}

void compare_rays(const Context &context, const Level &level, float range)
{
    constexpr size_t RAYS = 200000;
    const Map map = map_of(context, level);
    const Points starts = open_points(map, RAYS, 0, 1);
    Points ends;
    rng seeded = {2};
    for (const vf_point at : starts)
        ends.push_back(
            rng_point(&seeded, {at.x - range, at.y - range, at.x + range, at.y + range}));

    const auto ours = std::make_unique<bool[]>(RAYS), theirs = std::make_unique<bool[]>(RAYS);
    const vf_hits out = {ours.get(), nullptr};
    compare(
        level.name + ", 200,000 rays of up to " + std::to_string(static_cast<int>(range)) +
            " cells along each axis",
        [&] { check(vf_map_cast(map.get(), packed(starts), packed(ends), 0, &out)); }, "grid walk",
        [&] {
            in_parallel(RAYS, [&](size_t begin, size_t end) {
                for (size_t i = begin; i < end; i++)
                    theirs[i] = walk_is_clear(level, starts[i], ends[i]);
            });
        },
        1);
    size_t disagreements = 0;
    for (size_t i = 0; i < RAYS; i++) disagreements += ours[i] != theirs[i];
    require(disagreements < RAYS / 1000, "the rays agree");
}

// The routes keep a little off the walls, or the grid walk would stop at the first corner.
void compare_stored_routes(const Context &context, const Level &level)
{
    const Map map = map_of(context, level);
    const Search search = search_of(map);
    const Points ends = open_points(map, 1000, 1, 3);
    std::vector<Points> routes;
    for (size_t i = 0; i < ends.size(); i += 2) {
        const vf_route route = route_for(search, ends[i], ends[i + 1], 0);
        routes.emplace_back(route.points, route.points + route.count);
        for (size_t j = 1; j + 1 < route.count; j++) {
            const vf_point corner = route.points[j];
            for (int side = 0; side < 4; side++) {
                const vf_point aside = {corner.x + (side % 2 ? 0.01f : -0.01f),
                                        corner.y + (side / 2 ? 0.01f : -0.01f)};
                if (vf_map_clearance_at(map.get(), aside) > 0.012f) routes.back()[j] = aside;
            }
        }
    }
    size_t counts[2] = {};
    compare(
        level.name + ", 500 stored routes",
        [&] {
            counts[0] = 0;
            for (const Points &route : routes)
                counts[0] += vf_map_is_clear(map.get(), {&route.data()->x, route.size(), 0}, 0);
        },
        "grid walk",
        [&] {
            counts[1] = 0;
            for (const Points &route : routes) {
                size_t i = 1;
                while (i < route.size() && walk_is_clear(level, route[i - 1], route[i])) i++;
                counts[1] += i >= route.size();
            }
        },
        1);
    require(counts[0] > 400 && counts[1] + 5 > counts[0], "the routes are clear");
}

// Roads that cost a half run every 128 cells, and 300 swamps cost 4.
std::vector<float> roads_and_swamps()
{
    std::vector<float> costs(SIDE * SIDE, 1);
    rng seeded = {4};
    for (int swamp = 0; swamp < 300; swamp++) {
        const uint32_t x = rng_below(&seeded, SIDE - 30), y = rng_below(&seeded, SIDE - 30);
        for (uint32_t row = y; row < y + 30; row++) std::fill_n(&costs[row * SIDE + x], 30, 4);
    }
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        if (i % 128 / 4 == 16 || i / SIDE % 128 / 4 == 16) costs[i] = 0.5f;
    return costs;
}

void time_units(const Context &context, const Level &level, float radius)
{
    const Map map = map_of(context, level, roads_and_swamps().data());
    const Search search = search_of(map);
    const Points agents = open_points(map, 1000000, radius, 5),
                 starts(agents.begin(), agents.begin() + 20);
    const std::vector<vf_flood_site> goal = {{open_points(map, 1, 12, 6)[0], {0, 0}, 0}};
    const Flood flood = make_flood(map, goal, radius);
    Points directions(agents.size());
    std::vector<float> costs(agents.size());
    const vf_flood_fields out = {nullptr, costs.data(), directions.data(), nullptr};
    double worst = 0;
    const std::vector<double> times = median_times(
        {[&] { make_flood(map, goal, radius); },
         [&] { check(vf_flood_set_sites(flood.get(), goal.data(), 1)); },
         [&] { check(vf_flood_locate(flood.get(), packed(agents), &out)); },
         [&] {
             for (size_t i = 0; i < starts.size(); i++)
                 worst = std::max(
                     worst, route_for(search, starts[i], goal[0].position, radius).cost / costs[i]);
         }});
    std::printf("| %s | %g | %.0f | %.1f | %.1f | %.1f | %.3f |\n", level.name.c_str(), radius,
                times[0], times[1], times[2], times[3] / static_cast<double>(starts.size()), worst);
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv);
    const Context context = make_context(VF_BACKEND_CPU);
    const std::vector<Level> levels = load_levels();

    if (wants("obstacles")) {
        std::printf("\n| map, with 8 floods | sites a flood | placing, median ms | 90th percentile "
                    "| slowest | "
                    "removing, median ms | 90th percentile | slowest |\n| --- | ---: | ---: | ---: "
                    "| ---: | ---: | ---: | ---: |\n");
        for (const Level &level : levels)
            for (const size_t sites : {1u, 10u}) time_obstacles(context, level, sites);
    }
    if (wants("sight")) {
        heading("Sight");
        for (const Level &level : levels) {
            for (const float range : {10.0f, 40.0f, 400.0f}) compare_rays(context, level, range);
            compare_stored_routes(context, level);
        }
    }
    if (wants("units")) {
        std::printf("\n| map, with costs | radius | new flood, ms | new sites | 1 million agents | "
                    "a route | its cost over "
                    "the flood's, at worst |\n| --- | ---: | ---: | ---: | ---: | ---: | ---: |\n");
        for (const float radius : {0.0f, 0.4f, 1.6f}) time_units(context, levels.back(), radius);
    }
}
