/// A capture is one frame of a game as bytes: a diagram's options, sites and roster, what the game
/// asked, the answers that it got, and the back end. Write it to a file, and voroflood-viewer shows
/// the frame, replays it and explains each answer.
///
/// The bytes are little-endian on every platform, and later versions open every earlier format.
#ifndef VOROFLOOD_CAPTURE_H
#define VOROFLOOD_CAPTURE_H

#include <voroflood/nearby.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The format that this version writes.
#define VF_CAPTURE_FORMAT 2u

/// Every capture starts with these 8 characters.
#define VF_CAPTURE_SIGNATURE "VFCAPTUR"

typedef struct vf_capture vf_capture;

/// One call that a game made, and what came back. All zero is no agents.
typedef struct vf_exchange {
    vf_query query; ///< Of a lookup, only `agents` is read.
    uint32_t k;     ///< 0 for vf_diagram_locate, and otherwise vf_diagram_nearest's `k`.
    /// The arrays that the call filled, which are only read; a NULL one is left out.
    /// vf_diagram_nearest's sites go in `regions`.
    vf_fields answers;
} vf_exchange;

/// What a capture holds, in the form that the calls to replay it take. The arrays are packed, are
/// the capture's, and last as long as it does.
typedef struct vf_captured_frame {
    uint32_t format;
    vf_backend_info backend; ///< Its reason is empty.
    vf_diagram_options options;
    vf_points sites; ///< An inactive site is where the game said it was.
    /// Its teams and active flags are always there, and have a uint32_t a site.
    vf_roster roster;
    /// Its columns have a uint32_t or a float an agent. Under a relation, its agents are the sites.
    vf_exchange exchange;
} vf_captured_frame;

/// Captures a diagram and one exchange with it, or none if that is NULL. Sets `*size` to the bytes
/// needed: 16 a site and 8 an agent, plus 4 for each radius, size, answer and value of a query's
/// columns. NULL `bytes` asks only for that. If they do not fit in `capacity`, it writes nothing
/// else and returns VF_ERROR_LIMIT.
///
/// This is a query, so many threads may call it at once. It allocates nothing.
VF_API vf_status vf_diagram_capture(const vf_diagram *diagram, const vf_exchange *exchange,
                                    void *bytes, size_t capacity, size_t *size);

/// Checks a capture's bytes and copies them. Bytes that are cut short, damaged, from a later format
/// or no capture at all are VF_ERROR_ARGUMENT. On failure `*capture` is NULL.
VF_API vf_status vf_capture_open(vf_context *context, const void *bytes, size_t size,
                                 vf_capture **capture);

/// Accepts NULL.
VF_API void vf_capture_destroy(vf_capture *capture);

/// Costs nothing, and gives all zero for NULL. Many threads may read one capture at once.
VF_API vf_captured_frame vf_capture_frame(const vf_capture *capture);

#ifdef __cplusplus
}
#endif

#endif
