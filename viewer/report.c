#include "report.h"

#include <stdio.h>
#include <sys/resource.h>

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
