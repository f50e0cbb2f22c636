// Floods beside Boost Graph's Dijkstra, repairs beside fresh floods, lookups beside a copy, and
// shapes beside OpenCV. The map is AcrosstheCape if the build has a data folder, and else made up.
#include "harness.h"

extern "C" {
#include "io/map.h"
}

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

using namespace bench;

namespace
{

using Sites = std::vector<vf_flood_site>;

struct Ground {
    std::string name;
    int side;
    std::vector<float> costs;

    float cost(int x, int y) const
    {
        const bool is_inside = x >= 0 && y >= 0 && x < side && y < side;
        return is_inside ? costs[index(x, y)] : INFINITY;
    }

    bool is_open(int x, int y) const
    {
        return cost(x, y) != INFINITY;
    }

    uint32_t index(int x, int y) const
    {
        return static_cast<uint32_t>(y * side + x);
    }
};

Ground made_up_map()
{
    Ground map = {"made-up walls", 768, std::vector<float>(768 * 768, 1)};
    cv::Mat costs(map.side, map.side, CV_32F, map.costs.data());
    cv::RNG random(1);
    for (int i = 0; i < 1200; i++) {
        const cv::Point centre = {random.uniform(0, map.side), random.uniform(0, map.side)};
        cv::circle(costs, centre, random.uniform(2, 14), INFINITY, cv::FILLED);
    }
    return map;
}

Ground load_map()
{
    io_map read;
    io_error error;
    if (!io_read_map(DATA_DIR "/maps/AcrosstheCape.map", &read, &error)) return made_up_map();
    Ground map = {"AcrosstheCape", static_cast<int>(read.grid.width), {}};
    for (size_t i = 0; i < size_t{read.grid.width} * read.grid.height; i++)
        map.costs.push_back(read.walls[i] ? INFINITY : 1);
    io_free_map(&read);
    return map;
}

Ground with_random_costs(Ground map)
{
    rng seeded = {2};
    for (float &cost : map.costs) cost *= rng_between(&seeded, 1, 8);
    map.name = "the same with random costs";
    return map;
}

Points points_in_the_open(const Ground &map, size_t count, uint64_t seed)
{
    rng seeded = {seed};
    const auto side = static_cast<float>(map.side);
    Points points;
    while (points.size() < count) {
        const vf_point at = rng_point(&seeded, {0, 0, side, side});
        if (map.is_open(static_cast<int>(at.x), static_cast<int>(at.y))) points.push_back(at);
    }
    return points;
}

Sites sites_on(const Ground &map, size_t count)
{
    Sites sites;
    for (const vf_point at : points_in_the_open(map, count, 1)) sites.push_back({at, {0, 0}, 0});
    return sites;
}

Map map_of(const Context &context, const Ground &map)
{
    const auto side = static_cast<uint32_t>(map.side);
    return make_map(context, {side, side, {0, 0}, 1, nullptr, map.costs.data()});
}

// Boost's fastest graph, built beforehand. It finds costs and predecessors, but not owners.
class Dijkstra
{
  public:
    Dijkstra(const Ground &map, const Sites &sites)
        : costs(map.costs.size()), predecessors(map.costs.size()), colours(map.costs.size())
    {
        for (int y = 0; y < map.side; y++)
            for (int x = 0; x < map.side; x++) add_steps(map, x, y);
        graph = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), weights.begin(),
                      static_cast<uint32_t>(costs.size()));
        for (const vf_flood_site &site : sites)
            sources.push_back(
                map.index(static_cast<int>(site.position.x), static_cast<int>(site.position.y)));
    }

    void operator()()
    {
        const auto index = get(boost::vertex_index, graph);
        boost::dijkstra_shortest_paths(
            graph, sources.begin(), sources.end(),
            boost::make_iterator_property_map(predecessors.begin(), index),
            boost::make_iterator_property_map(costs.begin(), index), get(boost::edge_bundle, graph),
            index, std::less<>(), std::plus<>(), INFINITY, 0.0f, boost::default_dijkstra_visitor(),
            boost::make_iterator_property_map(colours.begin(), index));
    }

    std::vector<float> costs;

  private:
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, float,
                                                     boost::no_property, uint32_t, uint32_t>;

    void add_steps(const Ground &map, int x, int y)
    {
        for (int k = 0; k < 9 && map.is_open(x, y); k++) {
            const int i = x + k % 3 - 1, j = y + k / 3 - 1;
            if (k == 4 || !map.is_open(i, j) || !map.is_open(i, y) || !map.is_open(x, j)) continue;
            edges.emplace_back(map.index(x, y), map.index(i, j));
            weights.push_back((k % 2 ? 1 : std::sqrt(2.0f)) * (map.cost(x, y) + map.cost(i, j)) /
                              2);
        }
    }

    std::vector<std::pair<uint32_t, uint32_t>> edges;
    std::vector<float> weights;
    std::vector<uint32_t> sources, predecessors;
    std::vector<boost::default_color_type> colours;
    Graph graph;
};

void compare_floods(const Context &context, const Ground &map, size_t site_count, double target)
{
    const std::string name = "flood: " + map.name + ", " + std::to_string(site_count) +
                             (site_count > 1 ? " sites" : " site");
    if (!wants(name)) return;
    const Sites sites = sites_on(map, site_count);
    const Map world = map_of(context, map);
    const Flood flood = make_flood(world, sites);
    Dijkstra peer(map, sites);
    compare(
        name, [&] { check(vf_flood_set_sites(flood.get(), sites.data(), sites.size())); },
        "Boost Graph", std::ref(peer), target);

    std::vector<float> costs(map.costs.size());
    const vf_flood_fields out = {nullptr, costs.data(), nullptr, nullptr};
    check(vf_flood_read(flood.get(), nullptr, &out));
    for (size_t i = 0; i < costs.size(); i++)
        require(costs[i] == peer.costs[i] || std::abs(costs[i] / peer.costs[i] - 1) < 1e-4f,
                "the costs agree");
}

void time_lookups(const Context &context, const Ground &map)
{
    const Map world = map_of(context, map);
    const Flood flood = make_flood(world, sites_on(map, 100));
    const Points agents = points_in_the_open(map, 1000000, 2);
    Points copy(agents.size()), directions(agents.size());
    std::vector<uint32_t> regions(agents.size());
    std::vector<float> costs(agents.size());
    const vf_flood_fields out = {regions.data(), costs.data(), directions.data(), nullptr};
    const std::vector<double> times = median_times(
        {[&] { check(vf_flood_locate(flood.get(), packed(agents), &out)); },
         [&] { std::memcpy(copy.data(), agents.data(), agents.size() * sizeof(vf_point)); }});
    const double ratio = times[0] / times[1];
    std::printf(
        "\nAll three fields for 1 million agents take %.1f ms, and copying the agents %.2f. "
        "That is %.1f times as long, and the target is at most 10%s.\n",
        times[0], times[1], ratio, ratio > 10 ? ", missed" : "");
}

// Gaps of 2 to 6 cells between two walls in a row, with open ground before and behind.
std::vector<vf_rect> find_doors(const Ground &map, size_t count)
{
    std::vector<vf_rect> doors;
    for (const vf_point at : points_in_the_open(map, 1000000, 3)) {
        const int x = static_cast<int>(at.x), y = static_cast<int>(at.y);
        int end = x;
        while (map.is_open(end, y) && map.is_open(end, y - 1) && map.is_open(end, y + 1)) end++;
        if (map.is_open(x - 1, y) || map.is_open(end, y) || end - x < 2 || end - x > 6) continue;
        const vf_rect door = {static_cast<float>(x), static_cast<float>(y), static_cast<float>(end),
                              static_cast<float>(y + 1)};
        const auto is_same = [&](vf_rect other) {
            return other.min_x == door.min_x && other.min_y == door.min_y;
        };
        if (doors.size() < count && std::none_of(doors.begin(), doors.end(), is_same))
            doors.push_back(door);
    }
    return doors;
}

void print_repair(const char *name, const std::vector<double> &times, double fresh, double target)
{
    double mean = 0;
    for (const double time : times) mean += time / static_cast<double>(times.size());
    std::printf("| %s | %.3f | %.3f | %.1f | %.1f | ", name, mean,
                *std::max_element(times.begin(), times.end()), fresh, fresh / mean);
    if (target > 0) std::printf("%g%s ", target, fresh / mean < target ? ", missed" : "");
    std::printf("|\n");
}

// Each change is undone before the next.
void time_repairs(const Context &context, const Ground &map)
{
    constexpr size_t KINDS = 4, PLACES = 50;
    const Sites sites = sites_on(map, 100);
    const Map world = map_of(context, map);
    const Flood owner = make_flood(world, sites);
    vf_flood *flood = owner.get();
    const std::vector<vf_rect> doors = find_doors(map, PLACES);
    require(doors.size() == PLACES, "the map has enough doors");

    std::vector<Work> works;
    for (uint32_t id = 0; id < PLACES; id++) {
        works.emplace_back([&, id] { place_obstacle(world, doors[id]); });
        works.emplace_back([&] { remove_obstacle(world); });
        works.emplace_back([&, id] { check(vf_flood_remove(flood, id)); });
        works.emplace_back([&, id]() mutable { check(vf_flood_insert(flood, &sites[id], &id)); });
    }
    works.emplace_back([&] { check(vf_flood_set_sites(flood, sites.data(), sites.size())); });
    const std::vector<double> times = median_times(works);

    std::printf("\n### Repairs at %zu places on %s, 100 sites\n\n", PLACES, map.name.c_str());
    std::printf("| change | mean, ms | slowest, ms | fresh flood, ms | times as fast | target |\n");
    std::printf("| --- | ---: | ---: | ---: | ---: | ---: |\n");
    const char *names[KINDS] = {"a door closes", "a door opens", "a site goes", "a site appears"};
    for (size_t kind = 0; kind < KINDS; kind++) {
        std::vector<double> own;
        for (size_t place = 0; place < PLACES; place++) own.push_back(times[place * KINDS + kind]);
        print_repair(names[kind], own, times.back(), kind == 0 ? 20 : 0);
    }
}

// Shapes are discs and thin lines of up to `size` pixels, or single pixels if that is 0.
void compare_shapes(const Context &context, const std::string &name, int count, int size,
                    double target)
{
    if (!wants(name)) return;
    constexpr int SIDE = 2048;
    cv::Mat painted(SIDE, SIDE, CV_32S, cv::Scalar(-1));
    cv::RNG random(1);
    for (int label = 0; label < count; label++) {
        const cv::Point at = {random.uniform(0, SIDE), random.uniform(0, SIDE)};
        const cv::Point span = {random.uniform(-size, size + 1), random.uniform(-size, size + 1)};
        if (label % 2)
            cv::line(painted, at, at + span, label);
        else
            cv::circle(painted, at, std::abs(span.x) / 8, label, cv::FILLED);
    }

    const cv::Mat is_blank = painted == -1;
    cv::Mat labels(SIDE, SIDE, CV_32S), distances(SIDE, SIDE, CV_32F), peer_labels, peer_distances;
    const vf_region_raster shapes = {painted.ptr<uint32_t>(), {SIDE, SIDE, {}}, 0};
    const vf_shape_fields out = {labels.ptr<uint32_t>(), distances.ptr<float>()};
    compare(
        name, [&] { check(vf_regions_nearest(context.get(), &shapes, &out)); }, "OpenCV",
        [&] {
            cv::distanceTransform(is_blank, peer_distances, peer_labels, cv::DIST_L2,
                                  cv::DIST_MASK_5);
        },
        target);
    require(cv::norm(distances, peer_distances, cv::NORM_RELATIVE | cv::NORM_L1) < 0.02,
            "the distances agree");
}

void print_memory(const Ground &map)
{
    Meter meter;
    const Context context = make_context(VF_BACKEND_CPU, &meter);
    const Map world = map_of(context, map);
    const size_t before = meter.bytes;
    const Flood flood = make_flood(world, sites_on(map, 100));
    const size_t bytes = meter.bytes - before;
    std::printf("\nA flood takes %.1f bytes a cell, and the target is at most 24.\n",
                static_cast<double>(bytes) / static_cast<double>(map.costs.size()));
}

// On open ground, so that no formation has sites in a wall.
void compare_in_formation(const Context &context)
{
    constexpr uint32_t side = 512;
    const Map world =
        make_map(context, {side, side, {0, 0}, float{LAYOUT_SIDE} / side, nullptr, nullptr});
    const auto sites_in = [](layout kind) {
        Sites sites;
        for (const vf_point at : make_points(kind, 1000, 1)) sites.push_back({at, {0, 0}, 0});
        return sites;
    };
    formations_heading("Floods of 512 by 512 open cells, in formation");
    compare_formations("a flood from 1,000 sites", [&](layout kind) -> Work {
        return [&world, sites = sites_in(kind)] { make_flood(world, sites); };
    });
    const Flood flood = make_flood(world, sites_in(LAYOUT_UNIFORM));
    Points directions(100000);
    const vf_flood_fields out = {nullptr, nullptr, directions.data(), nullptr};
    compare_formations("directions for 100,000 agents", [&](layout kind) -> Work {
        return [&, agents = make_points(kind, directions.size(), 2)] {
            check(vf_flood_locate(flood.get(), packed(agents), &out));
        };
    });
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv);
    cv::setNumThreads(static_cast<int>(threads()));
    const Context context = make_context(VF_BACKEND_CPU);
    const Ground map = load_map();

    heading("Floods and shapes");
    compare_floods(context, map, 100, 8);
    compare_floods(context, map, 1, 0);
    compare_floods(context, with_random_costs(map), 100, 0);
    compare_shapes(context, "shapes: 200 discs and lines in 2048 by 2048", 200, 600, 2);
    compare_shapes(context, "shapes: 10,000 single pixels", 10000, 0, 2);
    if (wants("repairs")) time_repairs(context, map);
    if (wants("lookups")) time_lookups(context, map);
    if (wants("memory")) print_memory(map);
    compare_in_formation(context);
}
