// Building and editing the graph beside CGAL, and what reading it and asking it cost.
#include "cgal.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

using namespace bench;

namespace
{

using Graph = std::unique_ptr<vf_graph, void (*)(vf_graph *)>;

constexpr size_t SITE_COUNT = 100000;

Diagram diagram_of(const Context &context, const Points &sites)
{
    Diagram diagram = make_diagram(context);
    check(vf_diagram_set_sites(diagram.get(), packed(sites)));
    return diagram;
}

Graph graph_of(const Diagram &diagram)
{
    vf_graph *graph = nullptr;
    check(vf_graph_create(diagram.get(), &graph));
    return {graph, vf_graph_destroy};
}

void require_agreement(const Graph &graph, const Cgal &peer)
{
    size_t count = 0;
    check(vf_graph_triangles(graph.get(), nullptr, 0, &count));
    require(count == peer.triangle_count(), "the two sides have different numbers of triangles");
}

void compare_builds(const Context &context, layout kind, size_t count, double target)
{
    const std::string name = "build, " + with_commas(count) + " sites, " + layout_name(kind);
    if (!wants(name)) return;

    const Points sites = make_points(kind, count, 1);
    const Diagram diagram = diagram_of(context, sites);
    require_agreement(graph_of(diagram), Cgal(sites));
    compare(
        name, [&] { graph_of(diagram); }, "CGAL", [&] { const Cgal peer(sites); }, target);
}

// Each round moves other sites, up to `reach` along each axis, and both sides make the same moves.
class RandomWalk
{
  public:
    static constexpr size_t MOVES = 10000;

    RandomWalk(Points start, float stride) : sites(std::move(start)), reach(stride)
    {
    }

    template <typename Move> void play_round(Move move)
    {
        for (size_t i = 0; i < MOVES; i++) {
            const uint32_t id = rng_below(&seeded, sites.size());
            const vf_point from = sites[id];
            sites[id] =
                rng_point(&seeded, {std::max(from.x - reach, 0.0f), std::max(from.y - reach, 0.0f),
                                    std::min<float>(from.x + reach, LAYOUT_SIDE),
                                    std::min<float>(from.y + reach, LAYOUT_SIDE)});
            move(id, sites[id]);
        }
    }

  private:
    Points sites;
    float reach;
    rng seeded = {7};
};

void compare_moves(const Context &context, const std::string &how_far, float reach)
{
    const std::string name = with_commas(RandomWalk::MOVES) + " moves among " +
                             with_commas(SITE_COUNT) + " sites, " + how_far;
    if (!wants(name)) return;

    const Points sites = make_points(LAYOUT_UNIFORM, SITE_COUNT, 1);
    const Graph graph = graph_of(diagram_of(context, sites));
    Cgal peer(sites);
    peer.number_vertices(sites);
    const auto our_move = [&](uint32_t id, vf_point to) {
        check(vf_graph_move(graph.get(), id, to));
    };
    const auto peer_move = [&](uint32_t id, vf_point to) { peer.move(id, to); };

    RandomWalk ours(sites, reach), theirs(sites, reach);
    compare(
        name, [&] { ours.play_round(our_move); }, "CGAL", [&] { theirs.play_round(peer_move); }, 1);
    require_agreement(graph, peer);
}

void print_cost(const std::string &name, const Diagram &diagram, const Work &work, double limit)
{
    if (!wants(name)) return;
    const std::vector<double> times = median_times({work, [&] { graph_of(diagram); }});
    const double builds = times[0] / times[1];
    std::printf("| %s | %.1f | %.1f | ", name.c_str(), times[0], builds);
    if (limit > 0) std::printf("%g%s ", limit, builds > limit ? ", missed" : "");
    std::printf("|\n");
}

void print_array_costs(const Context &context, size_t count)
{
    const Diagram diagram = diagram_of(context, make_points(LAYOUT_UNIFORM, count, 1));
    const Graph owner = graph_of(diagram);
    const vf_graph *graph = owner.get();
    const vf_graph_sizes sizes = vf_graph_capacities(graph);
    Points positions(sizes.ids), corners(sizes.corners);
    std::vector<uint32_t> starts(sizes.ids + 1);
    std::vector<vf_link> links(sizes.links);
    std::vector<vf_edge> edges(sizes.edges);
    std::vector<vf_cell> cells(sizes.ids);
    std::vector<vf_triangle> triangles(sizes.triangles);
    const vf_adjacency near = {sizes.ids, positions.data(), starts.data(), links.data(),
                               sizes.links};

    size_t length = 0;
    const std::pair<const char *, std::function<vf_status()>> writers[] = {
        {"neighbours", [&] { return vf_graph_adjacency(graph, &near, &length); }},
        {"edges", [&] { return vf_graph_edges(graph, edges.data(), sizes.edges, &length); }},
        {"cells",
         [&] {
             return vf_graph_cells(graph, cells.data(), corners.data(), sizes.corners, &length);
         }},
        {"triangles",
         [&] { return vf_graph_triangles(graph, triangles.data(), sizes.triangles, &length); }},
    };
    for (const auto &writer : writers)
        print_cost(
            std::string("write the ") + writer.first + " of " + with_commas(count) + " sites",
            diagram, [&] { check(writer.second()); }, 0);
}

void print_disc_cost(const Context &context, const std::string &name, const Points &sites,
                     float radius, double limit)
{
    const Diagram diagram = diagram_of(context, sites);
    const Graph graph = graph_of(diagram);
    const Work search = [&] {
        vf_disc disc = {};
        size_t found = 0;
        check(vf_graph_best_discs(graph.get(), radius, &disc, 1, &found));
        require(disc.count >= 95, "the best disc covers fewer sites than an average one");
    };
    print_cost("best disc, " + name, diagram, search, limit);
}

void print_disc_costs(const Context &context)
{
    const auto radius_for = [](double sites_in_disc) {
        return static_cast<float>(LAYOUT_SIDE * std::sqrt(sites_in_disc / SITE_COUNT / M_PI));
    };
    const Points uniform = make_points(LAYOUT_UNIFORM, SITE_COUNT, 1);
    const Points lattice = make_points(LAYOUT_LATTICE, SITE_COUNT, 1);
    const Points circle = make_points(LAYOUT_CIRCLE, SITE_COUNT, 1);
    Points crowd = uniform;
    for (size_t id = 0; id < SITE_COUNT * 9 / 10; id++)
        crowd[id] = {crowd[id].x / 32 + 1000, crowd[id].y / 32 + 1000};

    print_disc_cost(context, "uniform, 100 to a disc", uniform, radius_for(100), 20);
    print_disc_cost(context, "lattice, 100 to a disc", lattice, radius_for(100), 20);
    const float spacing = lattice[1].x - lattice[0].x;
    print_disc_cost(context, "lattice, a radius of 5.5 spacings", lattice, 5.5f * spacing, 20);
    print_disc_cost(context, "lattice, a radius of 5.7 spacings", lattice, 5.7f * spacing, 20);
    print_disc_cost(context, "uniform, 60,000 to a disc", uniform, radius_for(60000), 100);
    print_disc_cost(context, "lattice, 60,000 to a disc", lattice, radius_for(60000), 100);
    print_disc_cost(context, "a crowd of 90,000 that nearly fits", crowd, 70, 100);
    print_disc_cost(context, "a circle that nearly fits", circle, 1999, 0);
}

void print_memory(size_t count)
{
    const std::string name = "memory, " + with_commas(count) + " sites";
    if (!wants(name)) return;

    Meter meter;
    const Context context = make_context(VF_BACKEND_CPU, &meter);
    const Diagram diagram = diagram_of(context, make_points(LAYOUT_UNIFORM, count, 1));

    const size_t before = meter.peak = meter.bytes;
    const Graph graph = graph_of(diagram);
    const size_t built = meter.peak - before;
    uint32_t id = VF_NO_REGION;
    check(vf_graph_insert(graph.get(), {1, 1}, &id));
    const size_t grown = meter.bytes - before;
    std::printf("| %s | %zu | %zu | 150%s |\n", name.c_str(), built / count, grown / count,
                std::max(built, grown) > 150 * count ? ", missed" : "");
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv);
    const Context context = make_context(VF_BACKEND_CPU);
    const size_t counts[] = {SITE_COUNT, 1000000};

    heading("The graph, beside a peer that has one thread");
    for (const size_t count : counts) compare_builds(context, LAYOUT_UNIFORM, count, 2);
    for (const layout kind : {LAYOUT_LATTICE, LAYOUT_CIRCLE, LAYOUT_CLUSTERED})
        for (const size_t count : counts) compare_builds(context, kind, count, 1);
    compare_moves(context, "a step", 1);
    compare_moves(context, "past a neighbour", 20);
    compare_moves(context, "anywhere", LAYOUT_SIDE);

    std::printf("\n| case | ms | in builds of the graph | at most |\n");
    std::printf("| --- | ---: | ---: | ---: |\n");
    for (const size_t count : counts) print_array_costs(context, count);
    print_disc_costs(context);

    std::printf("\n| case | bytes a site, at the build's peak | once it has grown | at most |\n");
    std::printf("| --- | ---: | ---: | ---: |\n");
    for (const size_t count : counts) print_memory(count);
}
