// OpenCL on the first GPU, or else the first device: its start, whole frames on data that stay
// there, calls on host memory, and a crowd. The peers are the CPU back end, which must give the
// same bytes, and plain copies on the device and over the bus.
#include "walkers.h"

#include <voroflood/opencl.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <filesystem>

using namespace bench;

namespace
{

constexpr size_t MILLION = 1000000, SIDE = 4096, PIXELS = SIDE * SIDE;
constexpr size_t RESULTS_SIZE = PIXELS * sizeof(uint32_t);
constexpr vf_warp BENDS = {12, 64, 3, 7};

using Buffer = std::unique_ptr<_cl_mem, decltype(&clReleaseMemObject)>;

cl_context gpu;
cl_command_queue queue;
cl_device_type device_type;

void check_cl(cl_int error)
{
    require(error == CL_SUCCESS, "OpenCL error " + std::to_string(error));
}

void open_device()
{
    cl_platform_id platforms[16];
    cl_uint count = 0;
    clGetPlatformIDs(16, platforms, &count);
    cl_device_id device = nullptr;
    for (const cl_device_type type :
         {cl_device_type{CL_DEVICE_TYPE_GPU}, cl_device_type{CL_DEVICE_TYPE_ALL}})
        for (cl_uint i = 0; i < count && i < 16 && !device; i++)
            clGetDeviceIDs(platforms[i], type, 1, &device, nullptr);
    require(device, "there is no OpenCL device");
    check_cl(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof device_type, &device_type, nullptr));
    gpu = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue = clCreateCommandQueue(gpu, device, CL_QUEUE_PROFILING_ENABLE, nullptr);
}

Buffer make_buffer(size_t size, const void *contents = nullptr)
{
    return {clCreateBuffer(gpu, contents ? CL_MEM_COPY_HOST_PTR : 0, size,
                           const_cast<void *>(contents), nullptr),
            clReleaseMemObject};
}

Context adopt(const char *cache_folder = nullptr)
{
    vf_context_options options = context_options(VF_BACKEND_OPENCL);
    options.opencl_loader = TIMING_LOADER;
    options.cache_folder = cache_folder;
    vf_context *context = nullptr;
    check(vf_context_create_on_queue(&options, queue, &context));
    return {context, vf_context_destroy};
}

// Returns the seconds that each family takes to build, test and warm.
std::vector<double> time_start(const char *cache_folder)
{
    Context context(nullptr, vf_context_destroy);
    std::vector<double> seconds;
    for (uint32_t kernels = VF_LOOKUP_KERNELS; kernels < VF_ALL_KERNELS; kernels *= 2) {
        const auto began = std::chrono::steady_clock::now();
        if (!context) context = adopt(cache_folder);
        check(vf_context_prepare(context.get(), kernels));
        seconds.push_back(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    }
    return seconds;
}

void report_start()
{
    if (!wants("start")) return;
    std::printf("\n| start, in seconds | lookup | border | nearby | jump flood | terrain | crowd | "
                "weighted lookup | weighted border |\n"
                "| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n");
    std::string folder = std::filesystem::temp_directory_path() / "voroflood-XXXXXX";
    require(mkdtemp(folder.data()), "there is no temporary folder");
    const std::pair<const char *, const char *> starts[] = {
        {"cold", nullptr},
        {"cold, and filling the cache", folder.c_str()},
        {"from the cache", folder.c_str()}};
    for (const auto &[name, cache_folder] : starts) {
        const std::vector<double> seconds = time_start(cache_folder);
        std::printf("| %s |", name);
        for (const double each : seconds) std::printf(" %.2f |", each);
        std::printf("\n");
    }
    std::filesystem::remove_all(folder);
}

enum class Call {
    lookup,
    raster,
    borders,
    enemies
};

// Setting the sites, and one call.
struct Frame {
    std::string name;
    Call call;
    layout site_layout;
    size_t site_count;
    layout agent_layout = LAYOUT_UNIFORM;
    size_t agent_count = 0;
    vf_warp warp = {};
    uint32_t k = 1;
};

vf_raster_options whole_raster()
{
    vf_raster_options raster = vf_raster_options_default();
    raster.width = raster.height = SIDE;
    return raster;
}

// A frame's input, with four teams mixed together.
struct Scene {
    Frame frame;
    Points sites, agents;
    std::vector<uint8_t> teams;
    size_t result_count;

    explicit Scene(const Frame &given)
        : frame(given), sites(make_points(given.site_layout, given.site_count, 1)),
          agents(make_points(given.agent_layout, std::max<size_t>(given.agent_count, 1), 2)),
          teams(given.site_count),
          result_count(given.call == Call::lookup    ? given.agent_count
                       : given.call == Call::enemies ? given.site_count * given.k
                                                     : PIXELS)
    {
        for (size_t i = 0; i < teams.size(); i++) teams[i] = i % 4;
    }

    size_t bytes_in() const
    {
        return (frame.site_count + frame.agent_count) * sizeof(vf_point);
    }

    void play_in_memory(vf_diagram *diagram, const vf_point *crowd, uint32_t *results) const
    {
        const vf_roster roster = {{teams.data(), 1, 0}, {}, {}, {}};
        const vf_raster_options raster = whole_raster();
        const vf_query enemies = vf_query_among_sites(VF_ENEMIES);
        vf_fields out = {results, nullptr, nullptr};
        if (frame.call == Call::borders)
            out = {nullptr, nullptr, reinterpret_cast<float *>(results)};
        set_afresh(diagram, packed(sites), &roster);
        check(frame.call == Call::lookup
                  ? vf_diagram_locate(diagram, {&crowd->x, frame.agent_count, 0}, &out)
              : frame.call == Call::enemies
                  ? vf_diagram_nearest(diagram, &enemies, frame.k, results, nullptr)
                  : vf_diagram_rasterize(diagram, &raster, &out));
    }

    void play_on_device(vf_diagram *diagram, cl_mem site_buffer, cl_mem team_buffer, cl_mem crowd,
                        cl_mem results) const
    {
        const vf_cl_roster roster = {{team_buffer, 0, 1, 0}, {}, {}};
        const vf_raster_options raster = whole_raster();
        const vf_cl_query enemies = vf_cl_query_among_sites(VF_ENEMIES);
        vf_cl_fields out = {results, nullptr, nullptr};
        if (frame.call == Call::borders) out = {nullptr, nullptr, results};
        vf_request *setting = nullptr;
        check(vf_diagram_enqueue_set_units(diagram, {site_buffer, 0, sites.size(), 0}, &roster,
                                           nullptr, &setting));
        check(
            frame.call == Call::lookup
                ? vf_diagram_enqueue_locate(diagram, {crowd, 0, frame.agent_count, 0}, &out,
                                            nullptr)
            : frame.call == Call::enemies
                ? vf_diagram_enqueue_nearest(diagram, &enemies, frame.k, results, nullptr, nullptr)
                : vf_diagram_enqueue_rasterize(diagram, &raster, &out, nullptr));
        check_cl(clFinish(queue));
        check(vf_request_wait(setting));
    }
};

std::vector<std::pair<std::string, cl_event>> launches;

// Runs a work once more, and lists the milliseconds of its kernels, in the order of their first
// use.
std::string kernel_times(const Work &work)
{
    using Hook = void (*)(const char *, cl_event);
    auto *on_launch = static_cast<Hook *>(dlsym(dlopen(TIMING_LOADER, RTLD_NOW), "on_launch"));
    launches.clear();
    *on_launch = [](const char *name, cl_event event) { launches.emplace_back(name, event); };
    work();
    *on_launch = nullptr;

    std::string list;
    double sum = 0;
    for (size_t i = 0; i < launches.size(); i++) {
        const auto &[name, event] = launches[i];
        cl_ulong start = 0, end = 0;
        check_cl(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start,
                                         nullptr));
        check_cl(
            clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr));
        clReleaseEvent(event);
        sum += static_cast<double>(end - start) / 1e6;
        if (i + 1 < launches.size() && launches[i + 1].first == name) continue;
        char entry[100];
        std::snprintf(entry, sizeof entry, "%s%s %.3g", list.empty() ? "" : ", ", name.c_str(),
                      sum);
        list += entry;
        sum = 0;
    }
    return list;
}

// In bytes a millisecond, those read and those written together.
double copy_bandwidth()
{
    const Buffer from = make_buffer(RESULTS_SIZE), to = make_buffer(RESULTS_SIZE);
    const uint32_t word = 1;
    check_cl(clEnqueueFillBuffer(queue, from.get(), &word, sizeof word, 0, RESULTS_SIZE, 0, nullptr,
                                 nullptr));
    return 2.0 * RESULTS_SIZE /
           times_alone([&] {
               check_cl(clEnqueueCopyBuffer(queue, from.get(), to.get(), 0, 0, RESULTS_SIZE, 0,
                                            nullptr, nullptr));
               check_cl(clFinish(queue));
           }).median;
}

void report_on_device(const Context &context, const Frame &frame, double bandwidth)
{
    if (!wants(frame.name)) return;
    const Scene scene(frame);
    const Context cpu = make_context(VF_BACKEND_CPU);
    const Diagram on_device = make_diagram(context, frame.warp),
                  on_cpu = make_diagram(cpu, frame.warp);
    const size_t size = scene.result_count * sizeof(uint32_t);
    const Buffer sites = make_buffer(scene.sites.size() * sizeof(vf_point), scene.sites.data());
    const Buffer agents = make_buffer(scene.agents.size() * sizeof(vf_point), scene.agents.data());
    const Buffer teams = make_buffer(scene.teams.size(), scene.teams.data()),
                 results = make_buffer(size);
    std::vector<uint32_t> given(scene.result_count), known(scene.result_count);

    const Work work = [&] {
        scene.play_on_device(on_device.get(), sites.get(), teams.get(), agents.get(),
                             results.get());
    };
    const double own = times_alone(work).median;
    const double peer = times_alone([&] {
                            scene.play_in_memory(on_cpu.get(), scene.agents.data(), known.data());
                        }).median;
    const std::string kernels = kernel_times(work);
    check_cl(clEnqueueReadBuffer(queue, results.get(), CL_TRUE, 0, size, given.data(), 0, nullptr,
                                 nullptr));
    require(given == known, frame.name + " has other bytes than on the CPU");
    std::printf("| %s | %.4g | %.4g | %zu | %.2g%% | %s |\n", frame.name.c_str(), own, peer,
                launches.size(),
                100 * static_cast<double>(scene.bytes_in() + size) / own / bandwidth,
                kernels.c_str());
}

void report_from_host(const Context &context, const Frame &frame)
{
    if (!wants("host memory, " + frame.name)) return;
    const Scene scene(frame);
    const Diagram diagram = make_diagram(context, frame.warp);
    const size_t in = scene.bytes_in(), out = scene.result_count * sizeof(uint32_t);
    void *pinned = nullptr;
    check(vf_context_allocate_pinned(context.get(), in + out, &pinned));
    auto *crowd = static_cast<vf_point *>(pinned);
    auto *results = static_cast<uint32_t *>(pinned) + in / sizeof(uint32_t);
    std::copy(scene.agents.begin(), scene.agents.end(), crowd);
    std::vector<uint32_t> ordinary(scene.result_count);

    const Buffer buffer = make_buffer(std::max(in, out));
    const std::vector<double> times = median_times({
        [&] {
            check_cl(clEnqueueWriteBuffer(queue, buffer.get(), CL_FALSE, 0, in, crowd, 0, nullptr,
                                          nullptr));
            check_cl(clEnqueueReadBuffer(queue, buffer.get(), CL_TRUE, 0, out, results, 0, nullptr,
                                         nullptr));
        },
        [&] { scene.play_in_memory(diagram.get(), crowd, results); },
        [&] { scene.play_in_memory(diagram.get(), scene.agents.data(), ordinary.data()); },
    });
    require(std::memcmp(results, ordinary.data(), out) == 0,
            frame.name + " has other bytes in pinned memory");
    std::printf("| %s | %.4g | %.4g | %.2f | %.4g |\n", frame.name.c_str(), times[0], times[1],
                times[1] / times[0], times[2]);
    vf_context_release_pinned(context.get(), pinned, in + out);
}

void step_on_device(const simulation &run, cl_mem walkers, double time)
{
    const auto floats = [&](size_t offset) {
        return vf_cl_floats{walkers, offset, sizeof(walker)};
    };
    vf_cl_crowd crowd = {};
    crowd.count = run.plan->count;
    crowd.positions = floats(offsetof(walker, at));
    crowd.velocities = floats(offsetof(walker, velocity));
    crowd.radii = floats(offsetof(walker, radius));
    crowd.speeds = floats(offsetof(walker, speed));
    crowd.map = run.map;
    crowd.floods = run.floods;
    crowd.flood_count = run.flood_count;
    vf_request *request = nullptr;
    check(vf_crowd_enqueue_step(run.context, &crowd, time, TICK, nullptr, &request));
    check_cl(clFinish(queue));
    check(vf_request_wait(request));
}

void report_crowd(const Context &context)
{
    if (!wants("crowd")) return;
    const size_t count = device_type & CL_DEVICE_TYPE_CPU ? MILLION / 10 : MILLION;
    const size_t size = count * sizeof(walker);
    const Context cpu = make_context(VF_BACKEND_CPU);
    Scenario given(cross_plaza(count)), known(cross_plaza(count));
    Simulation on_device(context, given), on_cpu(cpu, known);
    const Buffer walkers = make_buffer(size, given.walkers);

    double time = 0;
    const Work work = [&] { step_on_device(on_device, walkers.get(), time += TICK); };
    const double own = median_tick(work);
    const double blocking = median_tick([&] { on_device.step(); });
    const double peer = median_tick([&] { on_cpu.step(); });
    require(std::memcmp(given.walkers, known.walkers, size) == 0,
            "the crowd in host memory has other bytes than on the CPU");
    check_cl(clEnqueueReadBuffer(queue, walkers.get(), CL_TRUE, 0, size, given.walkers, 0, nullptr,
                                 nullptr));
    require(std::memcmp(given.walkers, known.walkers, size) == 0,
            "the crowd on the device has other bytes than on the CPU");

    const std::string kernels = kernel_times(work);
    std::printf("\n| a crowd's step | on the device, ms | from host memory, ms | CPU back end, ms "
                "| launches | kernels, ms |\n"
                "| --- | ---: | ---: | ---: | ---: | --- |\n");
    std::printf("| %s agents on a flood | %.4g | %.4g | %.4g | %zu | %s |\n",
                with_commas(count).c_str(), own, blocking, peer, launches.size(), kernels.c_str());
}

std::vector<Frame> all_frames()
{
    std::vector<Frame> frames = {
        {"10 million agents, 10,000 sites", Call::lookup, LAYOUT_UNIFORM, 10000, LAYOUT_UNIFORM,
         10 * MILLION},
        {"exact 4096² raster, 10,000 sites", Call::raster, LAYOUT_UNIFORM, 10000},
        {"10 million agents, 10,000 sites, all clustered", Call::lookup, LAYOUT_CLUSTERED, 10000,
         LAYOUT_CLUSTERED, 10 * MILLION},
        {"the raster, warped", Call::raster, LAYOUT_UNIFORM, 10000, LAYOUT_UNIFORM, 0, BENDS},
        {"the raster's border distances", Call::borders, LAYOUT_UNIFORM, 10000},
        {"a million agents, a million sites", Call::lookup, LAYOUT_UNIFORM, MILLION, LAYOUT_UNIFORM,
         MILLION},
        {"a million agents, a million sites, all clustered", Call::lookup, LAYOUT_CLUSTERED,
         MILLION, LAYOUT_CLUSTERED, MILLION},
        {"nearest enemy of a million units", Call::enemies, LAYOUT_UNIFORM, MILLION},
        {"nearest enemy of a million units on a lattice", Call::enemies, LAYOUT_LATTICE, MILLION},
        {"8 nearest enemies of a million units",
         Call::enemies,
         LAYOUT_UNIFORM,
         MILLION,
         LAYOUT_UNIFORM,
         0,
         {},
         8},
    };
    for (int kind = 0; kind < LAYOUT_COUNT; kind++)
        frames.push_back(
            {std::string("100,000 agents and sites, layout: ") + layout_name(layout(kind)),
             Call::lookup, layout(kind), 100000, LAYOUT_UNIFORM, 100000});
    return frames;
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv);
    // A cold start must not find the kernels in the driver's own cache.
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("CUDA_CACHE_DISABLE", "1", 0);
    open_device();
    report_start();

    const Context context = adopt();
    const double bandwidth = copy_bandwidth();
    const std::vector<Frame> frames = all_frames();
    std::printf("\n### %s, which copies %.1f GB/s\n\n", vf_context_backend(context.get()).name,
                bandwidth / 1e6);
    std::printf("| on the device | ms | CPU back end, ms | launches | share of the copy bandwidth "
                "| kernels, ms |\n"
                "| --- | ---: | ---: | ---: | ---: | --- |\n");
    for (const Frame &frame : frames) report_on_device(context, frame, bandwidth);

    std::printf(
        "\n| host memory | the bus alone, ms | pinned, ms | times the bus | ordinary, ms |\n"
        "| --- | ---: | ---: | ---: | ---: |\n");
    for (size_t i = 0; i < 2; i++) report_from_host(context, frames[i]);
    report_crowd(context);
}
