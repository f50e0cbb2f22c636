// Indexing the sites and locating a million agents, beside nanoflann.
#include "kd_tree.h"

using namespace bench;

int main(int argc, char **argv)
{
    start(argc, argv);
    const Points agents = make_points(LAYOUT_UNIFORM, 1000000, 2);
    const Points crowds = make_points(LAYOUT_CLUSTERED, 1000000, 2);
    const Points uniform = make_points(LAYOUT_UNIFORM, 10000, 1);
    const Points clustered = make_points(LAYOUT_CLUSTERED, 10000, 1);
    const Points million = make_points(LAYOUT_UNIFORM, 1000000, 1);

    heading("Lookups of 1 million agents");
    compare_lookups("10,000 uniform sites", uniform, agents, 15);
    compare_lookups("10,000 clustered sites", clustered, agents, 8);
    compare_lookups("the same, with the agents in the clusters", clustered, crowds, 8);
    compare_lookups("1 million uniform sites", million, agents, 5);
}
