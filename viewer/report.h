// What a run of some frames prints when it ends.
#ifndef VIEWER_REPORT_H
#define VIEWER_REPORT_H

#include "base/stopwatch.h"

/// The most memory that the process has held so far, in MiB.
double peak_memory(void);

/// Prints each stage's median time, and the peak memory after `early_frames` and now.
void print_report(const stopwatch *watch, size_t early_frames, double early_memory);

#endif
