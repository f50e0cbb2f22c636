#include "app/context.h"
#include "app/recording.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "io/input.h"
#include "io/output.h"

#include <inttypes.h>

static bool read_recording(app_call *call, vf_context *context, const char *path,
                           vf_recording **recording)
{
    io_input input;
    bool is_damaged = false;
    bool ok = io_input_open(&input, path, &call->error) &&
              app_check(call, vf_recording_create(context, recording));
    while (ok && !is_damaged && input.unread.length > 0) {
        ok = app_append_recording(call, *recording, input.name, input.unread, &is_damaged);
        input.unread.length = 0;
        ok = ok && (is_damaged || io_input_look_ahead(&input, &call->error));
    }
    if (is_damaged) app_warn("%s; only those are compared", call->error.message);
    ok = ok && app_require_frames(call, *recording, input.name);
    io_input_close(&input);
    return ok;
}

static uint64_t last_number(const vf_recording *recording)
{
    return vf_recording_frame(recording, vf_recording_frame_count(recording) - 1).number;
}

static bool print_difference(app_call *call, vf_recording *a, const vf_difference *found,
                             io_output *output)
{
    if (found->kind == VF_NO_DIFFERENCE) return true;
    const app_difference_text text = app_describe_difference(a, found);
    return io_output_print(
        output, &call->error, "frame %" PRIu64 ", %s%s%s: %s\n  %s in %s: %s\n  %s in %s: %s\n",
        vf_recording_frame(a, found->a.frame).number, text.call, *text.subject ? ", " : "",
        text.subject, text.verdict, found->field, io_input_name(call->operands[0]), found->a.value,
        found->field, io_input_name(call->operands[1]), found->b.value);
}

// The desync may be in the frames that a crash cut from one file.
static void warn_of_early_end(const app_call *call, const vf_recording *a, const vf_recording *b)
{
    if (last_number(a) == last_number(b)) return;
    const bool is_second = last_number(b) < last_number(a);
    app_warn("%s ends at frame %" PRIu64 ", so the other's later frames are not compared",
             io_input_name(call->operands[is_second]), last_number(is_second ? b : a));
}

static bool compare(app_call *call, vf_recording *a, vf_recording *b)
{
    vf_difference found;
    if (!app_check(call, vf_recording_compare(a, b, &found))) return false;
    if (found.frames_compared == 0)
        return IO_FAIL(&call->error,
                       "the recordings share no frame: %s has %" PRIu64 " to %" PRIu64
                       ", and %s has %" PRIu64 " to %" PRIu64,
                       io_input_name(call->operands[0]), vf_recording_frame(a, 0).number,
                       last_number(a), io_input_name(call->operands[1]),
                       vf_recording_frame(b, 0).number, last_number(b));

    io_output output;
    if (!io_output_open(&output, app_text_or(call, &cli_output_option, "-"), &call->error) ||
        !io_output_close(&output, print_difference(call, a, &found, &output), &call->error))
        return false;
    if (found.kind == VF_NO_DIFFERENCE) {
        warn_of_early_end(call, a, b);
        return true;
    }
    if (found.frames_compared == 1 && (found.a.frame > 0 || found.b.frame > 0))
        return IO_FAIL(&call->error, "the recordings differ in the first frame that they share, so "
                                     "the games may have parted before it");
    return IO_FAIL(&call->error, "the recordings differ");
}

static bool run(app_call *call)
{
    vf_context *context = NULL;
    vf_recording *a = NULL, *b = NULL;
    const bool ok = cli_check_table_path(call, "plain text") &&
                    app_check_standard_input(call, call->operands[0], call->operands[1]) &&
                    app_create_context(call, VF_LOOKUP_KERNELS, 0, &context) &&
                    read_recording(call, context, call->operands[0], &a) &&
                    read_recording(call, context, call->operands[1], &b) && compare(call, a, b);
    vf_recording_destroy(b);
    vf_recording_destroy(a);
    vf_context_destroy(context);
    return ok;
}

const app_command cli_diff = {
    .name = "diff",
    .synopsis = "A B [OPTION...]",
    .summary = "Names the first frame, call and agent in which two recordings differ",
    .example = "voroflood diff host.vfrec guest.vfrec",
    .min_operands = 2,
    .max_operands = 2,
    .options = {CLI_COMMON_OPTIONS},
    .run = run,
};
