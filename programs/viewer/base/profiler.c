#include "viewer/base/profiler.h"

#include "io/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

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

double peak_memory(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static float print_median(const stopwatch *watch, const char *name, stage first, stage last)
{
    const float time = stopwatch_median(watch, first, last, STOPWATCH_FRAMES);
    if (time > 0) printf("%-16s %10.3f ms\n", name, time);
    return time;
}

void print_report(const stopwatch *watch, size_t early_frames, double early_memory)
{
    const size_t frames = watch->frame_count;
    printf("Medians of the last %zu frames\n",
           frames < STOPWATCH_FRAMES ? frames : STOPWATCH_FRAMES);
    for (stage each = 0; each < STAGE_COUNT; each++)
        print_median(watch, stage_names[each], each, each);

    const float library = print_median(watch, "library calls", 0, STAGE_SCENE - 1);
    const float host = print_median(watch, "before drawing", 0, STAGE_UPLOAD);
    if (library > 0) printf("%-16s %10.2f times the library's calls\n", "", host / library);
    printf("Peak memory: %.1f MiB after %zu frames, %.1f MiB after %zu\n", early_memory,
           early_frames, peak_memory(), frames);
}
