// How long each stage of the recent frames took.
#ifndef PROGRAMS_VIEWER_CORE_PROFILER_H
#define PROGRAMS_VIEWER_CORE_PROFILER_H

#include <stdbool.h>
#include <stddef.h>

typedef enum stage {
    STAGE_SITES, ///< From here to STAGE_TERRAIN, nothing but the library's calls.
    STAGE_LOOKUP,
    STAGE_RASTER,
    STAGE_GRAPH,
    STAGE_DENSITY,
    STAGE_ROUTE,
    STAGE_FLOOD,
    STAGE_GROWTH,
    STAGE_ORDER,
    STAGE_STEP,
    STAGE_TERRAIN,
    STAGE_SCENE, ///< The viewer's own work, such as building the overlay and the panel.
    STAGE_UPLOAD,
    STAGE_DRAW,
    STAGE_COUNT
} stage;

enum {
    PROFILER_FRAMES = 1000
};

/// Milliseconds in each of the last frames that had any, with the latest at the end.
typedef struct time_series {
    float times[PROFILER_FRAMES];
    size_t count, last_frame;
} time_series;

typedef struct profiler {
    time_series stages[STAGE_COUNT][2]; ///< On the CPU, and on OpenCL.
    time_series library, before_drawing;
    size_t frame_count;
    double last_split;
} profiler;

/// Restarts the clock after a wait, which counts towards no stage.
void profiler_resume(profiler *timings);

/// Adds the time since the last split to a stage.
void profiler_split(profiler *timings, stage done, bool is_on_opencl);

/// Rows of the open panel: one plot for each stage and back end.
void profiler_plot(const profiler *timings);

/// The most memory that the process has held so far, in MiB.
double peak_memory(void);

/// Prints each stage's median time, and the peak memory after `early_frames` and now.
void profiler_print(const profiler *timings, size_t early_frames, double early_memory);

#endif
