#include "draw/tracks.h"

#include "draw/map.h"
#include "io/array.h"

#include <math.h>

enum {
    MAX_LINES = 4096, ///< A larger crowd has lines for an even sample of its agents.
    MAX_BOLD_LINES = 50,
    POINT_SPACING = 3, ///< In pixels.
};

static const draw_rgb east = {30, 96, 200}, west = {224, 104, 36};
static const draw_rgb north = {34, 150, 84}, south = {168, 62, 160};
static const draw_rgb white = {255, 255, 255}, goal_colour = {38, 42, 60};

static void include_disc(vf_rect *box, vf_point centre, float radius)
{
    *box = (vf_rect){fminf(box->min_x, centre.x - radius), fminf(box->min_y, centre.y - radius),
                     fmaxf(box->max_x, centre.x + radius), fmaxf(box->max_y, centre.y + radius)};
}

static bool needs_point(const draw_tracks *tracks, size_t id)
{
    const draw_track *const track = &tracks->at[id];
    if (track->count == 0) return true;
    if (id % ((tracks->count - 1) / MAX_LINES + 1) != 0) return false;
    const vf_rect box = tracks->bounds;
    const float pixel = fmaxf(box.max_x - box.min_x, box.max_y - box.min_y) / DRAW_FIGURE_SIDE;
    const vf_point last = track->points[track->count - 1];
    return hypotf(track->end.x - last.x, track->end.y - last.y) >= POINT_SPACING * pixel;
}

bool draw_extend_track(draw_tracks *tracks, size_t id, vf_point position, io_error *error)
{
    draw_track *const track = &tracks->at[id];
    track->end = draw_place_on(tracks->map, position);
    if (!tracks->map) include_disc(&tracks->bounds, position, 2 * track->radius);
    if (!needs_point(tracks, id)) return true;

    vf_point *const points =
        io_reserve(track->points, &track->capacity, track->count, sizeof *points);
    if (!points) return IO_FAIL(error, "not enough memory for the tracks");
    points[track->count++] = track->end;
    track->points = points;
    return true;
}

static draw_rgb colour_of(const draw_tracks *tracks, const draw_track *track)
{
    const vf_point goal = draw_place_on(tracks->map, track->goal);
    const float dx = goal.x - track->points[0].x, dy = goal.y - track->points[0].y;
    if (dx == 0 && dy == 0) return goal_colour;
    return draw_mix(dx > 0 ? east : west, dy > 0 ? north : south,
                    fabsf(dy) / (fabsf(dx) + fabsf(dy)));
}

bool draw_all_tracks(const draw_tracks *tracks, bool is_png, io_output *output, io_error *error)
{
    draw_figure figure;
    if (!draw_figure_start(&figure, output, tracks->bounds, is_png, error)) return false;
    if (tracks->map) draw_map(&figure, tracks->map);

    const double width = tracks->count <= MAX_BOLD_LINES ? 2 : 0.8;
    for (size_t id = 0; id < tracks->count; id++) {
        const draw_track *const track = &tracks->at[id];
        if (track->count < 2) continue;
        const draw_rgb pale = draw_mix(colour_of(tracks, track), white, 0.45f);
        draw_figure_set_pen(&figure, (draw_pen){pale, width});
        draw_figure_line(&figure, track->points, track->count);
    }
    for (size_t id = 0; id < tracks->count; id++) {
        const draw_track *const track = &tracks->at[id];
        draw_figure_set_pen(&figure, (draw_pen){colour_of(tracks, track), 1.5 * width});
        draw_figure_disc(&figure, track->end, track->radius);
    }
    draw_figure_set_pen(&figure, (draw_pen){goal_colour, 3 * width});
    for (size_t id = 0; id < tracks->count; id++) {
        const vf_point goal = draw_place_on(tracks->map, tracks->at[id].goal);
        draw_figure_dots(&figure, &goal, 1);
    }
    return draw_figure_finish(&figure);
}

void draw_free_tracks(draw_tracks *tracks)
{
    for (size_t id = 0; tracks->at && id < tracks->count; id++) free(tracks->at[id].points);
    free(tracks->at);
}
