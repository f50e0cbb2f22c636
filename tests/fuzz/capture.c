// Captured frames, which are opened and then replayed as the viewer does.
#include "fuzz/fuzz.h"

#include <string.h>

// Recomputes the FNV-1a checksum, which would otherwise reject almost every mutation.
static void update_checksum(uint8_t *bytes, size_t size)
{
    uint32_t sum = 0x811c9dc5u, word;
    size_t at = strlen(VF_CAPTURE_SIGNATURE);
    for (; at + 2 * sizeof word <= size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        sum = (sum ^ word) * 0x01000193u;
    }
    if (at + sizeof sum == size) memcpy(bytes + at, &sum, sizeof sum);
}

static vf_status ask_again(vf_diagram *diagram, const vf_exchange *asked)
{
    const size_t count = asked->query.agents.count * (asked->k ? asked->k : 1);
    const vf_fields out = {new_array(count, sizeof(uint32_t)), new_array(count, sizeof(float)),
                           new_array(count, sizeof(float))};
    const vf_status status =
        asked->k ? vf_diagram_nearest(diagram, &asked->query, asked->k, out.regions, out.distances)
                 : vf_diagram_locate(diagram, asked->query.agents, &out);
    free(out.regions);
    free(out.distances);
    free(out.borders);
    return status;
}

// The library may refuse what a frame holds. If it takes it, the frame can be captured again.
static void replay(const vf_captured_frame *frame, size_t size)
{
    vf_diagram *diagram;
    if (vf_diagram_create(fuzz_context(), &frame->options, &diagram) != VF_OK) return;
    if (vf_diagram_set_units(diagram, frame->sites, &frame->roster) == VF_OK &&
        ask_again(diagram, &frame->exchange) == VF_OK) {
        void *const again = new_array(size, 1);
        require(vf_diagram_capture(diagram, &frame->exchange, again, size, &size) == VF_OK);
        free(again);
    }
    vf_diagram_destroy(diagram);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    uint8_t *const mended = memcpy(new_array(size, 1), bytes, size);
    update_checksum(mended, size);
    vf_capture *capture;
    const vf_status status = vf_capture_open(fuzz_context(), mended, size, &capture);
    free(mended);
    require(status == (capture ? VF_OK : VF_ERROR_ARGUMENT));
    if (!capture) return 0;

    const vf_captured_frame frame = vf_capture_frame(capture);
    replay(&frame, size);
    vf_capture_destroy(capture);
    return 0;
}
