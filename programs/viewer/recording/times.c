// The recorded calls' times, and the back ends that ran them.
#include "viewer/recording/player.h"

#include <stdio.h>

enum {
    PLOT_FRAMES = 75,
    LISTED_CALLS = 6,
    KINDS = VF_CALL_STEP_CROWD + 1
};

static void choose(player *self, size_t call)
{
    self->focus = tape_key_of(player_tape(self), self->frame, call);
    self->has_focus = true;
    self->now.index = call;
    scene_mark_changed(&self->editor.base);
}

void times_list_calls(player *self)
{
    const vf_recording *const recording = player_tape(self)->recording;
    const size_t count = vf_recording_frame(recording, self->frame).call_count;
    const size_t shown = self->now.index;
    ui_heading("CALLS");
    if (ui_shortcut(GLFW_KEY_UP) && shown > 0 && shown < count) choose(self, shown - 1);
    if (ui_shortcut(GLFW_KEY_DOWN) && shown + 1 < count) choose(self, shown + 1);

    // The list keeps its length, so that what is below it stays still while frames go by.
    size_t first = shown > LISTED_CALLS / 2 ? shown - LISTED_CALLS / 2 : 0;
    if (first + LISTED_CALLS > count) first = count > LISTED_CALLS ? count - LISTED_CALLS : 0;
    if (self->listed_calls < count)
        self->listed_calls = count < LISTED_CALLS ? count : LISTED_CALLS;
    for (size_t index = first; index < first + self->listed_calls; index++) {
        const vf_recorded_call call = vf_recording_call(recording, self->frame, index);
        char text[96] = " ";
        if (index < count)
            snprintf(text, sizeof text, "%s %zu  %s (%zu)", index == shown ? ">" : "  ", index,
                     vf_call_text(call.kind), call.count);
        if (ui_list_item((int)index, text) && index < count) choose(self, index);
    }
}

// Each kind of call has a plot for each back end that ran it, of its milliseconds in each frame.
void times_plot(const player *self)
{
    const vf_recording *const recording = player_tape(self)->recording;
    float times[KINDS][2][PLOT_FRAMES] = {{{0}}};
    bool has_run[KINDS][2] = {{false}};
    for (size_t age = 0; age < PLOT_FRAMES && age <= self->frame; age++) {
        for (size_t i = 0; i < vf_recording_frame(recording, self->frame - age).call_count; i++) {
            const vf_recorded_call call = vf_recording_call(recording, self->frame - age, i);
            const bool is_opencl = call.backend == VF_BACKEND_OPENCL;
            times[call.kind][is_opencl][PLOT_FRAMES - 1 - age] += 1e3f * call.seconds;
            has_run[call.kind][is_opencl] |= call.seconds > 0;
        }
    }
    bool has_heading = false;
    for (int plot = 0; plot < 2 * KINDS; plot++) {
        const int kind = plot / 2, is_opencl = plot % 2;
        if (!has_run[kind][is_opencl]) continue;
        if (!has_heading) ui_heading("THE GAME'S TIMES");
        has_heading = true;
        const float *const values = times[kind][is_opencl];
        int last = PLOT_FRAMES - 1;
        while (last > 0 && values[last] == 0) last--;
        char label[64];
        snprintf(label, sizeof label, "%s  %.*f ms", vf_call_text((vf_call_kind)kind),
                 values[last] < 1 ? 3 : 1, values[last]);
        ui_plot(label, is_opencl ? "opencl" : "cpu", is_opencl ? COLOUR_GREEN : COLOUR_GOLD, values,
                PLOT_FRAMES);
    }
}
