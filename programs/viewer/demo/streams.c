#include "viewer/demo/demo.h"

#include <math.h>
#include <stdlib.h>

enum {
    STREAM_COUNT = 6,
    LANE_COUNT = 18,
    WAVE_COUNT = 3,
    POST_BITS = 10,
    POST_COUNT = 1 << POST_BITS,
};

// The mean time that an agent takes to go round its stream.
static const double lap_seconds = 90;

// A place along a stream: its middle, and the way from there to its bank.
typedef struct post {
    vf_point middle, bank;
} post;

typedef struct marcher {
    uint32_t start; // In 2^-32 of a lap.
    uint16_t pace;  // 2^15 is the mean.
    int16_t lane;   // From one bank at -2^15 to the other.
} marcher;

struct march {
    post posts[STREAM_COUNT][POST_COUNT + 1];
    size_t count;
    marcher agents[];
};

// A closed curve's coordinate, from -1 to 1, which the seed picks.
static float wave(luck seeded, double share)
{
    static const double weights[WAVE_COUNT] = {0.68, 0.26, 0.06};
    double sum = 0;
    for (int i = 0; i < WAVE_COUNT; i++)
        sum += weights[i] * sin(2 * M_PI * ((i + 1) * share + luck_share(&seeded)));
    return (float)sum;
}

// Streams are wobbling loops, one inside the next, whose ribbons twist as they go round.
static void lay_stream(post *posts, vf_rect bounds, float size, luck *seeded)
{
    luck waves[4];
    for (int i = 0; i < 4; i++) waves[i] = (luck){(uint64_t)(0x1p62f * luck_share(seeded))};
    const vf_point half = {(bounds.max_x - bounds.min_x) / 2, (bounds.max_y - bounds.min_y) / 2};
    const float wobble = 0.2f, width = 0.1f + 0.14f * size;
    for (int i = 0; i <= POST_COUNT; i++) {
        const double share = (double)i / POST_COUNT, angle = 2 * M_PI * share;
        const vf_point middle = {size * (float)cos(angle) + wobble * wave(waves[0], 2 * share),
                                 size * (float)sin(angle) + wobble * wave(waves[1], 2 * share)};
        posts[i] =
            (post){{bounds.min_x + half.x * (1 + middle.x), bounds.min_y + half.y * (1 + middle.y)},
                   {width * half.x * wave(waves[2], 2 * share),
                    width * half.y * wave(waves[3], 2 * share)}};
    }
}

march *setup_march(vf_rect bounds, size_t agent_count)
{
    march *const streams = malloc(sizeof *streams + agent_count * sizeof *streams->agents);
    if (!streams) return NULL;
    streams->count = agent_count;

    luck seeded = {5};
    for (int i = 0; i < STREAM_COUNT; i++)
        lay_stream(streams->posts[i], bounds, 0.88f * sqrtf(((float)i + 0.5f) / STREAM_COUNT),
                   &seeded);
    for (size_t i = 0; i < agent_count; i++) {
        const float file = floorf(LANE_COUNT * luck_share(&seeded)) + 0.5f;
        const float lane = 2 * (file + 0.11f * luck_bell(&seeded)) / LANE_COUNT - 1;
        marcher *const agent = &streams->agents[i];
        agent->lane = (int16_t)(INT16_MAX * lane);
        agent->start = (uint32_t)(0x1p32f * luck_share(&seeded));
        agent->pace = (uint16_t)(0x1p15f * (1 + 0.15f * luck_bell(&seeded)));
    }
    return streams;
}

static vf_point beside(post at, float lane)
{
    return (vf_point){at.middle.x + lane * at.bank.x, at.middle.y + lane * at.bank.y};
}

void march_place(const march *streams, double seconds, vf_point *agents)
{
    const uint64_t laps = (uint64_t)(seconds / lap_seconds * 0x1p32);
    for (size_t stream = 0; stream < STREAM_COUNT; stream++) {
        const post *const posts = streams->posts[stream];
        const size_t end = streams->count * (stream + 1) / STREAM_COUNT;
        for (size_t i = streams->count * stream / STREAM_COUNT; i < end; i++) {
            const marcher agent = streams->agents[i];
            const uint32_t place = agent.start + (uint32_t)(laps * agent.pace >> 15);
            const post *const last = &posts[place >> (32 - POST_BITS)];
            const float lane = (float)agent.lane * 0x1p-15f,
                        share = (float)(place << POST_BITS) * 0x1p-32f;
            const vf_point from = beside(last[0], lane), to = beside(last[1], lane);
            agents[i] =
                (vf_point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
        }
    }
}
