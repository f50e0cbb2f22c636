// This runs on the start-up thread, so its memory is the system's and not the host's.
#include "opencl/program.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

// The files in kernels/, joined by the build.
extern const unsigned char vf_lookup_source[], vf_border_source[], vf_nearby_source[],
    vf_jump_flood_source[], vf_terrain_source[], vf_crowd_source[];

static const struct {
    const char *name;
    const unsigned char *source;
    vf_kernel first, last;
} families[VF_FAMILY_COUNT] = {
    {"lookup", vf_lookup_source, VF_PARTITION_SITES, VF_RUN_LONG_LOOP},
    {"border", vf_border_source, VF_FILL_BORDER_CELLS, VF_MEASURE_BORDERS},
    {"nearby", vf_nearby_source, VF_RANK_ONE, VF_RANK_EXACTLY},
    {"jump-flood", vf_jump_flood_source, VF_SEED_PIXELS, VF_READ_FLOOD},
    {"terrain", vf_terrain_source, VF_PROBE_GROUND, VF_PROBE_GROUND},
    {"crowd", vf_crowd_source, VF_GATHER_AGENTS, VF_MOVE_AGENTS},
    {"weighted-lookup", vf_lookup_source, VF_WEIGHTED_COPY + VF_PARTITION_SITES,
     VF_WEIGHTED_COPY + VF_SETTLE_POINTS},
    {"weighted-border", vf_border_source, VF_WEIGHTED_COPY + VF_FILL_BORDER_CELLS,
     VF_WEIGHTED_COPY + VF_MEASURE_BORDERS},
};

static const char *const kernel_names[VF_WEIGHTED_COPY] = {
    [VF_PARTITION_SITES] = "partition_sites",
    [VF_SORT_BUCKETS] = "sort_buckets",
    [VF_FIT_SUBTREES] = "fit_subtrees",
    [VF_FILL_CELLS] = "fill_cells",
    [VF_LOCATE_POINTS] = "locate_points",
    [VF_SETTLE_POINTS] = "settle_points",
    [VF_RUN_LONG_LOOP] = "run_long_loop",
    [VF_FILL_BORDER_CELLS] = "fill_border_cells",
    [VF_MEASURE_BORDERS] = "measure_borders",
    [VF_RANK_ONE] = "rank_one",
    [VF_RANK_FEW] = "rank_few",
    [VF_RANK_EXACTLY] = "rank_exactly",
    [VF_SEED_PIXELS] = "seed_pixels",
    [VF_FLOOD_PASS] = "flood_pass",
    [VF_READ_FLOOD] = "read_flood",
    [VF_PROBE_GROUND] = "probe_ground",
    [VF_GATHER_AGENTS] = "gather_agents",
    [VF_FOLLOW_FLOOD] = "follow_flood",
    [VF_FIT_AGENT_TREE] = "fit_agent_tree",
    [VF_MOVE_AGENTS] = "move_agents",
};

enum {
    LARGEST_GROUP = 256,
    LARGEST_BINARY = 1 << 28,
};

// Kernels correct their own roots and quotients unless VF_ROUNDS_CORRECTLY is defined.
static const char *build_options(const vf_device *device, vf_family family)
{
#define PLAIN "-cl-std=CL1.2 -w"
#define ROUNDED PLAIN " -cl-fp32-correctly-rounded-divide-sqrt -D VF_ROUNDS_CORRECTLY"
#define WEIGHTED " -D VF_WEIGHTED=1"
    if (vf_is_weighted_family(family))
        return device->rounds_correctly ? ROUNDED WEIGHTED : PLAIN WEIGHTED;
    return device->rounds_correctly ? ROUNDED : PLAIN;
}

static void explain_failed_build(const vf_device *device, cl_program program,
                                 vf_device_status *outcome)
{
    cl_device_id id = device->found->id;
    size_t size = 0;
    device->api->clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log) device->api->clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    const char *text = log && log[0] ? log : "the driver gave no reason";
    VF_NOTE_FAILURE(outcome, VF_ERROR_DEVICE, "the kernels did not build: %.*s",
                    (int)strcspn(text, "\r\n"), text);
    free(log);
}

static void create_kernel(vf_device *device, cl_program program, vf_kernel kernel,
                          vf_device_status *outcome)
{
    cl_int error;
    device->kernels[kernel] =
        device->api->clCreateKernel(program, kernel_names[kernel % VF_WEIGHTED_COPY], &error);
    vf_check(outcome, "clCreateKernel", error);

    // A kernel that takes many registers may allow a smaller group than the device does.
    size_t limit = 1, sides[16] = {1}, size = LARGEST_GROUP;
    VF_CALL(outcome, device, clGetKernelWorkGroupInfo, device->kernels[kernel], device->found->id,
            CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    VF_CALL(outcome, device, clGetDeviceInfo, device->found->id, CL_DEVICE_MAX_WORK_ITEM_SIZES,
            sizeof sides, sides, NULL);
    while (size > 1 && size > vf_smaller(limit, sides[0])) size /= 2;
    device->group_sizes[kernel] = size;
}

static void build(vf_device *device, vf_family family, vf_device_status *outcome)
{
    cl_program program = device->programs[family];
    const cl_int error = device->api->clBuildProgram(program, 1, &device->found->id,
                                                     build_options(device, family), NULL, NULL);
    if (error == CL_BUILD_PROGRAM_FAILURE) explain_failed_build(device, program, outcome);
    vf_check(outcome, "clBuildProgram", error);
    for (vf_kernel kernel = families[family].first;
         kernel <= families[family].last && outcome->status == VF_OK; kernel++)
        create_kernel(device, program, kernel, outcome);
}

void vf_build_from_source(vf_device *device, vf_family family, vf_device_status *outcome)
{
    const char *source = (const char *)families[family].source;
    cl_int error;
    device->programs[family] =
        device->api->clCreateProgramWithSource(device->context, 1, &source, NULL, &error);
    if (vf_check(outcome, "clCreateProgramWithSource", error)) build(device, family, outcome);
}

void vf_release_family(vf_device *device, vf_family family)
{
    for (vf_kernel kernel = families[family].first; kernel <= families[family].last; kernel++) {
        if (device->kernels[kernel]) device->api->clReleaseKernel(device->kernels[kernel]);
        device->kernels[kernel] = NULL;
    }
    if (device->programs[family]) device->api->clReleaseProgram(device->programs[family]);
    device->programs[family] = NULL;
}

// A cache file is named for its device and family, so a stale one is written over. It has this
// header, and then the binary. Drivers may crash on a damaged binary, so it is checked first, which
// also catches one that another process is still writing.
typedef struct cache_header {
    uint64_t size;
    uint64_t checksum; ///< Of the binary and all that it was built from.
} cache_header;

#define FNV_OFFSET_BASIS 0xcbf29ce484222325u

static uint64_t fnv_1a(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    return hash;
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return fnv_1a(hash, text, strlen(text) + 1);
}

static uint64_t checksum_of(const vf_device *device, vf_family family, const void *binary,
                            size_t size)
{
    char driver[VF_NAME_SIZE] = "", platform[VF_NAME_SIZE] = "";
    device->api->clGetDeviceInfo(device->found->id, CL_DRIVER_VERSION, sizeof driver, driver, NULL);
    device->api->clGetPlatformInfo(device->found->platform_id, CL_PLATFORM_VERSION, sizeof platform,
                                   platform, NULL);
    const char *const inputs[] = {driver, platform, build_options(device, family),
                                  (const char *)families[family].source};
    uint64_t hash = FNV_OFFSET_BASIS;
    for (size_t i = 0; i < VF_COUNT_OF(inputs); i++) hash = hash_text(hash, inputs[i]);
    return fnv_1a(hash, binary, size);
}

static FILE *open_cache_file(const vf_device *device, vf_family family, const char *folder,
                             const char *mode)
{
    const uint64_t name =
        hash_text(hash_text(FNV_OFFSET_BASIS, device->found->platform), device->found->name);
    char path[VF_PATH_SIZE + 64];
    snprintf(path, sizeof path, "%s/%s-%016llx.bin", folder, families[family].name,
             (unsigned long long)name);
    return fopen(path, mode);
}

// Returns NULL unless the binary is sound.
static unsigned char *read_binary(const vf_device *device, vf_family family, FILE *file,
                                  size_t *size)
{
    cache_header header;
    if (fread(&header, sizeof header, 1, file) != 1 || header.size - 1 >= LARGEST_BINARY)
        return NULL;
    *size = (size_t)header.size;
    unsigned char *binary = malloc(*size);
    if (binary && fread(binary, *size, 1, file) == 1 &&
        checksum_of(device, family, binary, *size) == header.checksum)
        return binary;
    free(binary);
    return NULL;
}

void vf_build_from_cache(vf_device *device, vf_family family, const char *folder,
                         vf_device_status *outcome)
{
    FILE *file = open_cache_file(device, family, folder, "rb");
    size_t size = 0;
    unsigned char *binary = file ? read_binary(device, family, file, &size) : NULL;
    if (file) fclose(file);

    cl_int error = CL_INVALID_BINARY;
    if (binary)
        device->programs[family] =
            device->api->clCreateProgramWithBinary(device->context, 1, &device->found->id, &size,
                                                   &(const unsigned char *){binary}, NULL, &error);
    free(binary);
    if (vf_check(outcome, "clCreateProgramWithBinary", error)) build(device, family, outcome);
}

// A program has a binary for each device of its context, and the host's context may have several.
static unsigned char *fetch_binary(const vf_device *device, cl_program program, size_t *size)
{
    vf_device_status outcome = {0};
    cl_device_id ids[VF_MAX_DEVICES] = {0};
    size_t sizes[VF_MAX_DEVICES] = {0}, ids_size = 0, own = 0;
    VF_CALL(&outcome, device, clGetProgramInfo, program, CL_PROGRAM_DEVICES, sizeof ids, ids,
            &ids_size);
    VF_CALL(&outcome, device, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES, sizeof sizes,
            sizes, NULL);
    while (own + 1 < VF_MAX_DEVICES && ids[own] != device->found->id) own++;

    unsigned char *binaries[VF_MAX_DEVICES] = {0};
    *size = sizes[own];
    if (*size == 0 || !(binaries[own] = malloc(*size))) return NULL;
    VF_CALL(&outcome, device, clGetProgramInfo, program, CL_PROGRAM_BINARIES, ids_size, binaries,
            NULL);
    if (outcome.status == VF_OK) return binaries[own];
    free(binaries[own]);
    return NULL;
}

static void make_folders(const char *folder)
{
    char path[VF_PATH_SIZE];
    for (size_t length = 0; folder[length];) {
        length += 1 + strcspn(folder + length + 1, "/\\");
        snprintf(path, sizeof path, "%.*s", (int)length, folder);
        vf_make_folder(path);
    }
}

bool vf_save_to_cache(const vf_device *device, vf_family family, const char *folder)
{
    size_t size;
    unsigned char *binary = fetch_binary(device, device->programs[family], &size);
    if (!binary) return false;

    make_folders(folder);
    const cache_header header = {size, checksum_of(device, family, binary, size)};
    FILE *file = open_cache_file(device, family, folder, "wb");
    bool is_saved =
        file && fwrite(&header, sizeof header, 1, file) == 1 && fwrite(binary, size, 1, file) == 1;
    if (file && fclose(file) != 0) is_saved = false;
    free(binary);
    return is_saved;
}
