#include "viewer/editor/editor.h"

#include "viewer/demo/demo.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void board_start(board *self, board_layers shown, float brightness)
{
    self->base.past.edited[0] = &self->sites;
    self->base.past.edited[1] = &self->source;
    self->base.past.edited[2] = &self->footing;
    self->options = vf_diagram_options_default();
    self->shown = shown;
    self->brightness = brightness;
    self->raster.passes = CANVAS_PASSES;
    snprintf(self->path, sizeof self->path, "sites.csv");
}

float board_spacing(const board *self)
{
    const vf_rect bounds = self->options.bounds;
    const double area = (double)(bounds.max_x - bounds.min_x) * (bounds.max_y - bounds.min_y);
    return (float)sqrt(area / fmax((double)board_site_count(self), 1));
}

// Fits the board to sites that were just loaded, or that undo has brought back from before a load.
static void settle(board *self)
{
    const board_footing *const footing = self->footing.items;
    if (!footing || footing->stamp == self->footing_stamp) return;
    self->footing_stamp = footing->stamp;
    self->colours.size = 0;
    self->held = VF_NO_REGION;
    self->origin = footing->frame.origin;
    self->base.eye.world = self->options.bounds = footing->frame.bounds;
    self->options.warp.wavelength = fmaxf(board_spacing(self), VF_MIN_COORDINATE);
    self->options.warp.amplitude = fminf(self->options.warp.amplitude, board_spacing(self) / 2);
}

// Loading can be undone, so a file that changes under the user's edits does not lose them.
static void take_sites(board *self, const app_world *world, list source)
{
    if (self->sites.items) history_remember(&self->base.past);
    site *const sites = LIST_RESIZE(self->sites, site, world->sites.count);
    for (size_t id = 0; id < world->sites.count; id++)
        sites[id] = (site){world->sites.at[id], world->has_teams ? world->teams[id] : 0, true};
    list_assign(&self->source, source.items, source.size);
    const board_footing footing = {world->frame, world->has_teams, desk_stamp(self->base.table)};
    list_assign(&self->footing, &footing, sizeof footing);
    settle(self);
}

bool board_load(board *self, const document *file, site_maker *make, size_t count)
{
    if (file->kind == DOCUMENT_SITES) {
        take_sites(self, &file->table, file->bytes);
        if (file->bytes.size > 0) memcpy(self->path, file->path, sizeof self->path);
        return true;
    }
    const desk *const table = self->base.table;
    count = (size_t)app_number_or(table->call, &site_count_option, (double)count);
    list made = {0};
    const bool ok =
        make(table->context, SETUP_BOUNDS, LIST_RESIZE(made, vf_point, count), count) == VF_OK;
    const app_world world = {.frame.bounds = SETUP_BOUNDS, .sites = {made.items, count}};
    if (ok) take_sites(self, &world, (list){0});
    list_free(&made);
    return ok;
}

void board_close(void *state)
{
    board *const self = state;
    vf_graph_destroy(self->graph);
    vf_diagram_destroy(self->diagram);
    canvas_free(&self->raster);
    list_free(&self->links);
    list_free(&self->triangles);
    list_free(&self->edges);
    list_free(&self->colours);
    list_free(&self->footing);
    list_free(&self->source);
    list_free(&self->sites);
}

static bool same_options(const vf_diagram_options *a, const vf_diagram_options *b)
{
    return same_rect(a->bounds, b->bounds) && a->warp.amplitude == b->warp.amplitude &&
           a->warp.wavelength == b->warp.wavelength && a->warp.octaves == b->warp.octaves &&
           a->warp.seed == b->warp.seed;
}

// A diagram's options and context are fixed, so a change to either takes a new one.
static bool renew_diagram(board *self)
{
    vf_context *const context = self->base.table->context;
    if (self->diagram_context == context && same_options(&self->diagram_options, &self->options))
        return true;

    vf_diagram *diagram = NULL;
    if (vf_diagram_create(context, &self->options, &diagram) != VF_OK) return false;
    vf_diagram_destroy(self->diagram);
    self->diagram = diagram;
    self->diagram_context = context;
    self->diagram_options = self->options;
    scene_revise(&self->base);
    return true;
}

static void colour_by_team(board *self)
{
    uint32_t *const colours = LIST_RESIZE(self->colours, uint32_t, board_site_count(self));
    for (size_t id = 0; id < board_site_count(self); id++) colours[id] = board_site(self, id)->team;
}

bool board_update_diagram(board *self)
{
    settle(self);
    if (!renew_diagram(self)) return false;
    if (!scene_is_due(&self->base, &self->diagram_revision)) return true;

    if (board_has_teams(self)) colour_by_team(self);
    const site *const sites = self->sites.items;
    const vf_points points = {&sites->at.x, board_site_count(self), sizeof *sites};
    const vf_roster roster = {VF_COLUMN(sites, team), VF_COLUMN(sites, is_active)};
    return TIMED(self->base.table, STAGE_SITES,
                 vf_diagram_set_units(self->diagram, points, &roster));
}

bool board_update_graph(board *self)
{
    if (!board_update_diagram(self)) return false;
    if (!scene_is_due(&self->base, &self->graph_revision)) return self->graph;
    return TIMED(self->base.table, STAGE_GRAPH,
                 self->graph ? vf_graph_rebuild(self->graph, self->diagram)
                             : vf_graph_create(self->diagram, &self->graph));
}

bool board_update_edges(board *self)
{
    if (!board_update_graph(self)) return false;
    if (!scene_is_due(&self->base, &self->edges_revision)) return true;

    size_t count = vf_graph_room(self->graph).edges;
    vf_edge *const edges = LIST_RESIZE(self->edges, vf_edge, count);
    const bool ok =
        TIMED(self->base.table, STAGE_GRAPH, vf_graph_edges(self->graph, edges, count, &count));
    LIST_RESIZE(self->edges, vf_edge, ok ? count : 0);
    return ok;
}

bool board_update_triangles(board *self)
{
    if (!board_update_graph(self)) return false;
    if (!scene_is_due(&self->base, &self->triangles_revision)) return true;

    size_t count = vf_graph_room(self->graph).triangles;
    vf_triangle *const triangles = LIST_RESIZE(self->triangles, vf_triangle, count);
    const bool ok = TIMED(self->base.table, STAGE_GRAPH,
                          vf_graph_triangles(self->graph, triangles, count, &count));
    LIST_RESIZE(self->triangles, vf_triangle, ok ? count : 0);
    return ok;
}
