// The site editor: sites that the user can edit, their diagram and graph, and the layers that show
// them. Most scenes are built on it.
#ifndef PROGRAMS_VIEWER_EDITOR_EDITOR_H
#define PROGRAMS_VIEWER_EDITOR_EDITOR_H

#include "viewer/core/saving.h"

typedef struct site {
    vf_point at;
    uint8_t team;
    bool is_active; ///< A deleted site keeps its place in the list, so that no id changes.
    float radius;   ///< Its weight, as the file has it.
    size_t name;    ///< Where that starts among the names, or 0 for none.
} site;

typedef struct editor_layers {
    bool regions, distance, borders, sites, edges, triangles;
} editor_layers;

enum {
    RASTER_PASSES = 9 ///< The passes of a complete jump flood.
};

/// The distance at the end of the colour scale, in the sites' spacing.
#define FULL_SCALE_SPACINGS 1.5f

typedef enum raster_method {
    RASTER_EXACT,
    RASTER_JUMP_FLOOD,
    RASTER_ORGANIC
} raster_method;

/// The editor's raster. An exact one has the screen's pixels, and is filled again for each view.
/// The other methods cannot fill a window, so their rasters cover the whole bounds.
typedef struct editor_raster {
    int method;
    float passes;
    float growth; ///< How far organic regions have come, from 0 to 1.
    uint32_t seed;

    uint64_t revision; ///< Of the sites that it shows, or 0 to have it filled again.
    texture_grid grid;
    list regions, distances, borders;
    list colours;      ///< What is drawn, if that is not the regions.
    list wrong_points; ///< Where a finished jump flood differs from the exact raster.
    size_t wrong_count, reached_count;
    float last_arrival;
} editor_raster;

/// What is known of the sites from loading them.
typedef struct load_info {
    io_frame frame;
    uint32_t teams; ///< The set of those that the file has. If any, they colour the regions.
    io_excerpt team_names[VF_MAX_TEAMS];
    uint64_t version;
} load_info;

typedef struct site_editor {
    scene base;
    list sites;
    list source; ///< The text of the table whose rows are the first sites. May be empty.
    list names;  ///< Each ends with a NUL, and the first is empty.
    list loaded; ///< One load_info, in a list so that undo brings it back.
    uint64_t loaded_version; ///< Of the load_info that was last applied.
    list colours; ///< A uint32_t by id, which takes the place of its own colour. May be empty.
    vf_float_column radii, sizes; ///< Only for sites that cannot be edited.
    io_frame frame;
    vf_diagram_options options;
    editor_layers shown;
    float brightness; ///< Of the regions.
    editor_raster raster;
    bool uses_weights, hides_names;
    uint32_t held;     ///< The site that is being dragged.
    uint32_t selected; ///< The last that was clicked or found.
    scene_file file;

    vf_context *diagram_context;
    vf_diagram_options diagram_options;
    vf_diagram *diagram;
    vf_graph *graph;
    list edges, triangles, links;
    /// The scene's revision when each was last built.
    uint64_t diagram_revision, graph_revision, edges_revision, triangles_revision;
} site_editor;

/// Generates sites inside the bounds.
typedef vf_status site_generator(vf_context *context, vf_rect bounds, vf_point *sites,
                                 size_t count);

void editor_start(site_editor *self, editor_layers shown, float brightness);

/// Loads a table's sites. With no table it generates `count`, or as many as --sites asks for.
bool editor_load(site_editor *self, const document *file, site_generator *make, size_t count);

/// Loads other sites with the names and the text of the file's, if there is one.
void editor_take_sites(site_editor *self, const app_world *world, const document *file);

void editor_close(void *state);

// Each rebuilds its result if the sites have changed.
bool editor_update_diagram(site_editor *self);
bool editor_update_graph(site_editor *self);
bool editor_update_edges(site_editor *self);
bool editor_update_triangles(site_editor *self);

// edit.c

/// A click adds a site or selects one, a drag moves one, and a right click deletes one.
bool editor_handle_pointer(void *state, const event *input);

void editor_edit_controls(site_editor *self);

// raster.c

/// Fills the raster if it is out of date, and makes it the frame's field layer.
bool editor_show_raster(site_editor *self);

/// The region that the raster gives a point.
uint32_t editor_region_at(site_editor *self, vf_point point);

void editor_free_raster(editor_raster *raster);

// names.c

typedef struct site_title {
    char string[sizeof(io_excerpt) + 16];
} site_title;

/// Its name and its id.
site_title editor_site_title(const site_editor *self, uint32_t id);

/// Its name, or else its number.
io_excerpt editor_team_name(const site_editor *self, uint8_t team);

void editor_tag_site(const site_editor *self, uint32_t id, rgba colour);
void editor_draw_names(const site_editor *self, size_t sites_in_view);

/// In any case, and with or without accents.
bool name_contains(const char *name, const char *query);

// For a scene_kind.
void editor_search(void *state, const char *query);
void editor_pick(void *state, uint32_t id);
void editor_legend(void *state);

// save.c

/// For the scene_file.
bool editor_write_table(void *state, const char *path, io_output *output, io_error *error);

// show.c

void editor_layer_controls(site_editor *self);

/// The warp, the method and the back end.
void editor_raster_controls(site_editor *self);

/// The raster, the edges and the triangles.
bool editor_show_diagram(site_editor *self);

void editor_draw_sites(const site_editor *self);

/// The facts and the neighbours of the region under the pointer, or else of the selected one.
bool editor_show_pointed_region(site_editor *self);

/// A point as the user's file would have it.
typedef struct point_text {
    char string[80];
} point_text;

point_text editor_point_text(const site_editor *self, vf_point point);

static inline size_t editor_site_count(const site_editor *self)
{
    return LIST_COUNT(self->sites, site);
}

static inline site *editor_site(const site_editor *self, size_t id)
{
    return (site *)self->sites.items + id;
}

static inline const char *editor_site_name(const site_editor *self, size_t id)
{
    const size_t start = editor_site(self, id)->name;
    return start > 0 ? (const char *)self->names.items + start : "";
}

static inline bool editor_is_active(const site_editor *self, size_t id)
{
    return id < editor_site_count(self) && editor_site(self, id)->is_active;
}

static inline bool editor_has_teams(const site_editor *self)
{
    return self->loaded.size > 0 && ((const load_info *)self->loaded.items)->teams != 0;
}

bool editor_has_weights(const site_editor *self);

/// The side of a square that has one site's share of the bounds.
float editor_spacing(const site_editor *self);

#endif
