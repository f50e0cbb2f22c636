// What a whole frame costs at each size, which is to set the sites and then locate the agents.
#include "kd_tree.h"

#include <cstdio>

using namespace bench;

namespace
{

void print_frame(layout kind, size_t site_count, size_t agent_count, double target)
{
    const std::string name = std::string(layout_name(kind)) + " | " + with_commas(site_count) +
                             " | " + with_commas(agent_count) + " |";
    if (!wants(name)) return;
    const Points sites = make_points(kind, site_count, 1),
                 agents = make_points(kind, agent_count, 2);
    const Context context = make_context(VF_BACKEND_CPU);
    const Diagram diagram = make_diagram(context);
    std::vector<uint32_t> ours(agent_count), theirs(agent_count);
    const vf_fields out = {ours.data(), nullptr, nullptr};
    const Work frame = [&] {
        set_afresh(diagram.get(), packed(sites));
        check(vf_diagram_locate(diagram.get(), packed(agents), &out));
    };

    frame();
    const Times own = times_alone(frame);
    const auto peer_times = [&](bool is_sorted) {
        return times_alone([&] { locate_with_nanoflann(sites, agents, is_sorted, theirs.data()); });
    };
    const Times peer = std::min(peer_times(false), peer_times(true),
                                [](Times a, Times b) { return a.median < b.median; });
    require_same_distances(name, sites, agents, ours, theirs);
    const double ratio = peer.median / own.median;
    std::printf("| %s %.3g | %.3g | %.4g | %.4g | %.1f%s |\n", name.c_str(), own.median,
                own.slowest, peer.median, peer.slowest, ratio, ratio < target ? ", missed" : "");
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv);
    std::printf("\n### Whole frames on the CPU (%u threads)\n\n", threads());
    std::printf("| layout | sites | agents | median, ms | 99th percentile | nanoflann | its 99th | "
                "times as fast |\n| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n");
    print_frame(LAYOUT_UNIFORM, 5000, 5000, 3);
    for (const layout kind : {LAYOUT_UNIFORM, LAYOUT_CLUSTERED})
        for (const size_t sites : {100u, 10000u, 1000000u})
            for (const size_t agents : {1000u, 30000u, 1000000u, 10000000u})
                print_frame(kind, sites, agents,
                            kind == LAYOUT_UNIFORM && sites == 10000 && agents == 1000000 ? 30 : 1);
}
