// A board's layers, and the controls of how it looks.
#include "viewer/editor/editor.h"

#include "io/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// A line shorter than this many points would add only fog, and time.
static const double shortest_line = 2;

enum {
    MOST_DOTS = 100000,
    MOST_NEIGHBOURS_NAMED = 16
};

void board_layer_controls(board *self, form *panel)
{
    board_layers *const shown = &self->shown;
    form_heading(panel, "LAYERS");
    form_switch(panel, "Regions", 'r', &shown->regions);
    if (form_switch(panel, "Distance", 'd', &shown->distance)) self->raster.revision = 0;
    if (form_switch(panel, "Borders", 'b', &shown->borders)) self->raster.revision = 0;
    form_switch(panel, "Sites", 's', &shown->sites);
    form_switch(panel, "Voronoi edges", 'v', &shown->edges);
    form_switch(panel, "Triangles", 't', &shown->triangles);
}

void board_raster_controls(board *self, form *panel)
{
    static const char *const methods[] = {"exact", "jump flood", "organic"};
    canvas *const raster = &self->raster;
    const float most_warp = board_spacing(self) / 2;
    form_heading(panel, "DIAGRAM");
    if (form_choice(panel, 'm', methods, COUNT_OF(methods), &raster->method)) {
        raster->revision = 0;
        raster->growth = 0;
    }
    desk_backend_control(self->base.table, panel);

    if (raster->method != CANVAS_ORGANIC)
        form_slider(panel, "Warp", 'w', (range){0, most_warp, most_warp / 10},
                    &self->options.warp.amplitude);
    if (raster->method == CANVAS_JUMP_FLOOD &&
        form_slider(panel, "Passes", 'n', (range){0, CANVAS_PASSES, 1}, &raster->passes))
        raster->revision = 0;
    if (raster->method == CANVAS_ORGANIC && form_button(panel, "Grow anew", 'n')) {
        raster->seed++;
        raster->revision = 0;
        raster->growth = 0;
    }
}

static void draw_segment(const board *self, vf_point from, vf_point to, ink colour)
{
    const spot a = camera_spot(&self->base.eye, from), b = camera_spot(&self->base.eye, to);
    if (board_site_count(self) < MOST_DOTS || spot_distance(a, b) >= shortest_line)
        sketch_line(&self->base.table->page, a, b, 1, colour);
}

static void draw_edges(const board *self)
{
    const vf_edge *const edges = self->edges.items;
    for (size_t i = 0; i < LIST_COUNT(self->edges, vf_edge); i++)
        draw_segment(self, edges[i].start, edges[i].end, faded(INK_WHITE, 0.8));
}

static void draw_triangles(const board *self)
{
    const vf_triangle *const triangles = self->triangles.items;
    for (size_t i = 0; i < LIST_COUNT(self->triangles, vf_triangle); i++)
        for (int side = 0; side < 3; side++)
            draw_segment(self, board_site(self, triangles[i].sites[side])->at,
                         board_site(self, triangles[i].sites[(side + 1) % 3])->at,
                         faded(INK_GOLD, 0.25));
}

// Sites and agents outside the bounds still count, so what is there is only dimmed.
static void dim_outside(const board *self)
{
    const box view = self->base.eye.view, world = camera_box(&self->base.eye, self->options.bounds);
    const double left = round(fmin(fmax(world.left, view.left), view.right)),
                 right = round(fmax(fmin(world.right, view.right), view.left)),
                 top = round(fmin(fmax(fmin(world.top, world.bottom), view.top), view.bottom)),
                 bottom = round(fmax(fmin(fmax(world.top, world.bottom), view.bottom), view.top));
    const box strips[] = {{view.left, view.top, view.right, top},
                          {view.left, bottom, view.right, view.bottom},
                          {view.left, top, left, bottom},
                          {right, top, view.right, bottom}};
    for (size_t i = 0; i < COUNT_OF(strips); i++)
        if (strips[i].left < strips[i].right && strips[i].top < strips[i].bottom)
            sketch_box(&self->base.table->page, strips[i], 0, faded(INK_NIGHT, 0.7));
}

bool board_show_ground(board *self)
{
    if (!board_update_diagram(self)) return false;
    dim_outside(self);
    if (!canvas_show(self) || (self->shown.triangles && !board_update_triangles(self)) ||
        (self->shown.edges && !board_update_edges(self)))
        return false;
    if (self->shown.triangles) draw_triangles(self);
    if (self->shown.edges) draw_edges(self);
    return true;
}

// Dots shrink as they crowd, and a multitude is thinned.
void board_draw_sites(const board *self)
{
    if (!self->shown.sites) return;
    const camera *const eye = &self->base.eye;
    sketch *const page = &self->base.table->page;
    size_t in_view = 0, seen = 0;
    for (size_t id = 0; id < board_site_count(self); id++)
        in_view += box_holds(eye->view, camera_spot(eye, board_site(self, id)->at));
    const double radius = fmin(fmax(45 / sqrt((double)in_view + 1), 0.6), 3);

    for (size_t id = 0; id < board_site_count(self); id++) {
        const spot at = camera_spot(eye, board_site(self, id)->at);
        if (!board_site(self, id)->is_active || !box_holds(eye->view, at) ||
            seen++ % (in_view / MOST_DOTS + 1) != 0)
            continue;
        (radius > 1.5 ? sketch_pin : sketch_disc)(page, at, radius, INK_WHITE);
    }
}

point_text board_point_text(const board *self, vf_point point)
{
    point_text text;
    char *const middle = io_format_coordinate(text.string, point.x, self->origin.x);
    *io_format_coordinate(stpcpy(middle, ", "), point.y, self->origin.y) = '\0';
    return text;
}

static bool show_neighbours(board *self, uint32_t id)
{
    size_t count = 0;
    if (vf_graph_neighbours(self->graph, id, NULL, 0, &count) != VF_OK) return false;
    vf_link *const links = LIST_RESIZE(self->links, vf_link, count);
    if (vf_graph_neighbours(self->graph, id, links, count, &count) != VF_OK) return false;

    desk *const table = self->base.table;
    const spot home = camera_spot(&self->base.eye, board_site(self, id)->at);
    char names[MOST_NEIGHBOURS_NAMED * 12] = "none", *end = names;
    for (size_t i = 0; i < count; i++) {
        if (i < MOST_NEIGHBOURS_NAMED) end += sprintf(end, "%s%u", i ? ", " : "", links[i].to);
        sketch_line(&table->page, home,
                    camera_spot(&self->base.eye, board_site(self, links[i].to)->at), 1,
                    faded(INK_WHITE, 0.6));
    }
    sketch_pin(&table->page, home, 4.5, INK_WHITE);
    desk_fact(table, "neighbours", INK_TEXT, "%s%s", names,
              count > MOST_NEIGHBOURS_NAMED ? ", ..." : "");
    return true;
}

bool board_show_pointed_region(board *self)
{
    desk *const table = self->base.table;
    if (!table->is_pointing) return true;
    const uint32_t id = canvas_region_at(self, camera_point(&self->base.eye, table->pointer));
    if (id == VF_NO_REGION) return true;
    vf_cell cell;
    if (!board_update_graph(self) || vf_graph_cell(self->graph, id, &cell, NULL, 0) != VF_OK)
        return false;

    const bool is_plain =
        self->options.warp.amplitude == 0 && self->raster.method != CANVAS_ORGANIC;
    if (self->colours.size == 0) table->layers.field.highlight = id;
    desk_fact(table, "", self->colours.size == 0 ? region_ink(id) : INK_GOLD, "Region %u", id);
    desk_fact(table, "site", INK_TEXT, "%s",
              board_point_text(self, board_site(self, id)->at).string);
    if (board_has_teams(self)) desk_fact(table, "team", INK_TEXT, "%d", board_site(self, id)->team);
    desk_fact(table, "area", INK_TEXT, "%.6g%s", cell.area, is_plain ? "" : ", of the plain cell");
    return show_neighbours(self, id);
}
