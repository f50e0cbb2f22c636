/// Reads what a recorder wrote, or a capture, which is a recording of one frame. It lists each
/// frame's calls, builds the game's objects again as they were at any call, and finds where two
/// recordings first differ.
///
/// The bytes are little-endian, with a checksum on each call, and later versions open every earlier
/// format. A recording holds them all in memory, and belongs to one thread at a time.
#ifndef VOROFLOOD_RECORDING_H
#define VOROFLOOD_RECORDING_H

#include <voroflood/capture.h>
#include <voroflood/crowd.h>
#include <voroflood/recorder.h>
#include <voroflood/route.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The format that this version writes.
#define VF_RECORDING_FORMAT 1u

/// Every recording starts with these 8 characters.
#define VF_RECORDING_SIGNATURE "VFRECORD"

typedef struct vf_recording vf_recording;

typedef struct vf_recorded_frame {
    uint64_t number; ///< The game's.
    size_t call_count;
    vf_backend_info backend; ///< The context's, as the frame ended. Its reason is empty.
} vf_recorded_frame;

/// A call, in the form in which it was made. What its kind does not have is all zero. The arrays
/// are packed, are only to be read, and last as long as the recording.
typedef struct vf_recorded_call {
    vf_call_kind kind;
    vf_backend backend; ///< VF_BACKEND_CPU or VF_BACKEND_OPENCL.
    float seconds;      ///< How long it took.
    uint32_t object;    ///< The id of its diagram, flood or map, or 0 for none.
    uint32_t map;       ///< The id of the map that blocks a nearby query's view, or 0.
    size_t count;       ///< Of its sites, agents, edits or routes.

    /// Of any query. Its columns have a uint32_t or a float an agent. Under a relation its agents
    /// have only their count. A flood's regions are in `flow`.
    vf_exchange exchange;
    const uint32_t *counts; ///< Of the sites within each agent's reach,
    const uint32_t *within; ///< and their ids, one agent's after another's.
    const vf_site_pair *pairs;
    size_t pair_count;
    vf_flood_fields flow;

    /// The crowd before its step. Its flags are bytes, and its flood ids are uint16_t. Its map and
    /// floods are NULL here, and vf_recording_seek gives them.
    vf_crowd crowd;
    double time;
    float step;
    const vf_point *moved; ///< Where the step left each active agent.
} vf_recorded_call;

/// One of the game's objects, built again. Use it as any other, but do not change or destroy it.
/// What its kind does not have is all zero.
typedef struct vf_recorded_object {
    uint32_t id; ///< From 1, in the order in which the recorder met them.

    vf_diagram *diagram;
    vf_diagram_options options;
    vf_points sites;  ///< Packed.
    vf_roster roster; ///< Its teams and active flags are bytes.

    vf_map *map;           ///< A flood has its map too.
    vf_map_options shape;  ///< Without walls or costs, which vf_map_read gives.
    const vf_edit *placed; ///< A map's obstacles and links, as the edits that would place them.
    size_t placed_count;

    vf_flood *flood;
    vf_flood_options flood_options;
    const vf_flood_site *flood_sites; ///< By id. An inactive one is at NaN.
    size_t flood_site_count;

    uint64_t revision; ///< Is new whenever a seek has changed the object, or a flood's map.
} vf_recorded_object;

typedef struct vf_recorded_name {
    vf_name_kind kind;
    uint32_t id;
    const char *text;
} vf_recorded_name;

/// The game at one moment. It is the recording's, and lasts until the next seek or comparison.
typedef struct vf_recorded_world {
    const vf_recorded_object *objects; ///< In order of id.
    size_t object_count;
    const vf_recorded_name *names; ///< In order of kind, and then of id.
    size_t name_count;
    vf_crowd crowd; ///< If the next call is a crowd's step, that crowd with its map and floods.
} vf_recorded_world;

typedef enum vf_difference_kind {
    VF_NO_DIFFERENCE = 0,
    VF_CALLS_DIFFER,   ///< One game made a call that the other did not.
    VF_INPUTS_DIFFER,  ///< The games asked different things, so they had parted before the call.
    VF_ANSWERS_DIFFER, ///< They asked the same of the same objects, and were told otherwise.
} vf_difference_kind;

/// Where a difference is in one of the two recordings.
typedef struct vf_difference_place {
    size_t frame, call; ///< Indexes. A call that was not made has the frame's count of calls.
    const char *value;  ///< With enough digits to give a float back.
} vf_difference_place;

/// Its texts are the first recording's, and last until that is compared again.
typedef struct vf_difference {
    vf_difference_kind kind;
    size_t frames_compared; ///< Up to the difference, and with its frame.
    vf_difference_place a, b;
    vf_call_kind call;
    /// "agent", "site", "route", "edit" and so on, or empty for the call as a whole.
    const char *subject;
    uint32_t index;    ///< Of that subject, or VF_NO_REGION.
    const char *field; ///< Such as "position".
} vf_difference;

/// Creates a recording with no frames. Its objects are built in this context, and its recorder does
/// not see them. On failure `*recording` is NULL.
VF_API vf_status vf_recording_create(vf_context *context, vf_recording **recording);

/// Accepts NULL.
VF_API void vf_recording_destroy(vf_recording *recording);

/// Copies the next bytes of a file, in pieces of any size, and adds each frame that they complete.
/// So a file that is cut off gives all its whole frames, and one that grows is never read again.
///
/// Bytes that are damaged, from a later format or no recording at all are VF_ERROR_ARGUMENT. The
/// frames before them stay, and no more can be added.
VF_API vf_status vf_recording_append(vf_recording *recording, const void *bytes, size_t size);

/// These four cost nothing, and give all zero for NULL or for an index past the end.
VF_API size_t vf_recording_frame_count(const vf_recording *recording);
VF_API vf_recorded_frame vf_recording_frame(const vf_recording *recording, size_t frame);
VF_API vf_recorded_call vf_recording_call(const vf_recording *recording, size_t frame, size_t call);

/// One of a call's routes. Its query goes to `query`, which may be NULL.
VF_API vf_route vf_recording_route(const vf_recording *recording, size_t frame, size_t call,
                                   size_t route, vf_route_query *query);

/// Brings the objects to where they were just before a call, or to the frame's end if `call` is its
/// count of calls. Going on costs the changes in between. Going back builds the objects again.
VF_API vf_status vf_recording_seek(vf_recording *recording, size_t frame, size_t call,
                                   vf_recorded_world *world);

/// Finds the first difference in the frames whose numbers both recordings have. Of a call that
/// differs it gives an input before any answer, and the lowest index. Floats are compared bit for
/// bit. Times, back ends, names, inactive agents' values and the order of a frame's calls, which
/// threads may change, do not count. An object is compared where those frames first use it.
VF_API vf_status vf_recording_compare(vf_recording *a, vf_recording *b, vf_difference *difference);

#ifdef __cplusplus
}
#endif

#endif
