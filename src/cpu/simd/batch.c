#include "cpu/simd/batch.h"

#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/simd/variant.h"
#include "shared/noise.h"

enum {
    MOVING_GRAIN = 32 * VF_BATCH
};

VF_INLINE void load_eight(const vf_noise *noise, const char *agents, size_t stride, size_t last,
                          vf_batch *batch, uint32_t to)
{
    const void *places[VF_LANES];
    for (size_t i = 0; i < VF_LANES; i++) places[i] = agents + vf_smaller(i, last) * stride;
    vf_point_lanes points;
    vf_load_pairs(places, &points.x, &points.y);

    vf_store_uints(batch->admitted + to, vf_sanitize(&points));
    points = vf_warped(noise, points);
    vf_store(batch->x + to, points.x);
    vf_store(batch->y + to, points.y);
}

void VF_VARIANT(vf_load_batch)(const vf_noise *noise, vf_points agents, size_t first, size_t end,
                               vf_batch *batch)
{
    const uint32_t count = (uint32_t)vf_smaller(VF_BATCH, end - first);
    batch->first = first;
    batch->count = count;
    batch->padded = (uint32_t)vf_round_up(count, VF_LANES);

    const size_t stride = vf_stride_of(agents);
    const char *from = (const char *)agents.xy + first * stride;
    uint32_t i = 0;
    for (; i + VF_LANES <= count; i += VF_LANES)
        load_eight(noise, from + i * stride, stride, VF_LANES - 1, batch, i);
    if (i < count) load_eight(noise, from + i * stride, stride, count - i - 1, batch, i);
}

typedef struct moving {
    const vf_noise *noise;
    vf_points points;
    vf_point refused;
    vf_point *moved;
} moving;

static void move_range(void *data, vf_range range)
{
    const moving *call = data;
    vf_batch batch;
    for (size_t first = range.begin; first < range.end; first += VF_BATCH) {
        VF_VARIANT(vf_load_batch)(call->noise, call->points, first, range.end, &batch);
        vf_point *moved = call->moved + first;
        for (uint32_t i = 0; i < batch.count; i++) moved[i] = (vf_point){batch.x[i], batch.y[i]};
        for (uint32_t i = 0; i < batch.count; i++)
            if (!batch.admitted[i]) moved[i] = call->refused;
    }
}

void VF_VARIANT(vf_move_points)(const vf_host *host, const vf_noise *noise, vf_points points,
                                vf_point refused, vf_point *moved)
{
    moving call = {noise, points, refused, moved};
    vf_parallel_for(host, points.count, MOVING_GRAIN, move_range, &call);
}
