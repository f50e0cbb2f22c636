#include "app/recording.h"

#include <stdio.h>
#include <stdlib.h>

bool app_append_recording(app_call *call, vf_recording *recording, const char *name, io_text bytes,
                          bool *is_damaged)
{
    const vf_status status = vf_recording_append(recording, bytes.start, bytes.length);
    if (status == VF_OK) return true;
    io_set_error(&call->error, "%s: %s", name, vf_last_error());
    *is_damaged = status == VF_ERROR_ARGUMENT && vf_recording_frame_count(recording) > 0;
    return *is_damaged;
}

bool app_require_frames(app_call *call, const vf_recording *recording, const char *name)
{
    return vf_recording_frame_count(recording) > 0 ||
           IO_FAIL(&call->error, "%s is cut short before its first frame ends", name);
}

static int compare_names(const void *a, const void *b)
{
    const vf_recorded_name *const first = a, *const second = b;
    if (first->kind != second->kind) return first->kind < second->kind ? -1 : 1;
    return (first->id > second->id) - (first->id < second->id);
}

const char *app_recorded_name(const vf_recorded_world *world, vf_name_kind kind, uint32_t id)
{
    if (world->name_count == 0) return NULL;
    const vf_recorded_name key = {kind, id, NULL};
    const vf_recorded_name *const found =
        bsearch(&key, world->names, world->name_count, sizeof key, compare_names);
    return found ? found->text : NULL;
}

bool app_is_among_sites(const vf_recorded_call *call)
{
    return call->exchange.query.relation != VF_UNRELATED;
}

static const char *name_of_subject(vf_recording *recording, const vf_difference *difference)
{
    const vf_recorded_call call =
        vf_recording_call(recording, difference->a.frame, difference->a.call);
    const bool is_agent = strcmp(difference->subject, "agent") == 0;
    vf_recorded_world world;
    if ((!is_agent && strcmp(difference->subject, "site") != 0) ||
        vf_recording_seek(recording, difference->a.frame, difference->a.call, &world) != VF_OK)
        return NULL;
    return app_recorded_name(&world,
                             is_agent && !app_is_among_sites(&call) ? VF_NAME_AGENT : VF_NAME_SITE,
                             difference->index);
}

app_difference_text app_describe_difference(vf_recording *a, const vf_difference *difference)
{
    static const char *const verdicts[] = {[VF_NO_DIFFERENCE] = "nothing differs",
                                           [VF_CALLS_DIFFER] = "only one game made the call",
                                           [VF_INPUTS_DIFFER] = "the inputs differ",
                                           [VF_ANSWERS_DIFFER] =
                                               "the answers differ, for the same inputs"};
    app_difference_text text = {.verdict = verdicts[difference->kind]};
    const bool is_in_first =
        difference->a.call < vf_recording_frame(a, difference->a.frame).call_count;
    snprintf(text.call, sizeof text.call, "call %zu (%s)",
             is_in_first ? difference->a.call : difference->b.call, vf_call_text(difference->call));
    if (!*difference->subject) return text;

    const char *const name = name_of_subject(a, difference);
    snprintf(text.subject, sizeof text.subject, name ? "%s %u (%s)" : "%s %u%s",
             difference->subject, difference->index,
             io_excerpt_of(io_text_of(name ? name : "")).string);
    return text;
}
