#include "viewer/base/profiler.h"

#include "io/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

const char *const stage_names[STAGE_COUNT] = {"sites",   "lookup", "raster", "graph", "density",
                                              "route",   "flood",  "growth", "order", "step",
                                              "terrain", "scene",  "upload", "draw"};

void profiler_resume(profiler *timings)
{
    timings->last_split = io_seconds_now();
}

void profiler_split(profiler *timings, stage done)
{
    const double now = io_seconds_now();
    timings->current.of[done] += (float)(1000 * (now - timings->last_split));
    timings->last_split = now;
}

void profiler_end_frame(profiler *timings)
{
    timings->recent[timings->frame_count++ % PROFILER_FRAMES] = timings->current;
    timings->current = (frame_times){.of = {0}};
}

const frame_times *profiler_frame(const profiler *timings, size_t age)
{
    return &timings->recent[(timings->frame_count - 1 - age) % PROFILER_FRAMES];
}

static int compare_times(const void *a, const void *b)
{
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

float median_of(float *times, size_t count)
{
    qsort(times, count, sizeof *times, compare_times);
    return count > 0 ? times[count / 2] : 0;
}

// Of the stages from `first` to `last` together, over the recent frames in which they ran.
static float profiler_median(const profiler *timings, stage first, stage last)
{
    float times[PROFILER_FRAMES];
    size_t count = 0;
    for (size_t age = 0; age < PROFILER_FRAMES && age < timings->frame_count; age++) {
        float time = 0;
        for (stage each = first; each <= last; each++)
            time += profiler_frame(timings, age)->of[each];
        if (time > 0) times[count++] = time;
    }
    return median_of(times, count);
}

double peak_memory(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static float print_median(const profiler *timings, const char *name, stage first, stage last)
{
    const float time = profiler_median(timings, first, last);
    if (time > 0) printf("%-16s %10.3f ms\n", name, time);
    return time;
}

void print_report(const profiler *timings, size_t early_frames, double early_memory)
{
    const size_t frames = timings->frame_count;
    printf("Medians of the last %zu frames\n", frames < PROFILER_FRAMES ? frames : PROFILER_FRAMES);
    for (stage each = 0; each < STAGE_COUNT; each++)
        print_median(timings, stage_names[each], each, each);

    const float library = print_median(timings, "library calls", 0, STAGE_SCENE - 1);
    const float host = print_median(timings, "before drawing", 0, STAGE_UPLOAD);
    if (library > 0) printf("%-16s %10.2f times the library's calls\n", "", host / library);
    printf("Peak memory: %.1f MiB after %zu frames, %.1f MiB after %zu\n", early_memory,
           early_frames, peak_memory(), frames);
}
