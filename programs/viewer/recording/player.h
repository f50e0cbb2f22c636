// The scene that plays a recording or a capture. It shows one call of one frame, among the game's
// objects as they then were.
#ifndef PROGRAMS_VIEWER_RECORDING_PLAYER_H
#define PROGRAMS_VIEWER_RECORDING_PLAYER_H

#include "app/recording.h"
#include "viewer/editor/editor.h"
#include "viewer/recording/replay.h"
#include "viewer/recording/tape.h"

#define NOBODY UINT32_MAX

#define COLOUR_LINK 0xd08cffffu

/// The call that is shown. Its pointers last until the recording's next seek.
typedef struct moment {
    size_t index; ///< In its frame, or the frame's count of calls if that is 0.
    vf_recorded_call call;
    vf_recorded_world world;
    /// The call's own, or else the world's first. Any may be NULL.
    const vf_recorded_object *diagram, *map;
    bool is_of_diagram, is_of_routes;
    /// The agents are the diagram's sites, or as many, and so share their teams and names.
    bool are_units;
    /// The call's agents, or its routes' starts.
    const vf_point *agents;
    size_t count;
    const uint8_t *active; ///< May be NULL.
} moment;

/// The map and a flood as layers.
typedef struct map_view {
    uint64_t map_revision, flood_revision; ///< 0 to have them read again.
    texture_grid grid;
    bool has_costs;
    uint64_t flood_version;
    list costs, cells, regions;
} map_view;

typedef struct player {
    site_editor editor; ///< Has the moment's diagram.
    tape tapes[2];      ///< The second is none unless two are compared.
    int side;           ///< The one that is shown.
    size_t frame;
    float rate;          ///< Frames a second.
    double due;          ///< The part of a frame that playing has yet to make up.
    call_key focus;      ///< The call that the user chose,
    bool has_focus;      ///< if any.
    size_t listed_calls; ///< The rows in their list.
    uint32_t picked;
    bool has_world; ///< The camera's holds some agents.
    bool follows, hides_agents, hides_routes, must_centre;

    vf_difference difference; ///< Between the tapes.
    app_difference_text difference_text;

    uint64_t revision; ///< Of the scene, when the next members were made.
    moment now;
    list starts, dots, colours;
    replay again;
    map_view land;
    list influences;
    explanation why;
    uint64_t why_revision;
} player;

static inline const tape *player_tape(const player *self)
{
    return &self->tapes[self->side];
}

static inline screen_point player_to_screen(const player *self, vf_point point)
{
    return camera_to_screen(&self->editor.base.cam, point);
}

static inline bool player_has_agent(const player *self, uint32_t agent)
{
    return agent < self->now.count && (!self->now.active || self->now.active[agent]);
}

// moment.c

/// Seeks to the chosen call, and replays it, if the scene has changed.
bool player_update(player *self);

const vf_recorded_object *player_object(const player *self, uint32_t id);

/// Where a call has an agent, which fails if it has none there or that is inactive.
bool position_in(const vf_recorded_call *call, uint32_t agent, vf_point *position);

/// Its name and id, such as "Scout (4)" or "agent 4", and then its team if that is known.
typedef struct agent_title {
    char string[2 * sizeof(io_excerpt) + 32];
} agent_title;

agent_title player_title(const player *self, uint32_t agent);
agent_title player_short_title(const player *self, uint32_t agent); ///< Without the team.

const char *player_name(const player *self, uint32_t agent);

/// 0 unless the agent is a crowd's.
float player_radius(const player *self, uint32_t agent);

// map.c

/// The map, with its links and a flood, which may be NULL.
bool map_show(player *self, const vf_recorded_object *flood);

/// Tags the obstacle under the pointer, and returns whether there is one.
bool map_tag_obstacle(const player *self);

/// The way that a flood leads from a point, with facts.
void map_show_flow(const player *self, const vf_recorded_object *flood, vf_point from);

void map_free(map_view *land);

// answers.c

/// Why the picked agent got its answer from a diagram.
bool answers_explain(player *self);

// moves.c

void moves_draw_routes(const player *self);

/// The flood of a flood's call or of the picked agent of a crowd, or NULL.
const vf_recorded_object *moves_flood(const player *self);

/// Why the picked agent moved as it did, or what became of the picked route.
bool moves_explain(player *self);

// times.c

/// The list of the frame's calls, and plots of their times.
void times_list_calls(player *self);
void times_plot(const player *self);

#endif
