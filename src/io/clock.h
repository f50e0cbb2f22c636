// The clock that work is timed by.
#ifndef VF_IO_CLOCK_H
#define VF_IO_CLOCK_H

#include <time.h>

/// From some fixed moment, and never set back.
static inline double io_seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
