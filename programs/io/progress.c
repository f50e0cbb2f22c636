#include "io/progress.h"

#include "io/platform.h"

#include <time.h>

enum {
    BAR_WIDTH = 30,
    LINE_WIDTH = 64
};

static const double quiet_seconds = 0.5, redraw_seconds = 0.2;

double io_seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

io_progress io_progress_start(const char *activity)
{
    if (!io_is_terminal(stderr)) return (io_progress){.activity = NULL};
    const double now = io_seconds_now();
    return (io_progress){activity, .start = now, .next_draw = now + quiet_seconds};
}

void io_progress_show(io_progress *progress, double fraction)
{
    if (!progress->activity || !(fraction > 0 && fraction < 1)) return;
    const double now = io_seconds_now();
    if (now < progress->next_draw) return;
    progress->next_draw = now + redraw_seconds;
    progress->is_drawn = true;

    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i < (int)(fraction * BAR_WIDTH) ? '#' : '.';
    const long left = (long)((now - progress->start) * (1 - fraction) / fraction + 0.5);
    fprintf(stderr, "%s [%s] %2d%%, %ld:%02ld left  \r", progress->activity, bar,
            (int)(100 * fraction), left / 60, left % 60);
    fflush(stderr);
}

void io_progress_end(io_progress *progress)
{
    if (!progress->is_drawn) return;
    fprintf(stderr, "%*s\r", LINE_WIDTH, "");
    fflush(stderr);
    progress->is_drawn = false;
}
