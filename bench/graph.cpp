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

Diagram diagram_of(const Context &context, const Points &sites, const float *radii = nullptr)
{
    Diagram diagram = make_diagram(context);
    vf_roster roster = {};
    roster.radii.first = radii;
    check(vf_diagram_set_units(diagram.get(), packed(sites), &roster));
    return diagram;
}

// Up to this many times the sites' mean spacing.
std::vector<float> random_radii(size_t count, float spacings)
{
    rng seeded = {5};
    std::vector<float> radii(count);
    for (float &radius : radii)
        radius =
            rng_between(&seeded, 0, spacings * LAYOUT_SIDE / std::sqrt(static_cast<float>(count)));
    return radii;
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

void compare_weighted_builds(const Context &context, size_t count)
{
    const std::string name = "build, " + with_commas(count) + " sites, with radii";
    if (!wants(name)) return;

    const Points sites = make_points(LAYOUT_UNIFORM, count, 1);
    const std::vector<float> radii = random_radii(count, 1);
    const Diagram diagram = diagram_of(context, sites, radii.data());
    size_t ours = 0, theirs = 0;
    check(vf_graph_triangles(graph_of(diagram).get(), nullptr, 0, &ours));
    compare(
        name, [&] { graph_of(diagram); }, "CGAL, regular",
        [&] { theirs = regular_triangle_count(sites, radii); }, 1);
    require(ours == theirs, "the two sides have different numbers of triangles");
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

// A graph, and arrays for all that it writes.
struct Tables {
    Tables(const Context &context, Points given, const float *radii = nullptr)
        : sites(std::move(given)), diagram(diagram_of(context, sites, radii)),
          owner(graph_of(diagram))
    {
    }

    Points sites;
    Diagram diagram;
    Graph owner;
    vf_graph *graph = owner.get();
    vf_graph_sizes sizes = vf_graph_capacities(graph);
    Points positions{sizes.ids}, corners{sizes.corners};
    std::vector<uint32_t> starts = std::vector<uint32_t>(sizes.ids + 1);
    std::vector<vf_link> links{sizes.links};
    std::vector<vf_edge> edges{sizes.edges};
    std::vector<vf_cell> cells{sizes.ids};
    std::vector<vf_triangle> triangles{sizes.triangles};
    size_t length = 0;
    rng seeded = {3};
};

struct Call {
    const char *name;
    void (*run)(Tables &);
};

const Call writers[] = {
    {"neighbours",
     [](Tables &all) {
         const vf_adjacency near = {all.sizes.ids, all.positions.data(), all.starts.data(),
                                    all.links.data(), all.sizes.links};
         check(vf_graph_adjacency(all.graph, &near, &all.length));
     }},
    {"edges",
     [](Tables &all) {
         check(vf_graph_edges(all.graph, all.edges.data(), all.sizes.edges, &all.length));
     }},
    {"cells",
     [](Tables &all) {
         check(vf_graph_cells(all.graph, all.cells.data(), all.corners.data(), all.sizes.corners,
                              &all.length));
     }},
    {"triangles",
     [](Tables &all) {
         check(
             vf_graph_triangles(all.graph, all.triangles.data(), all.sizes.triangles, &all.length));
     }},
};

void print_array_costs(const Context &context, size_t count)
{
    const auto name_of = [&](const Call &writer) {
        return std::string("write the ") + writer.name + " of " + with_commas(count) + " sites";
    };
    const auto is_wanted = [&](const Call &writer) { return wants(name_of(writer)); };
    if (std::none_of(std::begin(writers), std::end(writers), is_wanted)) return;
    Tables all(context, make_points(LAYOUT_UNIFORM, count, 1));
    for (const Call &writer : writers)
        print_cost(
            name_of(writer), all.diagram, [&] { writer.run(all); }, 0);
}

constexpr size_t ARMY = 24000;
constexpr vf_rect WORLD = {0, 0, LAYOUT_SIDE, LAYOUT_SIDE};

// Each site goes back to its place, so that the formation lasts.
template <typename Place> void move_and_return(Tables &all, size_t count, Place place)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t id = rng_below(&all.seeded, all.sites.size());
        check(vf_graph_move(all.graph, id, place(all.sites[id])));
        check(vf_graph_move(all.graph, id, all.sites[id]));
    }
}

const Call queries[] = {
    {"build", [](Tables &all) { check(vf_graph_rebuild(all.graph, all.diagram.get())); }},
    {"locate 10,000 points",
     [](Tables &all) {
         for (size_t i = 0; i < 10000; i++)
             vf_graph_region_at(all.graph, rng_point(&all.seeded, WORLD));
     }},
    {"1,000 moves to another's place and back",
     [](Tables &all) {
         move_and_return(all, 1000, [&](vf_point) {
             return all.sites[rng_below(&all.seeded, all.sites.size())];
         });
     }},
    {"20 steps out of place and back",
     [](Tables &all) {
         move_and_return(all, 20, [&](vf_point at) {
             return rng_point(&all.seeded, {at.x - 1, at.y - 1, at.x + 1, at.y + 1});
         });
     }},
    {"the 5 best discs",
     [](Tables &all) {
         vf_disc discs[5];
         check(vf_graph_best_discs(all.graph, 150, discs, std::size(discs), &all.length));
     }},
    {"the 5 smallest circles",
     [](Tables &all) {
         vf_disc discs[5];
         check(vf_graph_smallest_circles(all.graph, discs, std::size(discs), &all.length));
     }},
    {"the largest empty circle",
     [](Tables &all) {
         vf_disc disc;
         check(vf_graph_largest_empty_circle(all.graph, &disc));
     }},
};

void compare_in_formation(const Context &context, const Call &call)
{
    compare_formations(call.name, [&](layout kind) -> Work {
        const auto all = std::make_shared<Tables>(context, make_points(kind, ARMY, 1));
        return [all, call] { call.run(*all); };
    });
}

void compare_with_radii(const Context &context, const Call &call)
{
    if (!wants(std::string(call.name) + " with radii or none")) return;
    const Points sites = make_points(LAYOUT_UNIFORM, ARMY, 1);
    Tables plain(context, sites), small(context, sites, random_radii(ARMY, 0.5f).data()),
        large(context, sites, random_radii(ARMY, 1).data());
    const std::vector<double> times = median_times(
        {[&] { call.run(plain); }, [&] { call.run(small); }, [&] { call.run(large); }});
    std::printf("| %s | %.3g | %.2f | %.2f |\n", call.name, times[0], times[1] / times[0],
                times[2] / times[0]);
}

void print_fit_cost(const Context &context, size_t count)
{
    Tables all(context, make_points(LAYOUT_UNIFORM, count, 1));
    print_cost(
        "equal shares for " + with_commas(count) + " sites", all.diagram,
        [&] { check(vf_graph_fit_radii(all.graph, nullptr, nullptr)); }, 0);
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
    for (const size_t count : counts)
        compare_builds(context, LAYOUT_UNIFORM, count, threads() == 1 ? 1.5 : 2.7);
    for (const layout kind : {LAYOUT_LATTICE, LAYOUT_CIRCLE, LAYOUT_CLUSTERED})
        for (const size_t count : counts) compare_builds(context, kind, count, 1);
    for (const size_t count : counts) compare_weighted_builds(context, count);
    compare_moves(context, "a step", 1);
    compare_moves(context, "past a neighbour", 20);
    compare_moves(context, "anywhere", LAYOUT_SIDE);

    std::printf("\n| case | ms | in builds of the graph | at most |\n");
    std::printf("| --- | ---: | ---: | ---: |\n");
    for (const size_t count : counts) print_array_costs(context, count);
    print_disc_costs(context);
    for (const size_t count : {100u, 10000u}) print_fit_cost(context, count);

    formations_heading("24,000 sites in formation");
    for (const Call &call : queries) compare_in_formation(context, call);
    for (const Call &call : writers) compare_in_formation(context, call);

    std::printf("\n| 24,000 sites | no radii, ms | radii of up to half their spacing | up to all "
                "of it |\n");
    std::printf("| --- | ---: | ---: | ---: |\n");
    for (const Call &call : queries) compare_with_radii(context, call);
    for (const Call &call : writers) compare_with_radii(context, call);

    std::printf("\n| case | bytes a site, at the build's peak | once it has grown | at most |\n");
    std::printf("| --- | ---: | ---: | ---: |\n");
    for (const size_t count : counts) print_memory(count);
}
