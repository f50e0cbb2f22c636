// Indexing the sites and locating a million agents, beside nanoflann.
#include "kd_tree.h"

#include <cstdio>

using namespace bench;

namespace
{

// A diagram with its input and output, for a work to own.
struct Frame {
    Diagram diagram;
    Points sites, agents;
    std::vector<uint32_t> regions = std::vector<uint32_t>(agents.size());

    void locate()
    {
        const vf_fields out = {regions.data(), nullptr, nullptr};
        check(vf_diagram_locate(diagram.get(), packed(agents), &out));
    }
};

// The agents are scattered over the world, or else stand as the sites do.
void compare_in_formation(size_t site_count, size_t agent_count, bool are_scattered)
{
    const Context context = make_context(VF_BACKEND_CPU);
    const std::string name = with_commas(site_count) + " sites, " + with_commas(agent_count) +
                             (are_scattered ? " scattered agents" : " agents that stand likewise");
    compare_formations(name, [&](layout kind) {
        const auto frame = std::make_shared<Frame>(
            Frame{make_diagram(context), make_points(kind, site_count, 1),
                  make_points(are_scattered ? LAYOUT_UNIFORM : kind, agent_count, 2)});
        return [frame] {
            set_afresh(frame->diagram.get(), packed(frame->sites));
            frame->locate();
        };
    });
}

void compare_with_radii(size_t site_count, size_t agent_count, bool has_borders)
{
    const Points agents = make_points(LAYOUT_UNIFORM, agent_count, 2);
    std::vector<uint32_t> regions(agent_count);
    std::vector<float> borders(agent_count);
    const vf_fields out = {regions.data(), nullptr, has_borders ? borders.data() : nullptr};
    compare_radii(with_commas(site_count) + " sites, " + with_commas(agent_count) +
                      (has_borders ? " agents and their borders" : " agents"),
                  site_count, {}, [&](vf_diagram *diagram) {
                      return vf_diagram_locate(diagram, packed(agents), &out);
                  });
}

// Each frame, a share of the sites takes a step of up to `stride` along each axis, and 1,000 agents
// are located.
void print_change(const Points &sites, size_t moved, float stride, bool are_the_same)
{
    const std::string name = with_commas(moved) + " move by " +
                             with_commas(static_cast<size_t>(stride)) +
                             (are_the_same ? ", the same ones" : ", others each frame");
    if (!wants(name)) return;
    const Context context = make_context(VF_BACKEND_CPU);
    Frame frame = {make_diagram(context), sites, make_points(LAYOUT_UNIFORM, 1000, 2)};
    rng seeded = {1};
    std::vector<double> times;
    for (size_t first = 0; times.size() < 60; first += are_the_same ? 0 : moved) {
        for (size_t i = first; i < first + moved; i++) {
            vf_point &site = frame.sites[i % sites.size()];
            site = rng_point(&seeded,
                             {std::max(site.x - stride, 0.0f), std::max(site.y - stride, 0.0f),
                              std::min<float>(site.x + stride, LAYOUT_SIDE),
                              std::min<float>(site.y + stride, LAYOUT_SIDE)});
        }
        times.push_back(milliseconds_for([&] {
            check(vf_diagram_set_sites(frame.diagram.get(), packed(frame.sites)));
            frame.locate();
        }));
    }
    times.erase(times.begin(), times.begin() + 2); // These touch memory for the first time.
    std::sort(times.begin(), times.end());
    std::printf("| %s | %.1f | %.1f | %.1f |\n", name.c_str(), times[times.size() / 2],
                std::accumulate(times.begin(), times.end(), 0.0) /
                    static_cast<double>(times.size()),
                times.back());
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv);
    const Points agents = make_points(LAYOUT_UNIFORM, 1000000, 2);
    const Points crowds = make_points(LAYOUT_CLUSTERED, 1000000, 2);
    const Points uniform = make_points(LAYOUT_UNIFORM, 10000, 1);
    const Points clustered = make_points(LAYOUT_CLUSTERED, 10000, 1);
    const Points million = make_points(LAYOUT_UNIFORM, 1000000, 1);

    heading("Lookups of 1 million agents");
    compare_lookups("10,000 uniform sites", uniform, agents, 30);
    compare_lookups("10,000 clustered sites", clustered, agents, 20);
    compare_lookups("the same, with the agents in the clusters", clustered, crowds, 20);
    compare_lookups("1 million uniform sites", million, agents, 10);

    formations_heading("Lookups in formation, over the time for scattered sites");
    compare_in_formation(24000, 24000, false);
    compare_in_formation(24000, 24000, true);
    compare_in_formation(100, 1000000, true);
    compare_in_formation(1000, 1000000, true);
    compare_in_formation(10000, 1000000, true);

    radii_heading("Lookups of weighted sites, over the time for plain ones");
    compare_with_radii(10000, 1000000, false);
    compare_with_radii(24000, 24000, false);
    compare_with_radii(1000000, 1000000, false);
    compare_with_radii(10000, 100000, true);

    std::printf("\n### Frames in which some of a million sites move (%u threads)\n\n", threads());
    std::printf("| sites | median, ms | mean | slowest |\n| --- | ---: | ---: | ---: |\n");
    print_change(million, million.size(), 1, true);
    for (const float stride : {1.0f, float{LAYOUT_SIDE}})
        for (const bool are_the_same : {true, false})
            print_change(million, 10000, stride, are_the_same);
}
