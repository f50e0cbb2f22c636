// Indexing the sites and filling a 4096 by 4096 raster, beside OpenCV.
#include "harness.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cstdio>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

using namespace bench;

namespace
{

constexpr int SIDE = LAYOUT_SIDE; // So a pixel is one unit.
constexpr size_t PIXELS = size_t{SIDE} * SIDE;
constexpr vf_warp BENDS = {12, 64, 3, 7};

using Regions = std::vector<uint32_t>;

void rasterize(const Diagram &diagram, const Points &sites, vf_raster_method method, vf_fields out)
{
    vf_raster_options raster = vf_raster_options_default();
    raster.width = raster.height = SIDE;
    raster.method = method;
    check(vf_diagram_set_sites(diagram.get(), packed(sites)));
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

// With stores that pass the caches by, where there are such, which is the fastest way.
void fill_memory(Regions &regions)
{
    in_parallel(
        PIXELS,
        [&](size_t begin, size_t end) {
#ifdef __SSE2__
            for (size_t i = begin; i < end; i += 4)
                _mm_stream_si128(reinterpret_cast<__m128i *>(&regions[i]), _mm_set1_epi32(1));
#else
            std::fill(regions.data() + begin, regions.data() + end, 1);
#endif
        },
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
        "filling its memory", [&] { fill_memory(regions); }, 0.5);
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
    compare_with_opencv("with border distances", sites, {}, {regions.data(), nullptr, field.data()},
                        0);
    compare_with_opencv("10,000 clustered sites", make_points(LAYOUT_CLUSTERED, 10000, 1), {}, out,
                        0);
    compare_with_opencv("1 million uniform sites", make_points(LAYOUT_UNIFORM, 1000000, 1), {}, out,
                        0);
    if (wants("errors")) print_flood_errors(regions);
}
