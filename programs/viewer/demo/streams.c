#include "viewer/demo/demo.h"

#include <math.h>
#include <stdlib.h>

enum {
    STREAM_COUNT = 6,
    LANE_COUNT = 18,
    WAVE_COUNT = 3,
    SAMPLE_BITS = 10,
    SAMPLE_COUNT = 1 << SAMPLE_BITS,
};

// The mean time that an agent takes to go round its stream.
static const double lap_seconds = 90;

// A sample along a stream: its middle, and the offset from there to its bank.
typedef struct path_sample {
    vf_point middle, bank;
} path_sample;

typedef struct stream_agent {
    uint32_t start; // In 2^-32 of a lap.
    uint16_t pace;  // 2^15 is the mean.
    int16_t lane;   // From one bank at -2^15 to the other.
} stream_agent;

struct agent_streams {
    path_sample samples[STREAM_COUNT][SAMPLE_COUNT + 1];
    size_t count;
    stream_agent agents[];
};

// A closed curve's coordinate, from -1 to 1, which the seed picks.
static float wave(rng generator, double fraction)
{
    static const double weights[WAVE_COUNT] = {0.68, 0.26, 0.06};
    double sum = 0;
    for (int i = 0; i < WAVE_COUNT; i++)
        sum += weights[i] * sin(2 * M_PI * ((i + 1) * fraction + rng_uniform(&generator)));
    return (float)sum;
}

// Streams are wobbling loops, one inside the next, whose ribbons twist as they go round.
static void build_stream(path_sample *samples, vf_rect bounds, float size, rng *generator)
{
    rng waves[4];
    for (int i = 0; i < 4; i++) waves[i] = (rng){(uint64_t)(0x1p62f * rng_uniform(generator))};
    const vf_point half = {(bounds.max_x - bounds.min_x) / 2, (bounds.max_y - bounds.min_y) / 2};
    const float wobble = 0.2f, width = 0.1f + 0.14f * size;
    for (int i = 0; i <= SAMPLE_COUNT; i++) {
        const double fraction = (double)i / SAMPLE_COUNT, angle = 2 * M_PI * fraction;
        const vf_point middle = {size * (float)cos(angle) + wobble * wave(waves[0], 2 * fraction),
                                 size * (float)sin(angle) + wobble * wave(waves[1], 2 * fraction)};
        samples[i] = (path_sample){
            {bounds.min_x + half.x * (1 + middle.x), bounds.min_y + half.y * (1 + middle.y)},
            {width * half.x * wave(waves[2], 2 * fraction),
             width * half.y * wave(waves[3], 2 * fraction)}};
    }
}

agent_streams *demo_streams(vf_rect bounds, size_t agent_count)
{
    agent_streams *const streams = malloc(sizeof *streams + agent_count * sizeof *streams->agents);
    if (!streams) return NULL;
    streams->count = agent_count;

    rng generator = {5};
    for (int i = 0; i < STREAM_COUNT; i++)
        build_stream(streams->samples[i], bounds, 0.88f * sqrtf(((float)i + 0.5f) / STREAM_COUNT),
                     &generator);
    for (size_t i = 0; i < agent_count; i++) {
        const float lane_middle = floorf(LANE_COUNT * rng_uniform(&generator)) + 0.5f;
        const float lane = 2 * (lane_middle + 0.11f * rng_normal(&generator)) / LANE_COUNT - 1;
        stream_agent *const agent = &streams->agents[i];
        agent->lane = (int16_t)(INT16_MAX * lane);
        agent->start = (uint32_t)(0x1p32f * rng_uniform(&generator));
        agent->pace = (uint16_t)(0x1p15f * (1 + 0.15f * rng_normal(&generator)));
    }
    return streams;
}

static vf_point beside(path_sample at, float lane)
{
    return (vf_point){at.middle.x + lane * at.bank.x, at.middle.y + lane * at.bank.y};
}

void demo_place_agents(const agent_streams *streams, double seconds, vf_point *agents)
{
    const uint64_t laps = (uint64_t)(seconds / lap_seconds * 0x1p32);
    for (size_t stream = 0; stream < STREAM_COUNT; stream++) {
        const path_sample *const samples = streams->samples[stream];
        const size_t end = streams->count * (stream + 1) / STREAM_COUNT;
        for (size_t i = streams->count * stream / STREAM_COUNT; i < end; i++) {
            const stream_agent agent = streams->agents[i];
            const uint32_t place = agent.start + (uint32_t)(laps * agent.pace >> 15);
            const path_sample *const last = &samples[place >> (32 - SAMPLE_BITS)];
            const float lane = (float)agent.lane * 0x1p-15f,
                        fraction = (float)(place << SAMPLE_BITS) * 0x1p-32f;
            const vf_point from = beside(last[0], lane), to = beside(last[1], lane);
            agents[i] = (vf_point){from.x + fraction * (to.x - from.x),
                                   from.y + fraction * (to.y - from.y)};
        }
    }
}
