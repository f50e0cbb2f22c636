// The hard layouts at 100,000 sites, beside nanoflann.
#include "kd_tree.h"

using namespace bench;

int main(int argc, char **argv)
{
    start(argc, argv);
    constexpr size_t site_count = 100000;
    heading("Hard layouts of 100,000 sites, with uniform agents");
    for (int i = 0; i < LAYOUT_COUNT; i++) {
        const auto kind = static_cast<layout>(i);
        // Where floats cannot tell the sites apart, nanoflann visits them all for each agent.
        const bool is_slow_for_the_peer = kind == LAYOUT_ALL_EQUAL || kind == LAYOUT_ULP_BLOCK ||
                                          kind == LAYOUT_CLUSTER_AND_OUTLIER;
        const size_t agent_count = is_slow_for_the_peer ? 3000 : 300000;
        compare_lookups(layout_name(kind) + (", " + with_commas(agent_count)) + " agents",
                        make_points(kind, site_count, 1),
                        make_points(LAYOUT_UNIFORM, agent_count, 2), 1.5);
    }
}
