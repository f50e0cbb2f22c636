// What ten times the sites, agents or pixels costs, and how much memory the index takes.
#include "harness.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

using namespace bench;

namespace
{

struct Load {
    size_t sites, agents, pixels;
};

// A frame that sets the sites, and then locates the agents or fills the pixels.
class Frame
{
  public:
    Frame(const Context &context, Load load)
        : diagram(make_diagram(context)), sites(make_points(LAYOUT_UNIFORM, load.sites, 1)),
          agents(make_points(LAYOUT_UNIFORM, load.agents, 2)),
          regions(std::max(load.agents, load.pixels)), raster(vf_raster_options_default())
    {
        raster.width = raster.height = static_cast<uint32_t>(std::sqrt(load.pixels));
    }

    void operator()()
    {
        const vf_fields out = {regions.data(), nullptr, nullptr};
        set_afresh(diagram.get(), packed(sites));
        check(vf_diagram_locate(diagram.get(), packed(agents), &out));
        if (raster.width > 0) check(vf_diagram_rasterize(diagram.get(), &raster, &out));
    }

  private:
    Diagram diagram;
    Points sites, agents;
    std::vector<uint32_t> regions;
    vf_raster_options raster;
};

void print_growth(const std::string &name, const std::vector<Load> &loads)
{
    if (!wants(name)) return;
    const Context context = make_context(VF_BACKEND_CPU);
    std::vector<double> times;
    for (const Load load : loads) {
        Frame frame(context, load);
        times.push_back(median_times({std::ref(frame)})[0]);
    }

    double worst = 0;
    std::printf("| %s |", name.c_str());
    for (size_t i = 0; i < times.size(); i++) {
        std::printf("%s %.2f", i > 0 ? "," : "", times[i]);
        if (i > 0) worst = std::max(worst, times[i] / times[i - 1]);
    }
    std::printf(" | %.1f |\n", worst);
}

void print_memory(size_t sites)
{
    Meter meter;
    const Context context = make_context(VF_BACKEND_CPU, &meter);
    Frame(context, {sites, 5 * sites + 1000, 0})();
    std::printf("| %s | %.2f | %.2f |\n", with_commas(sites).c_str(),
                static_cast<double>(meter.peak) / 1e6, 200e-6 * static_cast<double>(sites) + 4);
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv);
    constexpr size_t k = 1000, m = 1000000;
    std::printf("\n### Growth on the CPU (%u threads)\n\n", threads());
    std::printf("| each step is ten times the last | ms | worst step (at most 13) |\n");
    std::printf("| --- | --- | ---: |\n");
    print_growth("sites from 1,000 to 10 million, for 1 million agents",
                 {{k, m, 0}, {10 * k, m, 0}, {100 * k, m, 0}, {m, m, 0}, {10 * m, m, 0}});
    print_growth("agents from 10,000 to 100 million, for 10,000 sites", {{10 * k, 10 * k, 0},
                                                                         {10 * k, 100 * k, 0},
                                                                         {10 * k, m, 0},
                                                                         {10 * k, 10 * m, 0},
                                                                         {10 * k, 100 * m, 0}});
    print_growth("sites from 1,000 to 1 million, for 16 million pixels",
                 {{k, 0, 16 * m}, {10 * k, 0, 16 * m}, {100 * k, 0, 16 * m}, {m, 0, 16 * m}});
    print_growth(
        "pixels from 160,000 to 160 million, for 10,000 sites",
        {{10 * k, 0, 160 * k}, {10 * k, 0, 1600 * k}, {10 * k, 0, 16 * m}, {10 * k, 0, 160 * m}});

    if (!wants("memory")) return 0;
    std::printf("\n### All the library's memory, with the cache built\n\n");
    std::printf("| sites | peak, MB | limit, MB |\n| ---: | ---: | ---: |\n");
    for (const size_t sites : {size_t{100}, 4 * k, 10 * k, 100 * k, m}) print_memory(sites);
}
