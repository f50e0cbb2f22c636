// What the scenes share: the library's context, the clock, and the frame that is being made.
#ifndef PROGRAMS_VIEWER_CORE_HOST_H
#define PROGRAMS_VIEWER_CORE_HOST_H

#include "app/context.h"
#include "viewer/base/profiler.h"
#include "viewer/render/renderer.h"
#include "viewer/ui/form.h"
#include "viewer/ui/prompt.h"

/// A row of the card in the view's corner. One with no label is a title.
typedef struct fact {
    char label[24], text[232];
    ink colour;
} fact;

typedef struct desk {
    app_call *call; ///< The command line. Whatever fails says why in its error.
    vf_context *context;
    vf_context *spare_context; ///< On the other back end, once that has been used.
    stopwatch watch;
    uint64_t last_stamp;
    bool is_measuring; ///< Each frame does its work again, although nothing changed.

    screen window;
    spot pointer;
    bool is_pointing; ///< The pointer rests on the world.
    float time_step;  ///< Seconds that this frame moves on by; 0 while paused.

    picture layers;
    sketch page;
    list facts;
    bool wants_frame; ///< A scene has more to show, whatever the user does.

    prompt line;
    io_error notice;
    bool is_bad_news;
} desk;

/// Makes a library call, charges its time to a stage, and is whether it succeeded.
#define TIMED(table, charged, call)                                                                \
    (stopwatch_split(&(table)->watch, STAGE_SCENE), desk_charge(table, charged, call))

bool desk_charge(desk *table, stage charged, vf_status status);

/// A number that no earlier call gave, and never 0.
uint64_t desk_stamp(desk *table);

IO_PRINTF(4) void desk_fact(desk *table, const char *label, ink colour, const char *format, ...);

/// Shows a line until the next notice, or Escape.
IO_PRINTF(2) void desk_notify(desk *table, const char *format, ...);

/// Shows the last failure in that way, and prints it unless it is showing already.
void desk_complain(desk *table);

/// The choice between the CPU and OpenCL, which changes `context`.
void desk_backend_control(desk *table, form *panel);

void desk_close(desk *table);

/// How many of each the scenes make up.
extern const app_option agent_count_option, site_count_option;

#endif
