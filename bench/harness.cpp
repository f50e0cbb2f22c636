#include "harness.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace bench
{
namespace
{

constexpr size_t FEWEST_ROUNDS = 3, MOST_ROUNDS = 201;
constexpr double MILLISECONDS_PER_CASE = 1500;

unsigned thread_count = std::max(std::thread::hardware_concurrency(), 1u);
std::string wanted_words;

std::vector<std::vector<double>> sorted_times(const std::vector<Work> &works)
{
    std::vector<std::vector<double>> times(works.size());
    double spent = 0;
    for (size_t round = 0;
         round < FEWEST_ROUNDS || (round < MOST_ROUNDS && spent < MILLISECONDS_PER_CASE); round++) {
        for (size_t i = 0; i < works.size(); i++) {
            times[i].push_back(milliseconds_for(works[i]));
            spent += times[i].back();
        }
    }
    for (std::vector<double> &own : times) std::sort(own.begin(), own.end());
    return times;
}

void print_message(void * /*user*/, vf_log_level /*level*/, const char *message)
{
    std::fprintf(stderr, "voroflood: %s\n", message);
}

void *allocate_metered(void *user, size_t size, size_t alignment)
{
    auto *meter = static_cast<Meter *>(user);
    meter->allocations++;
    meter->bytes += size;
    meter->peak = std::max(meter->peak, meter->bytes);
    return std::aligned_alloc(alignment, size);
}

void release_metered(void *user, void *memory, size_t size)
{
    static_cast<Meter *>(user)->bytes -= size;
    std::free(memory);
}

} // namespace

void start(int argc, char **argv, unsigned usual_threads)
{
    if (usual_threads > 0) thread_count = usual_threads;
    for (int i = 1; i < argc; i++) {
        if (std::string(argv[i]) == "--threads" && i + 1 < argc)
            thread_count = static_cast<unsigned>(std::max(std::atoi(argv[++i]), 1));
        else
            wanted_words = argv[i];
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

unsigned threads()
{
    return thread_count;
}

bool wants(const std::string &name)
{
    return name.find(wanted_words) != std::string::npos;
}

void require(bool holds, const std::string &what)
{
    if (holds) return;
    std::fprintf(stderr, "the benchmark failed: %s\n", what.c_str());
    std::exit(EXIT_FAILURE);
}

void check(vf_status status)
{
    if (status != VF_OK) require(false, vf_last_error());
}

vf_context_options context_options(vf_backend backend)
{
    vf_context_options options = vf_context_options_default();
    options.backend = backend;
    options.threads = thread_count;
    options.log.write = print_message;
    return options;
}

Context make_context(vf_backend backend, Meter *meter, unsigned own_threads)
{
    vf_context_options options = context_options(backend);
    options.threads = own_threads;
    if (meter) options.allocator = {allocate_metered, release_metered, meter};
    vf_context *context = nullptr;
    check(vf_context_create(&options, &context));
    return {context, vf_context_destroy};
}

Diagram make_diagram(const Context &context, vf_warp warp)
{
    const vf_diagram_options options = {{0, 0, LAYOUT_SIDE, LAYOUT_SIDE}, warp};
    vf_diagram *diagram = nullptr;
    check(vf_diagram_create(context.get(), &options, &diagram));
    return {diagram, vf_diagram_destroy};
}

void set_afresh(vf_diagram *diagram, vf_points sites, const vf_roster *roster)
{
    check(vf_diagram_set_sites(diagram, {}));
    check(vf_diagram_set_units(diagram, sites, roster));
}

Map make_map(const Context &context, const vf_map_options &options)
{
    vf_map *map = nullptr;
    check(vf_map_create(context.get(), &options, &map));
    return {map, vf_map_destroy};
}

Flood make_flood(const Map &map, const std::vector<vf_flood_site> &sites, float radius)
{
    vf_flood_options options = vf_flood_options_default();
    options.radius = radius;
    vf_flood *flood = nullptr;
    check(vf_flood_create(map.get(), &options, &flood));
    check(vf_flood_set_sites(flood, sites.data(), sites.size()));
    return {flood, vf_flood_destroy};
}

void place_obstacle(const Map &map, vf_rect area, uint32_t id)
{
    vf_edit edit = {};
    edit.kind = VF_PLACE_OBSTACLE;
    edit.id = id;
    edit.area = area;
    check(vf_map_edit(map.get(), &edit, 1));
}

void remove_obstacle(const Map &map, uint32_t id)
{
    vf_edit edit = {};
    edit.kind = VF_REMOVE_OBSTACLE;
    edit.id = id;
    check(vf_map_edit(map.get(), &edit, 1));
}

Points make_points(layout kind, size_t count, uint64_t seed)
{
    Points points(count);
    layout_fill(kind, seed, points.data(), count);
    return points;
}

vf_points packed(const Points &points)
{
    return {&points.data()->x, points.size(), 0};
}

void in_parallel(size_t count, const std::function<void(size_t, size_t)> &work, size_t share)
{
    std::atomic<size_t> next{0};
    const auto take_shares = [&] {
        for (size_t begin; (begin = next.fetch_add(share)) < count;)
            work(begin, std::min(begin + share, count));
    };
    std::vector<std::thread> others;
    while (others.size() + 1 < thread_count && (others.size() + 1) * share < count)
        others.emplace_back(take_shares);
    take_shares();
    for (std::thread &other : others) other.join();
}

double milliseconds_for(const Work &work)
{
    const auto began = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
        .count();
}

std::vector<double> median_times(const std::vector<Work> &works)
{
    std::vector<double> medians;
    for (const std::vector<double> &times : sorted_times(works))
        medians.push_back(times[times.size() / 2]);
    return medians;
}

Times times_alone(const Work &work)
{
    const std::vector<double> times = sorted_times({work})[0];
    return {times[times.size() / 2], times[times.size() * 99 / 100]};
}

void heading(const std::string &title)
{
    std::printf("\n### %s (%u thread%s)\n\n", title.c_str(), thread_count,
                thread_count == 1 ? "" : "s");
    std::printf("| case | ours, ms | peer | peer, ms | times as fast | target |\n");
    std::printf("| --- | ---: | --- | ---: | ---: | ---: |\n");
}

void compare(const std::string &name, const Work &ours, const std::string &peer_name,
             const Work &peer, double target)
{
    const std::vector<double> times = median_times({ours, peer});
    print_comparison(name, times[0], peer_name, times[1], target);
}

void print_comparison(const std::string &name, double ours, const std::string &peer_name,
                      double peer, double target)
{
    const double ratio = peer / ours;
    std::printf("| %s | %.*f | %s | %.*f | %.*f | ", name.c_str(), ours < 1 ? 3 : 1, ours,
                peer_name.c_str(), peer < 1 ? 3 : 1, peer, ratio < 2 ? 2 : 1, ratio);
    if (target > 0) std::printf("%g%s ", target, ratio < target ? ", missed" : "");
    std::printf("|\n");
}

// The time of the first work, and how many times as long each of the others takes.
static void print_ratios(const std::string &name, const std::vector<Work> &works)
{
    const std::vector<double> times = median_times(works);
    std::printf("| %s | %.3g |", name.c_str(), times[0]);
    for (size_t i = 1; i < times.size(); i++) std::printf(" %.2f |", times[i] / times[0]);
    std::printf("\n");
}

void formations_heading(const std::string &title)
{
    std::printf("\n### %s (%u thread%s)\n\n| work | scattered, ms |", title.c_str(), thread_count,
                thread_count == 1 ? "" : "s");
    for (const layout kind : formations) std::printf(" %s |", layout_name(kind));
    std::printf("\n| --- | ---: |");
    for (int i = 0; i < FORMATION_COUNT; i++) std::printf(" ---: |");
    std::printf("\n");
}

void compare_formations(const std::string &name, const std::function<Work(layout)> &prepare)
{
    if (!wants(name + " in formation")) return;
    std::vector<Work> works = {prepare(LAYOUT_UNIFORM)};
    for (const layout kind : formations) works.push_back(prepare(kind));
    print_ratios(name, works);
}

void radii_heading(const std::string &title)
{
    std::printf("\n### %s (%u thread%s)\n\n", title.c_str(), thread_count,
                thread_count == 1 ? "" : "s");
    std::printf(
        "| work | no radii, ms | up to the spacing | and one of 400 | and one of 1,500 |\n");
    std::printf("| --- | ---: | ---: | ---: | ---: |\n");
}

void compare_radii(const std::string &name, size_t site_count, vf_warp warp,
                   const std::function<vf_status(vf_diagram *)> &ask)
{
    if (!wants(name + " with radii")) return;
    const Context context = make_context(VF_BACKEND_CPU);
    const Diagram diagram = make_diagram(context, warp);
    Points sites = make_points(LAYOUT_UNIFORM, site_count, 1);
    sites[0] = {LAYOUT_SIDE / 2.0f, LAYOUT_SIDE / 2.0f};
    std::vector<float> radii(site_count);
    rng seeded = {3};
    for (float &radius : radii)
        radius = rng_between(&seeded, 0, LAYOUT_SIDE / std::sqrt(static_cast<float>(site_count)));

    std::vector<Work> works;
    for (const float giant : {0.0f, radii[0], 400.0f, 1500.0f}) {
        works.push_back([&, giant] {
            radii[0] = giant;
            vf_roster roster = {};
            if (giant > 0) roster.radii.first = radii.data();
            set_afresh(diagram.get(), packed(sites), &roster);
            check(ask(diagram.get()));
        });
    }
    print_ratios(name, works);
}

std::string with_commas(size_t number)
{
    std::string digits = std::to_string(number);
    for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

} // namespace bench
