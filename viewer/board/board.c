#include "board/board.h"

#include "setups/setups.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void board_start(board *self, board_layers shown, float brightness)
{
    self->base.past.edited[0] = &self->sites;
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

// Loading can be undone, so a file that changes under the user's edits does not lose them.
static void take_sites(board *self, io_frame frame, const vf_point *points, size_t count)
{
    const bool has_same_origin =
        frame.origin.x == self->origin.x && frame.origin.y == self->origin.y;
    if (self->sites.items && has_same_origin)
        history_remember(&self->base.past);
    else
        history_clear(&self->base.past);

    site *const sites = LIST_RESIZE(self->sites, site, count);
    for (size_t id = 0; id < count; id++) sites[id] = (site){.at = points[id], .is_active = true};
    self->held = VF_NO_REGION;
    self->origin = frame.origin;
    self->base.eye.world = self->options.bounds = frame.bounds;
    self->options.warp.wavelength = fmaxf(board_spacing(self), VF_MIN_COORDINATE);
    self->options.warp.amplitude = fminf(self->options.warp.amplitude, board_spacing(self) / 2);
}

bool board_load(board *self, const document *file, site_maker *make, size_t count)
{
    if (file->kind == DOCUMENT_SITES) {
        take_sites(self, file->table.frame, file->table.sites.at, file->table.sites.count);
        if (strcmp(file->path, "-") != 0) memcpy(self->path, file->path, sizeof self->path);
        return true;
    }
    const desk *const table = self->base.table;
    count = (size_t)cli_number_or(table->call, &site_count_option, (double)count);
    list made = {0};
    const bool ok =
        make(table->context, SETUP_BOUNDS, LIST_RESIZE(made, vf_point, count), count) == VF_OK;
    if (ok) take_sites(self, (io_frame){.bounds = SETUP_BOUNDS}, made.items, count);
    list_free(&made);
    return ok;
}

void board_close(board *self)
{
    vf_graph_destroy(self->graph);
    vf_diagram_destroy(self->diagram);
    canvas_free(&self->raster);
    list_free(&self->links);
    list_free(&self->triangles);
    list_free(&self->edges);
    list_free(&self->colours);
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

bool board_update_diagram(board *self)
{
    if (!renew_diagram(self)) return false;
    if (!scene_is_due(&self->base, &self->diagram_revision)) return true;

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
