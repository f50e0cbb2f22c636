// A terrain's plan and tiles beside OpenCV, and whole bakes by the real program. The bakes write
// gigabytes to the temporary folder and take minutes, so they run only if asked for by name.
#include "harness.h"

#include <opencv2/imgproc.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <filesystem>

using namespace bench;

namespace
{

constexpr int SIDE = 4096;
constexpr size_t PIXELS = size_t{SIDE} * SIDE;

using Terrain = std::unique_ptr<vf_terrain, void (*)(vf_terrain *)>;

Terrain make_terrain(const Context &context)
{
    vf_terrain *terrain;
    check(vf_terrain_create(context.get(), nullptr, &terrain));
    return {terrain, vf_terrain_destroy};
}

void compare_tiles(const Context &context)
{
    const Terrain terrain = make_terrain(context);
    const vf_terrain_plan plan = vf_terrain_contents(terrain.get());
    const float scale = (SIDE - 1) / plan.options.extent.x;
    cv::Mat seeds(SIDE, SIDE, CV_8U, cv::Scalar(1)), distances, labels;
    for (size_t id = 0; id < plan.region_count; id++) {
        const vf_point site = plan.regions[id].site;
        seeds.at<uint8_t>(static_cast<int>(site.y * scale), static_cast<int>(site.x * scale)) = 0;
    }
    const Work peer = [&] {
        cv::distanceTransform(seeds, distances, labels, cv::DIST_L2, cv::DIST_MASK_5,
                              cv::DIST_LABEL_PIXEL);
    };

    std::vector<float> heights(PIXELS);
    std::vector<uint32_t> regions(PIXELS);
    std::vector<uint8_t> biomes(PIXELS);
    std::vector<vf_weights> weights(PIXELS);
    const auto row = [&](const std::string &name, vf_tile tile, vf_terrain_layers out,
                         double target) {
        if (wants(name))
            compare(
                name, [&] { check(vf_terrain_tile(terrain.get(), &tile, &out)); }, "OpenCV", peer,
                target);
    };
    const vf_tile whole = {{SIDE, SIDE, {}}, {}, false};
    const vf_tile middle = {{8 * SIDE, 8 * SIDE, {}}, {4 * SIDE, 4 * SIDE, SIDE, SIDE}, false};
    vf_terrain_layers two = {};
    two.heights = heights.data();
    two.regions = regions.data();
    vf_terrain_layers four = two;
    four.biomes = biomes.data();
    four.weights = weights.data();

    heading("Terrain tiles of 4096 by 4096");
    row("tile of heights and regions, the whole world", whole, two, 1);
    row("tile of heights and regions, from a world of 32768", middle, two, 1);
    row("tile of all four layers", whole, four, 0);
}

void time_plan(const Context &context, const Meter &meter)
{
    const Terrain terrain = make_terrain(context);
    const double peak = static_cast<double>(meter.peak) / 1e6,
                 kept = static_cast<double>(meter.bytes) / 1e6;
    Points points = make_points(LAYOUT_UNIFORM, 1000000, 1);
    for (vf_point &point : points) point = {4 * point.x, 4 * point.y};
    std::vector<float> heights(points.size());
    vf_terrain_layers out = {};
    out.heights = heights.data();
    const std::vector<double> times =
        median_times({[&] { make_terrain(context); },
                      [&] { check(vf_terrain_sample(terrain.get(), packed(points), &out)); }});
    std::printf(
        "\nThe default plan takes %.0f ms and %.0f MB, and keeps %.0f MB. Heights at a million "
        "scattered points take %.0f ms.\n",
        times[0], peak, kept, times[1]);
}

struct Cost {
    double seconds, cpu_seconds, megabytes;
};

Cost bake(unsigned side)
{
    const std::string size = std::to_string(side) + "x" + std::to_string(side);
    const std::string thread_count = std::to_string(threads());
    std::string folder = std::filesystem::temp_directory_path() / "voroflood-bake-XXXXXX";
    require(mkdtemp(folder.data()), "a temporary folder");
    std::fflush(stdout);

    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) {
        if (std::freopen("/dev/null", "w", stdout))
            execl(PROGRAM, PROGRAM, "bake", "-o", folder.c_str(), "--size", size.c_str(),
                  "--backend", "cpu", "--threads", thread_count.c_str(), nullptr);
        _exit(1);
    }
    int status = 1;
    rusage usage = {};
    wait4(child, &status, 0, &usage);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::filesystem::remove_all(folder);
    require(status == 0, "the bake");
    return {taken.count(),
            static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec),
            static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

void compare_bakes()
{
    const Cost small = bake(8192), large = bake(32768);
    std::printf("\n### Bakes, with the plain preset's four layers\n\n");
    std::printf("| size | time | CPU time | peak memory |\n| --- | ---: | ---: | ---: |\n");
    std::printf("| 8192 by 8192 | %.1f s | %.1f s | %.0f MB |\n", small.seconds, small.cpu_seconds,
                small.megabytes);
    std::printf("| 32768 by 32768 | %.1f s | %.1f s | %.0f MB (target: under 500) |\n",
                large.seconds, large.cpu_seconds, large.megabytes);
    std::printf("| ratio | %.1f (target: 18 or less) | %.1f | %.2f (target: 1.2 or less) |\n",
                large.seconds / small.seconds, large.cpu_seconds / small.cpu_seconds,
                large.megabytes / small.megabytes);
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv);
    if (wants("bakes") && !wants("")) {
        compare_bakes();
        return 0;
    }
    cv::setNumThreads(static_cast<int>(threads()));
    compare_tiles(make_context(VF_BACKEND_CPU));
    Meter meter;
    if (wants("plan")) time_plan(make_context(VF_BACKEND_CPU, &meter), meter);
}
