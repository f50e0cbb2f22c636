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

extern const char *const stage_names[STAGE_COUNT];

/// Milliseconds for each stage.
typedef struct frame_times {
    float of[STAGE_COUNT];
    const char *backends[STAGE_COUNT]; ///< That ran each of the library's calls.
} frame_times;

typedef struct profiler {
    frame_times recent[PROFILER_FRAMES], current;
    size_t frame_count;
    size_t first_plotted; ///< Earlier frames were of another scene.
    double last_split;
} profiler;

/// Restarts the clock after a wait, which counts towards no stage.
void profiler_resume(profiler *timings);

/// Adds the time since the last split to a stage.
void profiler_split(profiler *timings, stage done);

void profiler_end_frame(profiler *timings);

/// The frame that ended `age` frames before the last, which must be among the recent ones.
const frame_times *profiler_frame(const profiler *timings, size_t age);

/// Sorts the times. With none, it is 0.
float median_of(float *times, size_t count);

/// The most memory that the process has held so far, in MiB.
double peak_memory(void);

/// Prints each stage's median time, and the peak memory after `early_frames` and now.
void print_report(const profiler *timings, size_t early_frames, double early_memory);

#endif
