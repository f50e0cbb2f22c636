// Routes across cells beside Boost Graph's A*, and routes that keep away from sites.
#include "harness.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <cmath>
#include <cstdio>

using namespace bench;

namespace
{

constexpr size_t SITES = 100000, QUERIES = 200;

using Graph = std::unique_ptr<vf_graph, void (*)(vf_graph *)>;
using Search = std::unique_ptr<vf_search, void (*)(vf_search *)>;
using Queries = std::vector<vf_route_query>;

// Boost's usual graph, and its most compact, which cannot be edited.
using Lists =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, float>;
using Compressed = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, float,
                                                      boost::no_property, uint32_t, uint32_t>;

// Its maps are kept from one query to the next.
template <typename Rows> class BoostRouter
{
  public:
    explicit BoostRouter(const vf_graph *graph)
        : sites(SITES), parents(SITES), costs(SITES), ranks(SITES), colours(SITES)
    {
        std::vector<uint32_t> starts(SITES + 1);
        std::vector<vf_link> links(vf_graph_capacities(graph).links);
        const vf_adjacency all = {SITES, sites.data(), starts.data(), links.data(), links.size()};
        size_t link_count;
        check(vf_graph_adjacency(graph, &all, &link_count));

        std::vector<std::pair<uint32_t, uint32_t>> pairs;
        std::vector<float> lengths;
        for (uint32_t id = 0; id < SITES; id++) {
            for (uint32_t i = starts[id]; i < starts[id + 1]; i++) {
                pairs.emplace_back(id, links[i].to);
                lengths.push_back(links[i].length);
            }
        }
        if constexpr (std::is_same_v<Rows, Lists>)
            for (size_t i = 0; i < pairs.size(); i++)
                boost::add_edge(pairs[i].first, pairs[i].second, lengths[i], rows);
        else
            rows =
                Rows(boost::edges_are_sorted, pairs.begin(), pairs.end(), lengths.begin(), SITES);
    }

    double cost_of(const vf_route_query &query)
    {
        const uint32_t goal = query.to_region;
        const auto estimate = [&](Vertex id) {
            const float dx = sites[id].x - sites[goal].x, dy = sites[id].y - sites[goal].y;
            return std::sqrt(dx * dx + dy * dy);
        };
        try {
            boost::astar_search(rows, query.from_region, estimate,
                                boost::weight_map(boost::get(boost::edge_bundle, rows))
                                    .predecessor_map(parents.data())
                                    .distance_map(costs.data())
                                    .rank_map(ranks.data())
                                    .color_map(colours.data())
                                    .visitor(StopAt{{}, goal}));
        } catch (const StopAt &) {
            chain.assign(1, goal);
            while (chain.back() != query.from_region) chain.push_back(parents[chain.back()]);
        }
        return costs[goal];
    }

  private:
    using Vertex = typename Rows::vertex_descriptor;

    struct StopAt : boost::default_astar_visitor {
        uint32_t goal;

        void examine_vertex(Vertex id, const Rows & /*graph*/) const
        {
            if (id == goal) throw *this; // Boost has no other way to stop.
        }
    };

    Rows rows;
    Points sites;
    std::vector<Vertex> parents, chain;
    std::vector<float> costs, ranks;
    std::vector<boost::default_color_type> colours;
};

Graph make_graph(const Context &context, const Points &sites)
{
    const Diagram diagram = make_diagram(context);
    check(vf_diagram_set_sites(diagram.get(), packed(sites)));
    vf_graph *graph = nullptr;
    check(vf_graph_create(diagram.get(), &graph));
    return {graph, vf_graph_destroy};
}

std::vector<double> costs_of(const Search &search, Queries queries, vf_route_kind kind)
{
    std::vector<double> costs;
    for (vf_route_query &query : queries) {
        query.kind = kind;
        vf_route route;
        check(vf_search_find(search.get(), &query, &route));
        require(route.outcome == VF_OUTCOME_FOUND, vf_outcome_text(route.outcome));
        costs.push_back(route.cost);
    }
    return costs;
}

void compare_cell_routes(const Context &context)
{
    const Graph graph = make_graph(context, make_points(LAYOUT_UNIFORM, SITES, 1));
    const vf_network_options options = {nullptr, 16 * LAYOUT_SIDE / std::sqrt(float{SITES})};
    vf_network *network = nullptr;
    vf_search *created = nullptr;
    check(vf_network_create(graph.get(), &options, &network));
    check(vf_network_create_search(network, &created));
    Search search(created, vf_search_destroy);

    rng seeded = {1};
    Queries queries(QUERIES, vf_route_query_default());
    for (vf_route_query &query : queries) {
        query.from_region = rng_below(&seeded, SITES);
        query.to_region = rng_below(&seeded, SITES);
    }
    BoostRouter<Lists> lists(graph.get());
    BoostRouter<Compressed> compressed(graph.get());
    std::vector<double> cheapest(QUERIES), exact, zoned;
    const Work cells = [&] { exact = costs_of(search, queries, VF_ROUTE_CELLS); };
    const Work zones = [&] { zoned = costs_of(search, queries, VF_ROUTE_ZONED); };
    const auto peer = [&](auto &router) -> Work {
        return [&] {
            for (size_t i = 0; i < QUERIES; i++) cheapest[i] = router.cost_of(queries[i]);
        };
    };

    heading("200 routes between random pairs of 100,000 sites");
    compare("cells", cells, "Boost Graph, adjacency_list", peer(lists), 3);
    compare("cells", cells, "Boost Graph, compressed rows", peer(compressed), 3);
    compare("zones", zones, "Boost Graph, compressed rows", peer(compressed), 20);
    double excess = 0;
    for (size_t i = 0; i < QUERIES; i++) {
        require(std::fabs(exact[i] / cheapest[i] - 1) < 1e-5, "a route is not as cheap as Boost's");
        excess += 100 * (zoned[i] / exact[i] - 1) / QUERIES;
    }
    std::printf(
        "\nRoutes over zones are %.1f%% longer on average, and the target is at most 5%%.\n",
        excess);
    search.reset();
    vf_network_destroy(network);
}

void time_roadmap(const Context &context)
{
    const Graph graph = make_graph(context, make_points(LAYOUT_UNIFORM, 1000, 1));
    vf_roadmap *roadmap = nullptr;
    vf_search *created = nullptr;
    check(vf_roadmap_create(graph.get(), &roadmap));
    check(vf_roadmap_create_search(roadmap, &created));
    Search search(created, vf_search_destroy);

    const Points ends = make_points(LAYOUT_UNIFORM, 2 * QUERIES, 2);
    Queries queries(QUERIES, vf_route_query_default());
    for (size_t i = 0; i < QUERIES; i++) {
        queries[i].from = ends[2 * i];
        queries[i].to = ends[2 * i + 1];
        queries[i].clearance = 20;
        queries[i].snap = true;
    }
    const std::vector<double> times =
        median_times({[&] { costs_of(search, queries, VF_ROUTE_SHORTEST); },
                      [&] { costs_of(search, queries, VF_ROUTE_SAFEST); }});
    std::printf(
        "\nAmong 1,000 sites, a route with a clearance takes %.0f µs, and a safest route %.0f.\n",
        1000 * times[0] / QUERIES, 1000 * times[1] / QUERIES);
    search.reset();
    vf_roadmap_destroy(roadmap);
}

constexpr float RING_RADIUS = LAYOUT_SIDE / 4.0f;

// Clearances that fit between the sites of both rings, and of neither.
constexpr float NARROW = RING_RADIUS / 16384, WIDE = RING_RADIUS / 256;

// A place relative to the ring's centre, in radii.
vf_point on_ring(double x, double y)
{
    return {static_cast<float>(LAYOUT_SIDE / 2.0 + RING_RADIUS * x),
            static_cast<float>(LAYOUT_SIDE / 2.0 + RING_RADIUS * y)};
}

struct RingTrip {
    const char *name;
    vf_point from, to;
    vf_route_kind kind;
    float clearance, caution;
    bool is_on_network = false;
};

double time_ring_trip(const Context &context, size_t count, const RingTrip &trip)
{
    const double step = 2 * M_PI / static_cast<double>(count);
    Points sites;
    for (double angle = 0; sites.size() < count; angle += step)
        sites.push_back(on_ring(std::cos(angle), std::sin(angle)));
    const Graph graph = make_graph(context, sites);
    vf_roadmap *roadmap = nullptr;
    vf_network *network = nullptr;
    vf_search *created = nullptr;
    const vf_network_options options = vf_network_options_default();
    check(trip.is_on_network ? vf_network_create(graph.get(), &options, &network)
                             : vf_roadmap_create(graph.get(), &roadmap));
    check(network ? vf_network_create_search(network, &created)
                  : vf_roadmap_create_search(roadmap, &created));
    Search search(created, vf_search_destroy);

    vf_route_query query = vf_route_query_default();
    query.from = trip.from;
    query.to = trip.to;
    query.kind = trip.kind;
    query.clearance = trip.clearance;
    query.caution = trip.caution;
    query.snap = query.approach = true;
    vf_route route;
    const double time = median_times({[&] { check(vf_search_find(created, &query, &route)); }})[0];
    search.reset();
    vf_network_destroy(network);
    vf_roadmap_destroy(roadmap);
    return time;
}

// Every cell of a ring reaches its centre, and a line that follows it turns at every site.
void time_rings(const Context &context)
{
    const vf_point centre = on_ring(0, 0), near = on_ring(-0.9, -0.1), far = on_ring(0.8, 0.3);
    const vf_point before = on_ring(-1.2, -0.1), beyond = on_ring(1.1, 0.4);
    const RingTrip trips[] = {
        {"inside", near, far, VF_ROUTE_SHORTEST, NARROW, 0},
        {"across", before, beyond, VF_ROUTE_SHORTEST, NARROW, 0},
        {"out of it", near, beyond, VF_ROUTE_SHORTEST, NARROW, 0},
        {"round, too wide to enter", before, beyond, VF_ROUTE_SHORTEST, WIDE, 0},
        {"approaching the centre", before, centre, VF_ROUTE_SHORTEST, WIDE, 0},
        {"approaching from inside", centre, beyond, VF_ROUTE_SHORTEST, WIDE, 0},
        {"snapped from the centre", centre, on_ring(1.9, 1.9), VF_ROUTE_SHORTEST,
         1.01f * RING_RADIUS, 0},
        {"across, with caution", before, beyond, VF_ROUTE_SHORTEST, NARROW, 4},
        {"safest, out of it", near, beyond, VF_ROUTE_SAFEST, 0, 0},
        {"safest, round", before, beyond, VF_ROUTE_SAFEST, 0, 0},
        {"network, across", before, beyond, VF_ROUTE_SHORTEST, 0, 0, true},
        {"network, from the centre", centre, far, VF_ROUTE_SHORTEST, 0, 0, true},
    };
    std::printf(
        "\n| a route among a ring | ms, 2,500 sites | ms, 25,000 | growth; n log n is 13 |\n"
        "| --- | ---: | ---: | ---: |\n");
    for (const RingTrip &trip : trips) {
        const double few = time_ring_trip(context, 2500, trip);
        const double many = time_ring_trip(context, 25000, trip);
        std::printf("| %s | %.2f | %.2f | %.1f |\n", trip.name, few, many, many / few);
    }
}

// The same trips, between points anywhere in the bounds, whatever the sites' layout.
void compare_in_formation(const Context &context, const std::string &name, vf_route_kind kind,
                          float clearance)
{
    struct World {
        Graph graph;
        std::unique_ptr<vf_network, void (*)(vf_network *)> network{nullptr, vf_network_destroy};
        std::unique_ptr<vf_roadmap, void (*)(vf_roadmap *)> roadmap{nullptr, vf_roadmap_destroy};
        Search search{nullptr, vf_search_destroy};
    };
    const Points ends = make_points(LAYOUT_UNIFORM, 40, 2);
    compare_formations(name, [&](layout formation) -> Work {
        const std::shared_ptr<World> world(
            new World{make_graph(context, make_points(formation, 24000, 1))});
        vf_network *network = nullptr;
        vf_roadmap *roadmap = nullptr;
        vf_search *search = nullptr;
        check(clearance > 0 || kind == VF_ROUTE_SAFEST
                  ? vf_roadmap_create(world->graph.get(), &roadmap)
                  : vf_network_create(world->graph.get(), nullptr, &network));
        check(network ? vf_network_create_search(network, &search)
                      : vf_roadmap_create_search(roadmap, &search));
        world->network.reset(network);
        world->roadmap.reset(roadmap);
        world->search.reset(search);
        return [world, &ends, kind, clearance] {
            for (size_t i = 0; i < ends.size(); i += 2) {
                vf_route_query query = vf_route_query_default();
                query.from = ends[i];
                query.to = ends[i + 1];
                query.kind = kind;
                query.clearance = clearance;
                query.snap = true;
                vf_route route;
                check(vf_search_find(world->search.get(), &query, &route));
            }
        };
    });
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv, 1);
    const Context context = make_context(VF_BACKEND_CPU);
    if (wants("cells and zones")) compare_cell_routes(context);
    if (wants("roadmap")) time_roadmap(context);
    if (wants("rings")) time_rings(context);

    formations_heading("20 routes among 24,000 sites in formation");
    compare_in_formation(context, "chains of regions", VF_ROUTE_CELLS, 0);
    compare_in_formation(context, "lines through regions", VF_ROUTE_SHORTEST, 0);
    compare_in_formation(context, "lines with a clearance", VF_ROUTE_SHORTEST, 4);
    compare_in_formation(context, "safest routes", VF_ROUTE_SAFEST, 0);
}
