#include "backend/workload.h"

#include "base/tasks.h"
#include "cpu/index.h"

// The weights in this file are rounded from the benchmarks.
#define WORK_TO_INDEX_A_SITE 20.0

#define LARGEST_STEP 1.1
#define FADING 0.001f

static vf_workload workload_for(double items, double each, double work, size_t bytes_in,
                                size_t bytes_out)
{
    const double total = items * each + work;
    return (vf_workload){bytes_out > 0 ? items : 0, total, total,
                         items * (double)(bytes_in + bytes_out)};
}

static vf_workload lookup_workload(const vf_snapshot *snapshot, const vf_lookup *lookup)
{
    // Agents cost more until they repay the cache.
    const double agents = (double)lookup->agents.count;
    const double each = 8 + 3.0 * snapshot->noise.octave_count + (lookup->out.borders ? 300 : 0);
    vf_workload work = workload_for(agents, each, 45 * fmin(agents, 4.0 * snapshot->site_count),
                                    sizeof(vf_point), vf_fields_size(&lookup->out));
    if (lookup->counts) work.items = agents;
    return work;
}

static vf_workload raster_workload(const vf_snapshot *snapshot, const vf_canvas *canvas)
{
    const double pixels = (double)canvas->width * canvas->height;
    const double each = (canvas->method == VF_METHOD_EXACT ? 1 : 100) +
                        snapshot->noise.octave_count +
                        (canvas->out.distances || canvas->owners ? 1.5 : 0);
    const double regions = fmin(pixels, snapshot->site_count);
    vf_workload work = workload_for(pixels, each, 200 * regions, 0,
                                    canvas->owners ? 1 : vf_fields_size(&canvas->out));
    if (canvas->out.borders) { // On the CPU, neighbouring pixels share most of that work.
        work.cpu_work += 5 * pixels + 1200 * regions;
        work.device_work += 25 * pixels;
    }
    return work;
}

static vf_workload nearest_workload(const vf_query *query, vf_ranks out)
{
    return workload_for((double)query->agents.count, 60 + 15.0 * out.k, 0,
                        query->relation == VF_UNRELATED ? sizeof(vf_point) : 0,
                        sizeof(float) * out.k * (size_t)(!!out.sites + !!out.distances));
}

static vf_workload ground_workload(const vf_sample_points *samples)
{
    return workload_for((double)samples->width * samples->height,
                        (samples->are_scattered ? 110 : 18) + (samples->weights ? 8 : 0), 0,
                        samples->are_scattered ? sizeof(vf_point) : 0,
                        sizeof(float) * (size_t)(1 + !!samples->flows + !!samples->water_depths) +
                            (samples->weights ? sizeof(vf_weights) : 0));
}

static vf_workload crowd_workload(const vf_stepping *stepping)
{
    return workload_for((double)stepping->crowd->count, 150, 0, sizeof(vf_agent),
                        sizeof(vf_motion));
}

static vf_workload with_indexing(const vf_snapshot *snapshot, vf_workload work)
{
    const vf_host *host = snapshot->host;
    const double indexing = WORK_TO_INDEX_A_SITE * snapshot->site_count;
    if (atomic_load(&snapshot->cpu->stage) == VF_HAS_NOTHING)
        work.cpu_work += indexing * (vf_threads_under_lock(host) ? 1 : host->threads);
    if (!atomic_load(&snapshot->device.is_current)) {
        work.device_work += indexing;
        work.bytes +=
            (double)((sizeof(vf_point) + 1 + (snapshot->is_weighted ? sizeof(float) : 0)) *
                     snapshot->site_count);
    }
    return work;
}

vf_workload vf_workload_of(const vf_operation *operation)
{
    const vf_snapshot *snapshot = operation->snapshot;
    const vf_nearby *nearby = &operation->nearby;
    switch (operation->kind) {
    case VF_LOCATE: return with_indexing(snapshot, lookup_workload(snapshot, &operation->lookup));
    case VF_RASTERIZE:
        return with_indexing(snapshot, raster_workload(snapshot, &operation->canvas));
    case VF_FIND_NEAREST:
        return with_indexing(snapshot, nearest_workload(&nearby->query, nearby->ranks));
    case VF_FIND_IN_SIGHT:
    case VF_FIND_WITHIN: return (vf_workload){.items = (double)nearby->query.agents.count};
    case VF_WARP: return (vf_workload){.items = (double)operation->warping.points.count};
    case VF_STEP_CROWD: return crowd_workload(&operation->stepping);
    default: return ground_workload(&operation->sampling.samples);
    }
}

double vf_cpu_time(const vf_rates *rates, vf_workload work, uint32_t threads)
{
    return work.cpu_work * rates->cpu_unit / threads * atomic_load(&rates->cpu_drift);
}

double vf_device_time(const vf_rates *rates, vf_workload work)
{
    return (rates->device_call + work.device_work * rates->device_unit +
            work.bytes * rates->device_byte) *
           atomic_load(&rates->device_drift);
}

void vf_note_time(vf_rates *rates, bool was_on_device, double predicted, double taken)
{
    _Atomic float *own = was_on_device ? &rates->device_drift : &rates->cpu_drift;
    _Atomic float *other = was_on_device ? &rates->cpu_drift : &rates->device_drift;
    const double step = fmin(fmax(taken / predicted, 1 / LARGEST_STEP), LARGEST_STEP);
    atomic_store(own, atomic_load(own) * (float)step);
    atomic_store(other, atomic_load(other) * (1 - FADING) + FADING);
}
