// Where the sites are thickest: their circumcircles, and the best places for a supply drop.
#include "viewer/demo/demo.h"
#include "viewer/editor/editor.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_DROPS = 12,
    MOST_CIRCLES = 30000
};

typedef struct density {
    board ground;
    int seeks_circles; // Or else the best discs of a radius.
    float wanted, radius;
    bool shows_circles, shows_spawn;

    uint64_t revision;
    vf_disc drops[MOST_DROPS], spawn;
    size_t drop_count;
} density;

static void start(void *state)
{
    density *const self = state;
    board_start(&self->ground, (board_layers){.sites = true}, 0.25f);
    self->wanted = 5;
    self->shows_circles = true;
}

static float radius_step(const density *self)
{
    return longer_side(self->ground.options.bounds) / 200;
}

static bool load(void *state, const document *file)
{
    density *const self = state;
    if (!board_load(&self->ground, file, setup_camps, 1400)) return false;
    self->radius = 8 * radius_step(self);
    return true;
}

static void controls(void *state, form *panel)
{
    static const char *const ways[] = {"fullest discs", "smallest circles"};
    density *const self = state;
    const float step = radius_step(self);
    form_heading(panel, "DROPS");
    bool has_changed = form_choice(panel, 'k', ways, COUNT_OF(ways), &self->seeks_circles);
    has_changed |= form_slider(panel, "Drops", 'n', (range){1, MOST_DROPS, 1}, &self->wanted);
    if (!self->seeks_circles)
        has_changed |=
            form_slider(panel, "Radius", 'u', (range){step, 40 * step, step}, &self->radius);
    if (has_changed) self->revision = 0;

    board_edit_controls(&self->ground, panel);
    board_layer_controls(&self->ground, panel);
    form_switch(panel, "Circumcircles", 'c', &self->shows_circles);
    form_switch(panel, "Safest spawn", 'e', &self->shows_spawn);
}

static bool find_drops(density *self, desk *table)
{
    if (!scene_is_due(&self->ground.base, &self->revision)) return true;
    const vf_graph *const graph = self->ground.graph;
    const size_t wanted = (size_t)self->wanted;
    return TIMED(table, STAGE_DENSITY, vf_graph_largest_empty_circle(graph, &self->spawn)) &&
           TIMED(table, STAGE_DENSITY,
                 self->seeks_circles
                     ? vf_graph_smallest_circles(graph, self->drops, wanted, &self->drop_count)
                     : vf_graph_best_discs(graph, self->radius, self->drops, wanted,
                                           &self->drop_count));
}

// The smaller a circle is, the hotter its colour. The largest, around the hull, are left out.
static void draw_circles(const board *ground, sketch *page)
{
    const vf_triangle *const triangles = ground->triangles.items;
    const size_t count = LIST_COUNT(ground->triangles, vf_triangle);
    const camera *const eye = &ground->base.eye;
    const float spacing = board_spacing(ground);
    const double smallest = count > MOST_CIRCLES ? 2 : 0;
    for (size_t i = 0; i < count; i++) {
        const float heat = 0.52f - 0.17f * log2f(triangles[i].radius / spacing);
        const double radius = triangles[i].radius * eye->zoom;
        if (heat < 0.1f || radius < smallest) continue;
        const spot centre = camera_spot(eye, triangles[i].centre);
        const ink colour = ink_of(draw_ramp_colour(heat));
        sketch_disc(page, centre, radius, faded(colour, 0.13 * heat));
        sketch_ring(page, centre, radius, 1, faded(colour, 0.65));
    }
}

static void draw_disc(const board *ground, vf_disc disc, ink colour, const char *name)
{
    sketch *const page = &ground->base.table->page;
    const spot centre = camera_spot(&ground->base.eye, disc.centre);
    const double radius = fmax(disc.radius * ground->base.eye.zoom, 5);
    sketch_disc(page, centre, radius, faded(colour, 0.14));
    sketch_ring(page, centre, radius, 5, faded(INK_NIGHT, 0.6));
    sketch_ring(page, centre, radius, 2.5, colour);
    sketch_tag(page, (spot){centre.x, centre.y - radius - 14}, colour, name);
}

static bool show(void *state)
{
    density *const self = state;
    board *const ground = &self->ground;
    desk *const table = ground->base.table;
    if (!board_show_ground(ground) || !board_update_triangles(ground) || !find_drops(self, table))
        return false;

    if (self->shows_circles) draw_circles(ground, &table->page);
    board_draw_sites(ground);
    if (self->shows_spawn) draw_disc(ground, self->spawn, INK_GREEN, "safest spawn");
    desk_fact(table, "", INK_SKY, "Drops");
    for (size_t i = 0; i < self->drop_count; i++) {
        const vf_disc drop = self->drops[i];
        char name[48];
        snprintf(name, sizeof name, "%zu: %u sites", i + 1, drop.count);
        draw_disc(ground, drop, INK_SKY, name);
        desk_fact(table, name, INK_TEXT, "%s", board_point_text(ground, drop.centre).string);
    }
    return board_show_pointed_region(ground);
}

const scene_kind density_scene = {
    .name = "density",
    .hint = "No site lies inside a circumcircle, so small ones mean a crowd. Click adds a site.",
    .size = sizeof(density),
    .documents = 1u << DOCUMENT_SITES,
    .start = start,
    .load = load,
    .controls = controls,
    .point = board_point,
    .show = show,
    .close = board_close,
};
