// Maps beside Recast and Detour, and edits beside fresh builds. The maps are Moving AI's if
// the build has a data folder, and else there is one that is made up.
#include "navmesh.h"

extern "C" {
#include "io/map.h"
#include "io/queries.h"
}

#include <algorithm>
#include <cmath>
#include <cstdio>

using namespace bench;

namespace
{

using Map = std::unique_ptr<vf_map, void (*)(vf_map *)>;
using Search = std::unique_ptr<vf_search, void (*)(vf_search *)>;

struct Level {
    std::string name;
    vf_map_options map;
    std::vector<uint8_t> cells;
    std::vector<io_query> queries;

    bool is_wall(uint32_t x, uint32_t y) const
    {
        return x >= map.width || y >= map.height || cells[y * map.width + x];
    }
};

vf_point rounded(io_point point)
{
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

Level made_up_level()
{
    constexpr uint32_t side = 512;
    Level level = {"made-up huts",
                   {side, side, {0, 0}, 1, nullptr, nullptr},
                   std::vector<uint8_t>(side * side),
                   {}};
    rng seeded = {1};
    for (int hut = 0; hut < 400; hut++) {
        const uint32_t x = rng_below(&seeded, side - 24), y = rng_below(&seeded, side - 24);
        const uint32_t width = 4 + rng_below(&seeded, 20), height = 4 + rng_below(&seeded, 20);
        for (uint32_t row = y; row < y + height; row++)
            std::fill_n(&level.cells[row * side + x], width, 1);
    }
    while (level.queries.size() < 1000) {
        uint32_t ends[4];
        for (uint32_t &end : ends) end = rng_below(&seeded, side);
        if (!level.is_wall(ends[0], ends[1]) && !level.is_wall(ends[2], ends[3]))
            level.queries.push_back(
                {{ends[0] + 0.5, ends[1] + 0.5}, {ends[2] + 0.5, ends[3] + 0.5}, 0});
    }
    return level;
}

std::vector<Level> load_levels()
{
    if (std::string(DATA_DIR).empty()) return {made_up_level()};

    std::vector<Level> levels;
    for (const char *name :
         {"arena", "Berlin_0_256", "brc202d", "Aftershock", "BigGameHunters", "AcrosstheCape"}) {
        const std::string path = DATA_DIR "/maps/" + std::string(name) + ".map";
        io_map map = {};
        io_queries queries = {};
        io_error error = {};
        const bool ok = io_read_map(path.c_str(), &map, &error) &&
                        io_read_queries((path + ".scen").c_str(), &map.grid, {}, &queries, &error);
        require(ok, error.message);
        levels.push_back({name,
                          map.grid,
                          {map.walls, map.walls + map.grid.width * map.grid.height},
                          {queries.at, queries.at + queries.count}});
        io_free_queries(&queries);
        io_free_map(&map);
    }
    return levels;
}

Map make_map(const Context &context, const Level &level)
{
    vf_map_options options = level.map;
    options.walls = level.cells.data();
    vf_map *map = nullptr;
    check(vf_map_create(context.get(), &options, &map));
    return {map, vf_map_destroy};
}

Search make_search(const Map &map)
{
    vf_search *search = nullptr;
    check(vf_map_create_search(map.get(), &search));
    return {search, vf_search_destroy};
}

vf_route route_for(const Search &search, const io_query &ends, float clearance)
{
    vf_route_query query = vf_route_query_default();
    query.from = rounded(ends.from);
    query.to = rounded(ends.to);
    query.clearance = clearance;
    vf_route route;
    check(vf_search_find(search.get(), &query, &route));
    return route;
}

// Only the queries that Detour solves count, and it is given their polygons beforehand. Returns
// how many times as fast ours are.
double compare_routes(const Context &context, const Level &level)
{
    const Map map = make_map(context, level);
    const Search search = make_search(map);
    Navmesh navmesh(level.map, level.cells.data());
    std::vector<io_query> queries;
    std::vector<std::pair<Navmesh::End, Navmesh::End>> ends;
    for (const io_query &query : level.queries) {
        const Navmesh::End from = navmesh.end_at(rounded(query.from)),
                           to = navmesh.end_at(rounded(query.to));
        if (!navmesh.route(from, to)) continue;
        queries.push_back(query);
        ends.emplace_back(from, to);
    }
    const Work ours = [&] {
        for (const io_query &query : queries) route_for(search, query, 0);
    };
    const Work peer = [&] {
        for (const auto &[from, to] : ends) navmesh.route(from, to);
    };
    const std::vector<double> times = median_times({ours, peer});
    print_comparison(level.name + ", " + with_commas(queries.size()) + " routes", times[0],
                     "Detour", times[1], 1);
    return times[1] / times[0];
}

// Each building goes up on open ground and comes down again, and the time is the mean of the two.
void compare_edits(const Context &context, const Level &level)
{
    constexpr size_t count = 50;
    std::vector<vf_rect> plots;
    for (rng seeded = {2}; plots.size() < count;) {
        const uint32_t x = rng_below(&seeded, level.map.width),
                       y = rng_below(&seeded, level.map.height);
        bool is_open = true;
        for (uint32_t i = 0; i < 16; i++) is_open = is_open && !level.is_wall(x + i % 4, y + i / 4);
        const vf_point low = {static_cast<float>(x), static_cast<float>(y)};
        if (is_open) plots.push_back({low.x, low.y, low.x + 4, low.y + 4});
    }
    const Map map = make_map(context, level);
    const Search search = make_search(map); // Without one, an edit has no routes to repair.
    const Work edits = [&] {
        for (const vf_edit_kind kind : {VF_PLACE_OBSTACLE, VF_REMOVE_OBSTACLE}) {
            for (uint32_t id = 0; id < count; id++) {
                vf_edit edit = {};
                edit.kind = kind;
                edit.id = id;
                edit.area = plots[id];
                check(vf_map_edit(map.get(), &edit, 1));
            }
        }
    };
    const Work builds = [&] {
        for (size_t i = 0; i < 2 * count; i++) make_search(make_map(context, level));
    };
    compare(level.name + ", 100 edits", edits, "100 fresh builds", builds, 20);
}

size_t outline_of(const Level &level)
{
    size_t points = 0;
    for (uint32_t y = 0; y <= level.map.height; y++)
        for (uint32_t x = 0; x <= level.map.width; x++)
            points += (level.is_wall(x, y) + level.is_wall(x - 1, y) + level.is_wall(x, y - 1) +
                       level.is_wall(x - 1, y - 1)) %
                          4 !=
                      0;
    return points;
}

void print_figures(const Level &level)
{
    Meter meter;
    const Context context = make_context(VF_BACKEND_CPU, &meter);
    const Map map = make_map(context, level);
    const size_t before = meter.bytes;
    make_search(map); // The map keeps the triangulation that its first search made.
    const double allowed = static_cast<double>(400 * outline_of(level) + 4 * level.cells.size());
    const double share = static_cast<double>(meter.bytes - before) / allowed;

    const Search search = make_search(map);
    double mean = 0, worst = 0;
    const double count = static_cast<double>(level.queries.size());
    for (const io_query &query : level.queries) {
        const double ratio =
            query.optimum > 0 ? route_for(search, query, 0).length / query.optimum : 1;
        mean += ratio / count;
        worst = std::max(worst, ratio);
    }
    const double wide = median_times({[&] {
        for (const io_query &query : level.queries) route_for(search, query, 0.5f);
    }})[0];
    std::printf("| %s | %.4f | %.3f | %.0f | %.0f%% |\n", level.name.c_str(), mean, worst,
                1000 * wide / count, 100 * share);
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv, 1);
    const Context context = make_context(VF_BACKEND_CPU);
    const std::vector<Level> levels = load_levels();

    if (wants("preparing")) {
        heading("Preparing a map");
        for (const Level &level : levels)
            compare(
                level.name, [&] { make_search(make_map(context, level)); }, "Recast",
                [&] { Navmesh(level.map, level.cells.data()); }, 3);
    }
    if (wants("routes")) {
        heading("Routes between walls");
        std::vector<double> ratios(levels.size());
        for (size_t i = 0; i < levels.size(); i++) ratios[i] = compare_routes(context, levels[i]);
        std::sort(ratios.begin(), ratios.end());
        std::printf("\nAt the median ours are %.1f times as fast, and the target is 2.\n",
                    (ratios[(ratios.size() - 1) / 2] + ratios[ratios.size() / 2]) / 2);
    }
    if (wants("edits")) {
        heading("Buildings of 4 by 4 cells");
        for (const Level &level : levels)
            if (level.map.width == 512) compare_edits(context, level);
    }
    if (wants("lengths and memory")) {
        std::printf("\n| map | mean length over the grid's best | worst | µs a route, clearance "
                    "0.5 | memory, of that allowed |\n| --- | ---: | ---: | ---: | ---: |\n");
        for (const Level &level : levels) print_figures(level);
    }
}
