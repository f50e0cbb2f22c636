// Records where a crowd walks, as finely as a picture can show, and draws that over the map.
#ifndef PROGRAMS_DRAW_TRACKS_H
#define PROGRAMS_DRAW_TRACKS_H

#include "io/map.h"
#include "io/output.h"

typedef struct draw_track {
    vf_point goal, end;
    float radius;
    vf_point *points; ///< From the start on, in the figure's coordinates.
    size_t count, capacity;
} draw_track;

/// Zero-initialise it, and free it even after a failure.
typedef struct draw_tracks {
    const io_map *map; ///< NULL on open ground, where the bounds grow to hold the crowd.
    vf_rect bounds;
    draw_track *at;
    size_t count;
} draw_tracks;

/// Notes where an agent now stands.
bool draw_extend_track(draw_tracks *tracks, size_t id, vf_point position, io_error *error);

/// Draws a line for each track, coloured by the bearing of its goal, and a disc where it ends.
bool draw_all_tracks(const draw_tracks *tracks, bool is_png, io_output *output, io_error *error);

void draw_free_tracks(draw_tracks *tracks);

#endif
