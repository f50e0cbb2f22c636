#include "viewer/core/profiler.h"

#include "io/progress.h"
#include "viewer/ui/ui.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    PLOT_FRAMES = 75
};

static const char *const stage_names[STAGE_COUNT] = {
    "sites",  "lookup", "raster", "graph",   "density", "route",  "flood",
    "growth", "order",  "step",   "terrain", "scene",   "upload", "draw"};

static const char *backend_name(stage timed, bool is_on_opencl)
{
    return timed >= STAGE_SCENE ? "" : is_on_opencl ? "opencl" : "cpu";
}

void profiler_resume(profiler *timings)
{
    timings->last_split = io_seconds_now();
}

static void add_time(time_series *series, size_t frame, float time)
{
    if (series->count == 0 || series->last_frame != frame) {
        memmove(series->times, series->times + 1, sizeof series->times - sizeof time);
        series->times[PROFILER_FRAMES - 1] = 0;
        series->count += series->count < PROFILER_FRAMES;
        series->last_frame = frame;
    }
    series->times[PROFILER_FRAMES - 1] += time;
}

void profiler_split(profiler *timings, stage done, bool is_on_opencl)
{
    const double now = io_seconds_now();
    const float time = (float)(1000 * (now - timings->last_split));
    timings->last_split = now;
    add_time(&timings->stages[done][is_on_opencl], timings->frame_count, time);
    if (done < STAGE_SCENE) add_time(&timings->library, timings->frame_count, time);
    if (done < STAGE_DRAW) add_time(&timings->before_drawing, timings->frame_count, time);
}

static int compare_times(const void *a, const void *b)
{
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

static float median_of_last(const time_series *series, size_t most)
{
    const size_t count = series->count < most ? series->count : most;
    float sorted[PROFILER_FRAMES];
    memcpy(sorted, series->times + PROFILER_FRAMES - count, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_times);
    return count > 0 ? sorted[count / 2] : 0;
}

void profiler_plot(const profiler *timings)
{
    for (stage each = 0; each < STAGE_COUNT; each++) {
        for (int is_on_opencl = 0; is_on_opencl < 2; is_on_opencl++) {
            const time_series *const series = &timings->stages[each][is_on_opencl];
            if (series->count == 0) continue;
            const float median = median_of_last(series, PLOT_FRAMES);
            char label[64];
            snprintf(label, sizeof label, "%s  %.*f ms", stage_names[each],
                     (median < 1) + (median < 100), median);
            ui_plot(label, backend_name(each, is_on_opencl),
                    each >= STAGE_SCENE ? COLOUR_FAINT
                    : is_on_opencl      ? COLOUR_GREEN
                                        : COLOUR_SKY,
                    series->times + PROFILER_FRAMES - PLOT_FRAMES, PLOT_FRAMES);
        }
    }
}

double peak_memory(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static float print_median(const time_series *series, const char *name, const char *backend)
{
    const float time = median_of_last(series, PROFILER_FRAMES);
    if (series->count > 0)
        printf("%-16s %10.3f ms%s%s\n", name, time, *backend ? " on " : "", backend);
    return time;
}

void profiler_print(const profiler *timings, size_t early_frames, double early_memory)
{
    const size_t frames = timings->frame_count;
    printf("Medians of the last %zu frames\n", frames < PROFILER_FRAMES ? frames : PROFILER_FRAMES);
    for (stage each = 0; each < STAGE_COUNT; each++)
        for (int is_on_opencl = 0; is_on_opencl < 2; is_on_opencl++)
            print_median(&timings->stages[each][is_on_opencl], stage_names[each],
                         backend_name(each, is_on_opencl));

    const float library = print_median(&timings->library, "library calls", "");
    const float host = print_median(&timings->before_drawing, "before drawing", "");
    if (library > 0) printf("%-16s %10.2f times the library's calls\n", "", host / library);
    printf("Peak memory: %.1f MiB after %zu frames, %.1f MiB after %zu\n", early_memory,
           early_frames, peak_memory(), frames);
}
