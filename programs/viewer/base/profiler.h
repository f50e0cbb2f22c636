// How long each stage of the recent frames took.
#ifndef PROGRAMS_VIEWER_BASE_PROFILER_H
#define PROGRAMS_VIEWER_BASE_PROFILER_H

#include <stddef.h>

typedef enum stage {
    STAGE_SITES, ///< From here to STAGE_TERRAIN, nothing but the library's calls.
    STAGE_LOOKUP,
    STAGE_RASTER,
    STAGE_GRAPH,
    STAGE_DENSITY,
    STAGE_ROUTE,
    STAGE_FLOOD,
    STAGE_TERRAIN,
    STAGE_SCENE, ///< The viewer's own work: moving the agents, and making the marks and the panel.
    STAGE_UPLOAD,
    STAGE_DRAW,
    STAGE_COUNT
} stage;

enum {
    STOPWATCH_FRAMES = 1000
};

extern const char *const stage_names[STAGE_COUNT];

/// Milliseconds for each stage.
typedef struct lap {
    float of[STAGE_COUNT];
} lap;

typedef struct stopwatch {
    lap recent[STOPWATCH_FRAMES], current;
    size_t frame_count;
    double last_split;
} stopwatch;

/// Starts the clock again after a wait, which is charged to no stage.
void stopwatch_resume(stopwatch *watch);

/// Charges the time since the last split to a stage.
void stopwatch_split(stopwatch *watch, stage done);

void stopwatch_end_frame(stopwatch *watch);

/// The frame that ended `age` frames before the last, which must be among the recent ones.
const lap *stopwatch_lap(const stopwatch *watch, size_t age);

/// The median time of the stages from `first` to `last` together, over those of the last `frames`
/// frames in which they ran, or 0 if there are none.
float stopwatch_median(const stopwatch *watch, stage first, stage last, size_t frames);

/// The most memory that the process has held so far, in MiB.
double peak_memory(void);

/// Prints each stage's median time, and the peak memory after `early_frames` and now.
void print_report(const stopwatch *watch, size_t early_frames, double early_memory);

#endif
