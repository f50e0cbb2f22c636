#include "base/stopwatch.h"

#include "io/clock.h"

#include <stdlib.h>

const char *const stage_names[STAGE_COUNT] = {"sites",   "lookup", "raster", "graph",
                                              "density", "route",  "flood",  "terrain",
                                              "scene",   "upload", "draw"};

void stopwatch_resume(stopwatch *watch)
{
    watch->last_split = io_seconds_now();
}

void stopwatch_split(stopwatch *watch, stage done)
{
    const double now = io_seconds_now();
    watch->current.of[done] += (float)(1000 * (now - watch->last_split));
    watch->last_split = now;
}

void stopwatch_end_frame(stopwatch *watch)
{
    watch->recent[watch->frame_count++ % STOPWATCH_FRAMES] = watch->current;
    watch->current = (lap){{0}};
}

const lap *stopwatch_lap(const stopwatch *watch, size_t age)
{
    return &watch->recent[(watch->frame_count - 1 - age) % STOPWATCH_FRAMES];
}

static int compare_times(const void *a, const void *b)
{
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

float stopwatch_median(const stopwatch *watch, stage first, stage last, size_t frames)
{
    float times[STOPWATCH_FRAMES];
    size_t count = 0;
    for (size_t age = 0; age < frames && age < watch->frame_count; age++) {
        float time = 0;
        for (stage each = first; each <= last; each++) time += stopwatch_lap(watch, age)->of[each];
        if (time > 0) times[count++] = time;
    }
    qsort(times, count, sizeof *times, compare_times);
    return count > 0 ? times[count / 2] : 0;
}
