// Tables of the ends of routes, and .scen files.
#include "fuzz/fuzz.h"

#include "io/queries.h"

static uint64_t read_queries(const char *path)
{
    const vf_map_options map = {.width = 8, .height = 4, .cell_size = 1};
    io_queries queries;
    io_error error = {""};
    if (!io_read_queries(path, &map, (io_dialect){0}, &queries, &error))
        return fuzz_refusal(path, &error);

    const uint64_t hash = hash_bytes(HASH_START, queries.at, queries.count * sizeof *queries.at);
    io_free_queries(&queries);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_read(read_queries, bytes, size);
    return 0;
}
