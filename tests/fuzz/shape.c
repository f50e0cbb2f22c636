// GeoJSON shapes, and a cell that is cut to them.
#include "fuzz/fuzz.h"

#include "clip/shape.h"

static uint64_t read_shape(const char *path)
{
    io_error error = {""};
    clip_shape *const shape = clip_read_shape(path, &error);
    if (!shape) return fuzz_refusal(path, &error);

    const io_frame frame = {.bounds = {0, 0, 9, 9}};
    const vf_point cell[] = {{1, 1}, {8, 2}, {4, 9}};
    io_geometry pieces = {.vertices = NULL};
    if (clip_place_shape(shape, &frame, true, &error))
        clip_keeps_whole(shape, cell, 3, true, &pieces);
    for (size_t i = 0; i < pieces.vertex_count; i++)
        require(fabs(pieces.vertices[i].x - 4.5) < 3.6 && fabs(pieces.vertices[i].y - 5) < 4.1);

    const uint64_t hash = pieces.vertex_count;
    io_free_geometry(&pieces);
    clip_free_shape(shape);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_read(read_shape, bytes, size);
    return 0;
}
