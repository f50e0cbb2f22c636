// Drawing the editor's layers, and the controls for them.
#include "viewer/editor/editor.h"

#include "io/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Among many sites, lines shorter than this many points are not drawn.
static const double shortest_line = 2;

enum {
    MAX_DOTS = 100000,
    MAX_NEIGHBOURS_NAMED = 16
};

void editor_layer_controls(site_editor *self)
{
    editor_layers *const shown = &self->shown;
    ui_heading("LAYERS");
    ui_switch("Regions", 'r', &shown->regions);
    if (ui_switch("Distance", 'd', &shown->distance)) self->raster.revision = 0;
    if (ui_switch("Borders", 'b', &shown->borders)) self->raster.revision = 0;
    ui_switch("Sites", 's', &shown->sites);
    ui_switch("Edges", 'v', &shown->edges);
    ui_switch("Triangles", 't', &shown->triangles);
    bool shows_names = !self->hides_names;
    if (self->names.size > 1 && ui_switch("Names", 'h', &shows_names))
        self->hides_names = !shows_names;
}

void editor_raster_controls(site_editor *self)
{
    static const char *const methods[] = {"exact", "jump flood", "organic"};
    editor_raster *const raster = &self->raster;
    const float most_warp = editor_spacing(self) / 2;
    ui_heading("DIAGRAM");
    if (ui_choice('m', methods, COUNT_OF(methods), &raster->method)) {
        raster->revision = 0;
        raster->growth = 0;
    }
    host_backend_control(self->base.host);

    if (raster->method != RASTER_ORGANIC)
        ui_slider("Warp", 'w', (range){0, most_warp, most_warp / 10},
                  &self->options.warp.amplitude);
    if (raster->method == RASTER_JUMP_FLOOD &&
        ui_slider("Passes", 'n', (range){0, RASTER_PASSES, 1}, &raster->passes))
        raster->revision = 0;
    if (raster->method == RASTER_ORGANIC && ui_button("Grow anew", 'n')) {
        raster->seed++;
        raster->revision = 0;
        raster->growth = 0;
    }
}

static void draw_segment(const site_editor *self, vf_point from, vf_point to, rgba colour)
{
    const screen_point a = camera_to_screen(&self->base.cam, from),
                       b = camera_to_screen(&self->base.cam, to);
    if (editor_site_count(self) < MAX_DOTS || screen_distance(a, b) >= shortest_line)
        overlay_line(&self->base.host->shapes, a, b, 1, colour);
}

static void draw_edges(const site_editor *self)
{
    const vf_edge *const edges = self->edges.items;
    for (size_t i = 0; i < LIST_COUNT(self->edges, vf_edge); i++)
        draw_segment(self, edges[i].start, edges[i].end, faded(COLOUR_WHITE, 0.8));
}

static void draw_triangles(const site_editor *self)
{
    const vf_triangle *const triangles = self->triangles.items;
    for (size_t i = 0; i < LIST_COUNT(self->triangles, vf_triangle); i++)
        for (int side = 0; side < 3; side++)
            draw_segment(self, editor_site(self, triangles[i].sites[side])->at,
                         editor_site(self, triangles[i].sites[(side + 1) % 3])->at,
                         faded(COLOUR_GOLD, 0.25));
}

// Sites and agents outside the bounds still count, so what is there is only dimmed.
static void dim_outside(const site_editor *self)
{
    const box view = self->base.cam.view,
              world = camera_clip(&self->base.cam, self->options.bounds);
    const rgba veil = faded(COLOUR_BACKGROUND, 0.7);
    ui_draw_box((box){view.left, view.top, view.right, world.top}, 0, veil);
    ui_draw_box((box){view.left, world.bottom, view.right, view.bottom}, 0, veil);
    ui_draw_box((box){view.left, world.top, world.left, world.bottom}, 0, veil);
    ui_draw_box((box){world.right, world.top, view.right, world.bottom}, 0, veil);
}

bool editor_show_diagram(site_editor *self)
{
    if (!editor_update_diagram(self)) return false;
    dim_outside(self);
    if (!editor_show_raster(self) || (self->shown.triangles && !editor_update_triangles(self)) ||
        (self->shown.edges && !editor_update_edges(self)))
        return false;
    if (self->shown.triangles) draw_triangles(self);
    if (self->shown.edges) draw_edges(self);
    return true;
}

// Dots shrink as more are in view, and past MAX_DOTS only a sample is drawn.
void editor_draw_sites(const site_editor *self)
{
    if (!self->shown.sites) return;
    const camera *const cam = &self->base.cam;
    overlay *const shapes = &self->base.host->shapes;
    size_t in_view = 0, seen = 0;
    for (size_t id = 0; id < editor_site_count(self); id++)
        in_view += box_contains(cam->view, camera_to_screen(cam, editor_site(self, id)->at));
    const double radius = fmin(fmax(45 / sqrt((double)in_view + 1), 0.6), 3);

    for (size_t id = 0; id < editor_site_count(self); id++) {
        const screen_point at = camera_to_screen(cam, editor_site(self, id)->at);
        if (!editor_site(self, id)->is_active || !box_contains(cam->view, at) ||
            seen++ % (in_view / MAX_DOTS + 1) != 0)
            continue;
        (radius > 1.5 ? overlay_marker : overlay_disc)(shapes, at, radius, COLOUR_WHITE);
    }
    editor_draw_names(self, in_view);
}

point_text editor_point_text(const site_editor *self, vf_point point)
{
    point_text text;
    const io_point at = io_file_point(point, &self->frame);
    char *const middle = io_format_double(text.string, at.x);
    *io_format_double(stpcpy(middle, ", "), at.y) = '\0';
    return text;
}

static bool show_neighbours(site_editor *self, uint32_t id)
{
    size_t count = 0;
    if (vf_graph_neighbours(self->graph, id, NULL, 0, &count) != VF_OK) return false;
    vf_link *const links = LIST_RESIZE(self->links, vf_link, count);
    if (vf_graph_neighbours(self->graph, id, links, count, &count) != VF_OK) return false;

    scene_host *const host = self->base.host;
    const screen_point home = camera_to_screen(&self->base.cam, editor_site(self, id)->at);
    char names[MAX_NEIGHBOURS_NAMED * 12] = "none", *end = names;
    for (size_t i = 0; i < count; i++) {
        if (i < MAX_NEIGHBOURS_NAMED) end += sprintf(end, "%s%u", i ? ", " : "", links[i].to);
        overlay_line(&host->shapes, home,
                     camera_to_screen(&self->base.cam, editor_site(self, links[i].to)->at), 1,
                     faded(COLOUR_WHITE, 0.6));
    }
    overlay_marker(&host->shapes, home, 4.5, COLOUR_WHITE);
    host_add_fact(host, "neighbours", COLOUR_TEXT, "%s%s", names,
                  count > MAX_NEIGHBOURS_NAMED ? ", ..." : "");
    return true;
}

bool editor_show_pointed_region(site_editor *self)
{
    scene_host *const host = self->base.host;
    if (!host->is_pointing && !self->shown.sites) return true;
    if (editor_is_active(self, self->selected)) editor_tag_site(self, self->selected, COLOUR_GOLD);
    const uint32_t id =
        host->is_pointing ? editor_region_at(self, camera_to_world(&self->base.cam, host->pointer))
                          : self->selected;
    if (!editor_is_active(self, id)) return true;
    if (id != self->selected) editor_tag_site(self, id, COLOUR_TEXT);
    vf_cell cell;
    size_t corner_count;
    if (!editor_update_graph(self) ||
        vf_graph_cell(self->graph, id, &cell, NULL, 0, &corner_count) != VF_OK)
        return false;

    const bool is_plain =
        self->options.warp.amplitude == 0 && self->raster.method != RASTER_ORGANIC;
    if (self->colours.size == 0) host->layers.field.highlight = id;
    host_add_fact(host, "", self->colours.size == 0 ? region_rgba(id) : COLOUR_GOLD, "Region %u",
                  id);
    if (*editor_site_name(self, id))
        host_add_fact(host, "name", COLOUR_TEXT, "%s", editor_site_name(self, id));
    host_add_fact(host, "site", COLOUR_TEXT, "%s",
                  editor_point_text(self, editor_site(self, id)->at).string);
    if (editor_has_teams(self))
        host_add_fact(host, "team", COLOUR_TEXT, "%s",
                      editor_team_name(self, editor_site(self, id)->team).string);
    if (self->uses_weights && editor_site(self, id)->radius > 0)
        host_add_fact(host, "weight", COLOUR_TEXT, "%.7g", editor_site(self, id)->radius);
    host_add_fact(host, "area", COLOUR_TEXT,
                  cell.area >= 1e6 && cell.area < 1e15 ? "%.0f%s" : "%.6g%s", cell.area,
                  is_plain ? "" : ", of the plain cell");
    return show_neighbours(self, id);
}
