// A board is a scene of sites that the user can edit, with their diagram and graph, and the layers
// that show them. Most scenes are a board and something on top.
#ifndef PROGRAMS_VIEWER_EDITOR_EDITOR_H
#define PROGRAMS_VIEWER_EDITOR_EDITOR_H

#include "viewer/core/scene.h"

typedef struct site {
    vf_point at;
    uint8_t team;
    bool is_active; ///< A deleted site keeps its place in the list, so that no id changes.
} site;

typedef struct board_layers {
    bool regions, distance, borders, sites, edges, triangles;
} board_layers;

enum {
    CANVAS_PASSES = 9 ///< That a jump flood takes to finish.
};

typedef enum canvas_method {
    CANVAS_EXACT,
    CANVAS_JUMP_FLOOD,
    CANVAS_ORGANIC
} canvas_method;

/// The editor's raster. An exact one has the screen's pixels, and is filled again for each view.
/// The other methods cannot fill a window, so their rasters cover the whole bounds.
typedef struct canvas {
    int method;
    float passes;
    float growth; ///< How far organic regions have come, from 0 to 1.
    uint32_t seed;

    uint64_t revision; ///< Of the sites that it shows, or 0 to have it filled again.
    sheet grid;
    list regions, distances, borders;
    list colours;      ///< What is drawn, if that is not the regions.
    list wrong_points; ///< Where a finished jump flood differs from the exact raster.
    size_t wrong_count, reached_count;
    float last_arrival;
} canvas;

/// What came with the sites when they were loaded.
typedef struct board_footing {
    io_frame frame;
    bool has_teams; ///< They then give the colours.
    uint64_t stamp;
} board_footing;

typedef struct board {
    scene base;
    list sites;
    list source;            ///< The text of the table whose rows are the first sites. May be empty.
    list footing;           ///< One board_footing, in a list so that undo brings it back.
    uint64_t footing_stamp; ///< Of the one that is in force.
    list colours;    ///< A uint32_t by id, which takes the place of its own colour. May be empty.
    io_point origin; ///< As in io_frame.
    vf_diagram_options options;
    board_layers shown;
    float brightness; ///< Of the regions.
    canvas raster;
    uint32_t held;       ///< The site that is being dragged.
    char path[PATH_MAX]; ///< Where the sites came from or were last saved.

    vf_context *diagram_context;
    vf_diagram_options diagram_options;
    vf_diagram *diagram;
    vf_graph *graph;
    list edges, triangles, links;
    /// The revisions that those are of.
    uint64_t diagram_revision, graph_revision, edges_revision, triangles_revision;
} board;

/// Makes up some sites inside the bounds.
typedef vf_status site_maker(vf_context *context, vf_rect bounds, vf_point *sites, size_t count);

void board_start(board *self, board_layers shown, float brightness);

/// Takes a table's sites. With no table it makes up `count`, or as many as --sites asks for.
bool board_load(board *self, const document *file, site_maker *make, size_t count);

void board_close(void *state);

// Each of these brings something up to date with the sites, if it is not.
bool board_update_diagram(board *self);
bool board_update_graph(board *self);
bool board_update_edges(board *self);
bool board_update_triangles(board *self);

// edit.c

/// A click adds a site, a drag moves one, and a right click deletes one.
bool board_point(void *state, const event *input);

/// Relaxing and saving.
void board_edit_controls(board *self, form *panel);

// raster.c

/// Fills the raster if it is out of date, and makes it the desk's field.
bool canvas_show(board *owner);

/// The region that the raster gives a point.
uint32_t canvas_region_at(board *owner, vf_point point);

void canvas_free(canvas *raster);

// save.c

/// Asks for a name, and again before it replaces a file.
void board_save(board *self);

// show.c

void board_layer_controls(board *self, form *panel);

/// The warp, the method and the back end.
void board_raster_controls(board *self, form *panel);

/// The raster, the edges and the triangles.
bool board_show_ground(board *self);

void board_draw_sites(const board *self);

/// The facts and the neighbours of the region under the pointer.
bool board_show_pointed_region(board *self);

/// A point as the user's file would have it.
typedef struct point_text {
    char string[80];
} point_text;

point_text board_point_text(const board *self, vf_point point);

static inline size_t board_site_count(const board *self)
{
    return LIST_COUNT(self->sites, site);
}

static inline site *board_site(const board *self, size_t id)
{
    return (site *)self->sites.items + id;
}

static inline bool board_has_teams(const board *self)
{
    return self->footing.size > 0 && ((const board_footing *)self->footing.items)->has_teams;
}

/// The side of a square that has one site's share of the bounds.
float board_spacing(const board *self);

#endif
