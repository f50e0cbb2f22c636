// What the scenes share: the library's context, the clock, and the frame that is being made.
#ifndef PROGRAMS_VIEWER_CORE_HOST_H
#define PROGRAMS_VIEWER_CORE_HOST_H

#include "app/context.h"
#include "viewer/core/profiler.h"
#include "viewer/gpu/sharing.h"
#include "viewer/render/renderer.h"

#include <stdatomic.h>

/// A row of the inspector. One with no label is a title.
typedef struct fact {
    char label[24], text[232];
    rgba colour;
} fact;

/// Something that a search found.
typedef struct match {
    uint32_t id;
    char text[124];
} match;

typedef struct scene_host {
    app_call *call; ///< The command line. Whatever fails says why in its error.
    vf_context *context;
    vf_context *contexts[VF_BACKEND_OPENCL + 1]; ///< Those that have been used, by back end.
    sharing *gpu;          ///< Of the OpenCL context, if that shares buffers with OpenGL.
    io_error why_unshared; ///< Empty until that has failed.
    struct file_watch *watch;
    profiler timings;
    uint32_t device_calls; ///< At their last split.
    uint64_t last_version;
    bool is_measuring; ///< For --frames: every frame redoes its work, even if nothing changed.

    screen window;
    screen_point pointer;
    bool is_pointing; ///< The pointer is over the world, and not dragging.
    bool is_paused;
    float time_step; ///< Seconds that this frame moves on by; 0 while paused.
    double time;     ///< The sum of those so far.

    scene_layers layers;
    overlay shapes;
    list facts, matches;
    bool wants_frame;     ///< The scene needs another frame, even with no input.
    atomic_bool has_news; ///< So does another thread.

    io_error notice;
    bool is_error_notice;
} scene_host;

/// Makes a library call, adds its time to a stage, and evaluates to whether it succeeded.
#define TIMED(host, timed_stage, call)                                                             \
    (host_split_time(host, STAGE_SCENE), host_end_call(host, timed_stage, call))

bool host_end_call(scene_host *host, stage timed_stage, vf_status status);

/// Adds the time since the last split to a stage, and to the back end that ran it.
void host_split_time(scene_host *host, stage done);

/// Asks for a frame, from any thread.
void host_wake(scene_host *host);

/// Returns a new version number, which is never 0.
uint64_t host_next_version(scene_host *host);

IO_PRINTF(4)
void host_add_fact(scene_host *host, const char *label, rgba colour, const char *format, ...);

/// Returns whether there is room for more.
IO_PRINTF(3) bool host_add_match(scene_host *host, uint32_t id, const char *format, ...);

/// Shows a line until the next notice, or Escape.
IO_PRINTF(2) void host_notify(scene_host *host, const char *format, ...);

/// Shows the last error as a notice, and prints it unless it is showing already.
void host_show_error(scene_host *host);

/// Makes the first context, as the options ask.
bool host_open_context(scene_host *host);

/// Whether the context in use is that of `gpu`, which has not failed.
bool host_is_sharing(const scene_host *host);

/// The choice between the CPU and OpenCL, which changes `context`.
void host_backend_control(scene_host *host);

/// A row of a legend: the colours of draw_ramp_colour from one level to another.
void legend_ramp(float from, float to, const char *low, const char *high);

void host_close(scene_host *host);

/// How many agents and sites the scenes generate.
extern const app_option agent_count_option, site_count_option;

extern const app_option loader_option;

#endif
