// A bar on standard error, for work that turns out to be long. Only a terminal gets one.
#ifndef PROGRAMS_IO_PROGRESS_H
#define PROGRAMS_IO_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

/// Seconds on the monotonic clock.
double io_seconds_now(void);

/// All zero never shows.
typedef struct io_progress {
    const char *activity; ///< One word, such as "reading".
    double start, next_draw;
    bool is_drawn;
} io_progress;

io_progress io_progress_start(const char *activity);

/// Shows what fraction of the work is done. Nothing shows in the first half second.
void io_progress_show(io_progress *progress, double fraction);

/// The same for a loop over rows. It reads the clock only once in 1024 rows.
static inline void io_progress_count(io_progress *progress, size_t done, size_t total)
{
    if (done % 1024 == 0) io_progress_show(progress, (double)done / (double)total);
}

/// Erases the bar.
void io_progress_end(io_progress *progress);

#endif
