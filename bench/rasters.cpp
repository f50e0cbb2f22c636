// Indexing the sites and filling a 4096 by 4096 raster, beside OpenCV.
#include "harness.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

#ifdef __x86_64__
#include <immintrin.h>
#endif

using namespace bench;

namespace
{

constexpr int SIDE = LAYOUT_SIDE; // So a pixel is one unit.
constexpr size_t PIXELS = size_t{SIDE} * SIDE;
constexpr vf_warp BENDS = {12, 64, 3, 7};

using Regions = std::vector<uint32_t>;

vf_raster_options whole_raster()
{
    vf_raster_options raster = vf_raster_options_default();
    raster.width = raster.height = SIDE;
    return raster;
}

void rasterize(const Diagram &diagram, const Points &sites, vf_raster_method method, vf_fields out)
{
    vf_raster_options raster = whole_raster();
    raster.method = method;
    set_afresh(diagram.get(), packed(sites));
    check(vf_diagram_rasterize(diagram.get(), &raster, &out));
}

// The seeds are drawn beforehand, and are not part of its time.
class DistanceTransform
{
  public:
    explicit DistanceTransform(const Points &sites) : seeds(SIDE, SIDE, CV_8U, cv::Scalar(1))
    {
        for (const vf_point site : sites) seeds.at<uint8_t>(line_of(site.y), line_of(site.x)) = 0;
    }

    void operator()()
    {
        cv::distanceTransform(seeds, distances, labels, cv::DIST_L2, cv::DIST_MASK_5,
                              cv::DIST_LABEL_PIXEL);
    }

  private:
    static int line_of(float coordinate)
    {
        return std::clamp(static_cast<int>(coordinate), 0, SIDE - 1);
    }

    cv::Mat seeds, distances, labels;
};

void compare_with_opencv(const std::string &name, const Points &sites, vf_warp warp, vf_fields out,
                         double target)
{
    if (!wants(name)) return;
    const Context context = make_context(VF_BACKEND_CPU);
    const Diagram diagram = make_diagram(context, warp);
    DistanceTransform peer(sites);
    compare(
        name, [&] { rasterize(diagram, sites, VF_METHOD_EXACT, out); }, "OpenCV", std::ref(peer),
        target);
}

// With wide stores that pass the caches by, where there are such, which is the fastest way.
#ifdef __x86_64__
__attribute__((target("avx"))) void fill_lines(uint32_t *begin, uint32_t *end)
{
    for (; begin < end; begin += 8)
        _mm256_stream_si256(reinterpret_cast<__m256i *>(begin), _mm256_set1_epi32(1));
}
#else
void fill_lines(uint32_t *begin, uint32_t *end)
{
    std::fill(begin, end, 1);
}
#endif

// All but the ends that are less than a cache line.
void fill_memory(Regions &regions)
{
    void *start = regions.data();
    size_t bytes = PIXELS * sizeof regions[0];
    auto *lines = static_cast<uint32_t *>(std::align(64, 1, start, bytes));
    in_parallel(
        bytes / 64 * 16, [&](size_t begin, size_t end) { fill_lines(lines + begin, lines + end); },
        1 << 16);
}

void compare_with_filling(const std::string &name, const Points &sites, Regions &regions)
{
    if (!wants(name)) return;
    const Context context = make_context(VF_BACKEND_CPU);
    const Diagram diagram = make_diagram(context);
    compare(
        name,
        [&] {
            rasterize(diagram, sites, VF_METHOD_EXACT, {regions.data(), nullptr, nullptr});
        },
        "filling its memory", [&] { fill_memory(regions); }, 0.56);
}

void compare_borders_as_sites_grow(vf_fields out)
{
    heading("Rasters with border distances");
    for (const size_t count :
         {100u, 1000u, 10000u, 30000u, 50000u, 65536u, 100000u, 300000u, 1000000u})
        compare_with_opencv("borders of " + with_commas(count) + " sites",
                            make_points(LAYOUT_UNIFORM, count, 1), {}, out, 4);
}

// `fill` is given a diagram of 10,000 sites in two teams.
void compare_in_formation(
    const std::string &name, vf_warp warp,
    const std::function<vf_status(vf_diagram *, const vf_raster_options *)> &fill)
{
    const Context context = make_context(VF_BACKEND_CPU);
    const Diagram diagram = make_diagram(context, warp);
    const vf_raster_options raster = whole_raster();
    std::vector<uint8_t> teams(10000);
    for (size_t i = 0; i < teams.size(); i++) teams[i] = i % 2;
    vf_roster roster = {};
    roster.teams = {teams.data(), sizeof teams[0], 0};
    compare_formations(name, [&](layout kind) -> Work {
        return [&, sites = make_points(kind, teams.size(), 1)] {
            check(vf_diagram_set_units(diagram.get(), packed(sites), &roster));
            check(fill(diagram.get(), &raster));
        };
    });
}

void compare_all_in_formation(Regions &regions, std::vector<float> &field)
{
    const auto filling = [](vf_fields out) {
        return [out](vf_diagram *diagram, const vf_raster_options *raster) {
            return vf_diagram_rasterize(diagram, raster, &out);
        };
    };
    formations_heading("Rasters of 10,000 sites in formation");
    compare_in_formation("regions", {}, filling({regions.data(), nullptr, nullptr}));
    compare_in_formation("distances", {}, filling({regions.data(), field.data(), nullptr}));
    compare_in_formation("borders", {}, filling({regions.data(), nullptr, field.data()}));
    compare_in_formation("warped", BENDS, filling({regions.data(), nullptr, nullptr}));
    std::vector<uint8_t> owners(PIXELS);
    compare_in_formation("teams", {}, [&](vf_diagram *diagram, const vf_raster_options *raster) {
        return vf_diagram_rasterize_teams(diagram, raster, INFINITY, owners.data());
    });
}

void compare_all_with_radii(Regions &regions, std::vector<float> &field)
{
    const auto filling = [](vf_fields out) {
        return [out, raster = whole_raster()](vf_diagram *diagram) {
            return vf_diagram_rasterize(diagram, &raster, &out);
        };
    };
    const vf_fields plain = {regions.data(), nullptr, nullptr},
                    bordered = {regions.data(), nullptr, field.data()};
    radii_heading("Rasters of weighted sites, over the time for plain ones");
    compare_radii("regions of 10,000 sites", 10000, {}, filling(plain));
    compare_radii("warped", 10000, BENDS, filling(plain));
    compare_radii("borders", 10000, {}, filling(bordered));
    compare_radii("regions of 1,000,000 sites", 1000000, {}, filling(plain));
    compare_radii("borders of 300,000 sites", 300000, {}, filling(bordered));
}

void print_flood_errors(Regions &exact)
{
    std::printf("\n### The jump flood's errors\n\n");
    std::printf("| uniform sites | wrong pixels in a million |\n| ---: | ---: |\n");
    const Context context = make_context(VF_BACKEND_CPU);
    const Diagram diagram = make_diagram(context);
    Regions flooded(PIXELS);
    for (const size_t count : {1000u, 10000u, 100000u}) {
        const Points sites = make_points(LAYOUT_UNIFORM, count, 1);
        rasterize(diagram, sites, VF_METHOD_EXACT, {exact.data(), nullptr, nullptr});
        rasterize(diagram, sites, VF_METHOD_JUMP_FLOOD, {flooded.data(), nullptr, nullptr});
        double wrong = 0;
        for (size_t i = 0; i < PIXELS; i++) wrong += exact[i] != flooded[i];
        std::printf("| %s | %.1f |\n", with_commas(count).c_str(), wrong / PIXELS * 1e6);
    }
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv);
    cv::setNumThreads(static_cast<int>(threads()));
    const Points sites = make_points(LAYOUT_UNIFORM, 10000, 1);
    Regions regions(PIXELS);
    std::vector<float> field(PIXELS);
    const vf_fields out = {regions.data(), nullptr, nullptr};

    heading("Rasters of 4096 by 4096");
    compare_with_opencv("regions of 10,000 uniform sites", sites, {}, out, 25);
    compare_with_filling("the same, beside the least that it could take", sites, regions);
    compare_with_opencv("the same, warped (the peer is not)", sites, BENDS, out, 3);
    compare_with_opencv("with distances", sites, {}, {regions.data(), field.data(), nullptr}, 0);
    compare_with_opencv("10,000 clustered sites", make_points(LAYOUT_CLUSTERED, 10000, 1), {}, out,
                        0);
    compare_with_opencv("1 million uniform sites", make_points(LAYOUT_UNIFORM, 1000000, 1), {}, out,
                        0);
    compare_borders_as_sites_grow({regions.data(), nullptr, field.data()});
    compare_all_in_formation(regions, field);
    compare_all_with_radii(regions, field);
    if (wants("errors")) print_flood_errors(regions);
}
