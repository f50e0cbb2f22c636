// Tables and .npy arrays of points, in each role and with each kind of option.
#include "fuzz/fuzz.h"

#include "io/frame.h"

static uint64_t read_as(const char *path, io_role role, io_read_options options)
{
    io_points points;
    io_error error = {""};
    if (!io_read_points(path, role, &options, &points, &error)) return fuzz_refusal(path, &error);

    for (size_t i = 0; i < points.count && role != IO_AGENTS; i++) {
        require(io_is_coordinate(points.at[i].x) && io_is_coordinate(points.at[i].y));
        require(role != IO_UNITS || points.teams[i] < VF_MAX_TEAMS);
    }
    io_frame frame;
    require(role == IO_AGENTS || io_choose_frame(&points, NULL, &frame, &error));

    uint64_t hash = hash_bytes(HASH_START, points.at, points.count * sizeof *points.at);
    if (points.teams) hash = hash_bytes(hash, points.teams, points.count);
    io_free_points(&points);
    return hash;
}

static uint64_t read_points(const char *path)
{
    const uint64_t hashes[] = {
        read_as(path, IO_SITES, (io_read_options){.keeps_properties = true}),
        read_as(path, IO_UNITS,
                (io_read_options){.columns = {"east", "north"}, .quantities = {"r"}}),
        read_as(path, IO_AGENTS,
                (io_read_options){.columns = {"3", "1"}, .dialect.decimal_mark = ','}),
    };
    return hash_bytes(HASH_START, hashes, sizeof hashes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_read(read_points, bytes, size);
    return 0;
}
