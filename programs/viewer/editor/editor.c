#include "viewer/editor/editor.h"

#include "viewer/demo/demo.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void editor_start(site_editor *self, editor_layers shown, float brightness)
{
    self->base.edits.edited[0] = &self->sites;
    self->base.edits.edited[1] = &self->source;
    self->base.edits.edited[2] = &self->loaded;
    self->base.edits.edited[3] = &self->names;
    self->base.files[0] = &self->file;
    self->base.frame = &self->frame;
    self->file = (scene_file){.noun = "sites",
                              .data = &self->sites,
                              .write = editor_write_table,
                              .user = self,
                              .path = "sites.csv"};
    self->selected = VF_NO_REGION;
    self->options = vf_diagram_options_default();
    self->shown = shown;
    self->brightness = brightness;
    self->raster.passes = RASTER_PASSES;
}

float editor_spacing(const site_editor *self)
{
    const vf_rect bounds = self->options.bounds;
    const double area = (double)(bounds.max_x - bounds.min_x) * (bounds.max_y - bounds.min_y);
    return (float)sqrt(area / fmax((double)editor_site_count(self), 1));
}

// Takes the bounds and the warp's scale from sites that were just loaded, or restored by undo.
static void apply_load_info(site_editor *self)
{
    const load_info *const loaded = self->loaded.items;
    if (!loaded || loaded->version == self->loaded_version) return;
    self->loaded_version = loaded->version;
    self->colours.size = 0;
    self->held = self->selected = VF_NO_REGION;
    self->frame = loaded->frame;
    self->base.cam.world = self->options.bounds = loaded->frame.bounds;
    self->options.warp.wavelength = fmaxf(editor_spacing(self), VF_MIN_COORDINATE);
    self->options.warp.amplitude = fminf(self->options.warp.amplitude, editor_spacing(self) / 2);
}

void editor_take_sites(site_editor *self, const app_world *world, const document *file)
{
    if (self->sites.items) history_push(&self->base.edits);
    const io_points *const given = &world->given_sites;
    const float *const radii = given->quantities[IO_RADIUS];
    load_info loaded = {.frame = world->frame, .version = host_next_version(self->base.host)};
    memcpy(loaded.team_names, given->team_names, sizeof loaded.team_names);
    list_assign(&self->names, "", 1);
    const bool has_names = given->names_size > given->count;
    if (has_names)
        memcpy(list_grow(&self->names, given->names_size), given->names, given->names_size);

    site *const sites = LIST_RESIZE(self->sites, site, world->sites.count);
    for (size_t id = 0, name = 1; id < world->sites.count; id++) {
        sites[id] = (site){world->sites.at[id], given->teams ? given->teams[id] : 0, true,
                           radii ? radii[id] : 0, has_names ? name : 0};
        if (has_names) name += strlen(given->names + name - 1) + 1;
        if (given->teams) loaded.teams |= 1u << given->teams[id];
    }
    const list source = file ? file->bytes : (list){0};
    list_assign(&self->source, source.items, source.size);
    list_assign(&self->loaded, &loaded, sizeof loaded);
    apply_load_info(self);
    scene_file_loaded(&self->file, source.size > 0 ? file->path : NULL);
}

bool editor_load(site_editor *self, const document *file, site_generator *make, size_t count)
{
    if (file->kind == DOCUMENT_SITES) {
        editor_take_sites(self, &file->world, file);
        return true;
    }
    const scene_host *const host = self->base.host;
    count = (size_t)app_number_or(host->call, &site_count_option, (double)count);
    list made = {0};
    const bool ok =
        make(host->context, DEMO_BOUNDS, LIST_RESIZE(made, vf_point, count), count) == VF_OK;
    const app_world world = {.frame.bounds = DEMO_BOUNDS, .sites = {made.items, count}};
    if (ok) editor_take_sites(self, &world, NULL);
    list_free(&made);
    return ok;
}

void editor_close(void *state)
{
    site_editor *const self = state;
    vf_graph_destroy(self->graph);
    vf_diagram_destroy(self->diagram);
    editor_free_raster(&self->raster);
    list_free(&self->links);
    list_free(&self->triangles);
    list_free(&self->edges);
    list_free(&self->colours);
    list_free(&self->file.saved);
    list_free(&self->names);
    list_free(&self->loaded);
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
static bool renew_diagram(site_editor *self)
{
    vf_context *const context = self->base.host->context;
    if (self->diagram_context == context && same_options(&self->diagram_options, &self->options))
        return true;

    vf_diagram *diagram = NULL;
    if (vf_diagram_create(context, &self->options, &diagram) != VF_OK) return false;
    vf_diagram_destroy(self->diagram);
    self->diagram = diagram;
    self->diagram_context = context;
    self->diagram_options = self->options;
    scene_mark_changed(&self->base);
    return true;
}

static void colour_by_team(site_editor *self)
{
    uint32_t *const colours = LIST_RESIZE(self->colours, uint32_t, editor_site_count(self));
    for (size_t id = 0; id < editor_site_count(self); id++)
        colours[id] = editor_site(self, id)->team;
}

// Weights on the globe are not those that give the same cells in its projection.
static float *project_radii(const site_editor *self)
{
    list points = {0}, radii = {0};
    for (size_t id = 0; id < editor_site_count(self); id++) {
        LIST_PUSH(points, vf_point) = editor_site(self, id)->at;
        LIST_PUSH(radii, float) = editor_site(self, id)->radius;
    }
    float *const projected = io_convert_radii(points.items, radii.items, editor_site_count(self),
                                              IO_TO_PROJECTION, &self->base.host->call->error);
    list_free(&radii);
    list_free(&points);
    return projected;
}

bool editor_has_weights(const site_editor *self)
{
    size_t id = 0;
    while (id < editor_site_count(self) && editor_site(self, id)->radius == 0) id++;
    return id < editor_site_count(self);
}

bool editor_update_diagram(site_editor *self)
{
    apply_load_info(self);
    if (!renew_diagram(self)) return false;
    if (!scene_needs_update(&self->base, &self->diagram_revision)) return true;

    if (editor_has_teams(self)) colour_by_team(self);
    const site *const sites = self->sites.items;
    const vf_points points = {&sites->at.x, editor_site_count(self), sizeof *sites};
    vf_roster roster = {.teams = VF_COLUMN(sites, team),
                        .active = VF_COLUMN(sites, is_active),
                        .radii = self->radii,
                        .sizes = self->sizes};
    float *projected = NULL;
    if (self->uses_weights && editor_has_weights(self)) {
        roster.radii = (vf_float_column){&sites->radius, sizeof *sites};
        if (self->frame.is_projected)
            roster.radii = (vf_float_column){projected = project_radii(self), 0};
    }
    const bool ok =
        TIMED(self->base.host, STAGE_SITES, vf_diagram_set_units(self->diagram, points, &roster));
    free(projected);
    return ok;
}

bool editor_update_graph(site_editor *self)
{
    if (!editor_update_diagram(self)) return false;
    if (!scene_needs_update(&self->base, &self->graph_revision)) return self->graph;
    return TIMED(self->base.host, STAGE_GRAPH,
                 self->graph ? vf_graph_rebuild(self->graph, self->diagram)
                             : vf_graph_create(self->diagram, &self->graph));
}

bool editor_update_edges(site_editor *self)
{
    if (!editor_update_graph(self)) return false;
    if (!scene_needs_update(&self->base, &self->edges_revision)) return true;

    size_t count = vf_graph_capacities(self->graph).edges;
    vf_edge *const edges = LIST_RESIZE(self->edges, vf_edge, count);
    const bool ok =
        TIMED(self->base.host, STAGE_GRAPH, vf_graph_edges(self->graph, edges, count, &count));
    LIST_RESIZE(self->edges, vf_edge, ok ? count : 0);
    return ok;
}

bool editor_update_triangles(site_editor *self)
{
    if (!editor_update_graph(self)) return false;
    if (!scene_needs_update(&self->base, &self->triangles_revision)) return true;

    size_t count = vf_graph_capacities(self->graph).triangles;
    vf_triangle *const triangles = LIST_RESIZE(self->triangles, vf_triangle, count);
    const bool ok = TIMED(self->base.host, STAGE_GRAPH,
                          vf_graph_triangles(self->graph, triangles, count, &count));
    LIST_RESIZE(self->triangles, vf_triangle, ok ? count : 0);
    return ok;
}
