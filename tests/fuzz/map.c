// Maps, as Moving AI text, as PNG and as arrays of costs.
#include "fuzz/fuzz.h"

#include "io/map.h"

#include <string.h>
#include <zlib.h>

static uint64_t read_map(const char *path)
{
    io_map map;
    io_error error = {""};
    if (!io_read_map_or_costs(path, &map, &error)) return fuzz_refusal(path, &error);

    const size_t count = (size_t)map.grid.width * map.grid.height;
    require(count > 0);
    for (size_t i = 0; i < count; i++) require(map.walls[i] <= 1);
    const uint64_t hash = hash_bytes(HASH_START + map.grid.width, map.walls, count);
    io_free_map(&map);
    return hash;
}

// Recomputes each PNG chunk's checksum, which would otherwise reject almost every mutation.
static void update_checksums(uint8_t *bytes, size_t size)
{
    for (size_t at = strlen("\x89PNG\r\n\x1A\n"); at + 12 <= size;) {
        uint32_t length = 0;
        for (int i = 0; i < 4; i++) length = length << 8 | bytes[at++];
        if (length > size - at - 8) return;
        const uLong sum = crc32(0, bytes + at, length + 4);
        at += length + 4;
        for (int shift = 24; shift >= 0; shift -= 8) bytes[at++] = (uint8_t)(sum >> shift);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    uint8_t *const mended = memcpy(new_array(size, 1), bytes, size);
    update_checksums(mended, size);
    fuzz_read(read_map, mended, size);
    free(mended);
    return 0;
}
