// OpenCL's times with the data in host memory and with them on the device, beside a plain copy
// there.
#include "device.h"

#include "harness.h"

#include <voroflood/opencl.h>

#include <cstdio>

namespace bench
{
namespace
{

constexpr size_t SITES = 10000, AGENTS = 10000000, SIDE = 4096, PIXELS = SIDE * SIDE;

// The first GPU, or else the first device.
cl_device_id find_device()
{
    cl_platform_id platforms[16];
    cl_uint count = 0;
    clGetPlatformIDs(16, platforms, &count);
    cl_device_id device = nullptr;
    for (const cl_device_type type :
         {cl_device_type{CL_DEVICE_TYPE_GPU}, cl_device_type{CL_DEVICE_TYPE_ALL}})
        for (cl_uint i = 0; i < count && i < 16; i++)
            if (clGetDeviceIDs(platforms[i], type, 1, &device, nullptr) == CL_SUCCESS)
                return device;
    require(false, "there is no OpenCL device");
    return nullptr;
}

struct Game {
    cl_device_id device = find_device();
    cl_context gpu = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue queue = clCreateCommandQueue(gpu, device, 0, nullptr);
    Points sites = make_points(LAYOUT_UNIFORM, SITES, 1),
           agents = make_points(LAYOUT_UNIFORM, AGENTS, 2);
    cl_mem site_buffer = buffer_of(sites), agent_buffer = buffer_of(agents);
    cl_mem regions = clCreateBuffer(gpu, 0, PIXELS * sizeof(uint32_t), nullptr, nullptr);

    cl_mem buffer_of(Points &points) const
    {
        return clCreateBuffer(gpu, CL_MEM_COPY_HOST_PTR, points.size() * sizeof(vf_point),
                              points.data(), nullptr);
    }

    ~Game()
    {
        for (cl_mem buffer : {site_buffer, agent_buffer, regions}) clReleaseMemObject(buffer);
        clReleaseCommandQueue(queue);
        clReleaseContext(gpu);
    }
};

// In bytes a millisecond, those read and those written together.
double copy_bandwidth(const Game &game)
{
    const size_t size = PIXELS * sizeof(uint32_t);
    const Times copy = times_alone([&] {
        require(clEnqueueCopyBuffer(game.queue, game.agent_buffer, game.regions, 0, 0, size, 0,
                                    nullptr, nullptr) == CL_SUCCESS &&
                    clFinish(game.queue) == CL_SUCCESS,
                "the copy failed");
    });
    return 2 * static_cast<double>(size) / copy.median;
}

} // namespace

void report_device()
{
    if (!wants("OpenCL")) return;
    const Game game;
    vf_context *adopted = nullptr;
    check(vf_context_create_on_queue(nullptr, game.queue, &adopted));
    const Context context(adopted, vf_context_destroy);
    const Diagram diagram = make_diagram(context);

    const double bandwidth = copy_bandwidth(game);
    std::printf("\n### OpenCL on %s, which copies %.1f GB/s\n\n", vf_context_backend(adopted).name,
                bandwidth / 1e6);
    std::printf(
        "| 10,000 sites | with transfers, ms | on the device, ms | share of the copy bandwidth |\n"
        "| --- | ---: | ---: | ---: |\n");
    const auto print_row = [&](const char *name, size_t bytes, const Work &from_host,
                               const Work &on_device) {
        const Times moved = times_alone([&] {
            check(vf_diagram_set_sites(diagram.get(), packed(game.sites)));
            from_host();
        });
        const Times resident = times_alone([&] {
            vf_request *setting = nullptr;
            check(vf_diagram_enqueue_set_sites(diagram.get(), {game.site_buffer, 0, SITES, 0},
                                               nullptr, &setting));
            on_device();
            require(clFinish(game.queue) == CL_SUCCESS, "the device failed");
            check(vf_request_wait(setting));
        });
        std::printf("| %s | %.3g | %.3g | %.1f%% |\n", name, moved.median, resident.median,
                    100 * static_cast<double>(bytes) / resident.median / bandwidth);
    };

    std::vector<uint32_t> regions(PIXELS);
    const vf_fields arrays = {regions.data(), nullptr, nullptr};
    const vf_cl_fields buffers = {game.regions, nullptr, nullptr};
    vf_raster_options raster = vf_raster_options_default();
    raster.width = raster.height = SIDE;
    print_row(
        "the exact 4096² raster", PIXELS * sizeof(uint32_t),
        [&] { check(vf_diagram_rasterize(diagram.get(), &raster, &arrays)); },
        [&] { check(vf_diagram_enqueue_rasterize(diagram.get(), &raster, &buffers, nullptr)); });
    print_row(
        "10 million lookups", AGENTS * (sizeof(vf_point) + sizeof(uint32_t)),
        [&] { check(vf_diagram_locate(diagram.get(), packed(game.agents), &arrays)); },
        [&] {
            check(vf_diagram_enqueue_locate(diagram.get(), {game.agent_buffer, 0, AGENTS, 0},
                                            &buffers, nullptr));
        });
}

} // namespace bench
