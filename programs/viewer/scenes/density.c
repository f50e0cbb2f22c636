// Where the sites are thickest: their circumcircles, and the best places for a supply drop.
#include "viewer/demo/demo.h"
#include "viewer/editor/editor.h"

#include <math.h>
#include <stdio.h>

enum {
    MAX_DROPS = 12,
    MAX_CIRCLES = 30000
};

typedef struct density {
    site_editor editor;
    int seeks_circles; // Or else the best discs of a radius.
    float wanted, radius;
    bool shows_circles, shows_spawn;

    uint64_t revision;
    vf_disc drops[MAX_DROPS], spawn;
    size_t drop_count;
} density;

static void start(void *state)
{
    density *const self = state;
    editor_start(&self->editor, (editor_layers){.sites = true}, 0.25f);
    self->wanted = 5;
    self->shows_circles = true;
}

static float radius_step(const density *self)
{
    return longer_side(self->editor.options.bounds) / 200;
}

static bool load(void *state, const document *file)
{
    density *const self = state;
    if (!editor_load(&self->editor, file, demo_clustered_sites, 1400)) return false;
    self->radius = 8 * radius_step(self);
    return true;
}

static void controls(void *state)
{
    static const char *const ways[] = {"fullest discs", "smallest circles"};
    density *const self = state;
    const float step = radius_step(self);
    ui_heading("DROPS");
    bool has_changed = ui_choice('k', ways, COUNT_OF(ways), &self->seeks_circles);
    has_changed |= ui_slider("Drops", 'n', (range){1, MAX_DROPS, 1}, &self->wanted);
    if (!self->seeks_circles)
        has_changed |= ui_slider("Radius", 'u', (range){step, 40 * step, step}, &self->radius);
    if (has_changed) self->revision = 0;

    editor_edit_controls(&self->editor);
    editor_layer_controls(&self->editor);
    ui_switch("Circles", 'c', &self->shows_circles);
    ui_switch("Spawn", 'e', &self->shows_spawn);
}

static void legend(void *state)
{
    const density *const self = state;
    ui_swatch(COLOUR_SKY, "drop");
    if (self->shows_spawn) ui_swatch(COLOUR_GREEN, "safest spawn");
    editor_legend(state);
    if (self->shows_circles) legend_ramp(0.1f, 1, "large circumcircle", "small");
}

static bool find_drops(density *self, scene_host *host)
{
    if (!scene_needs_update(&self->editor.base, &self->revision)) return true;
    const vf_graph *const graph = self->editor.graph;
    const size_t wanted = (size_t)self->wanted;
    return TIMED(host, STAGE_DENSITY, vf_graph_largest_empty_circle(graph, &self->spawn)) &&
           TIMED(host, STAGE_DENSITY,
                 self->seeks_circles
                     ? vf_graph_smallest_circles(graph, self->drops, wanted, &self->drop_count)
                     : vf_graph_best_discs(graph, self->radius, self->drops, wanted,
                                           &self->drop_count));
}

// The smaller a circle is, the hotter its colour. The largest, around the hull, are left out.
static void draw_circles(const site_editor *editor, overlay *shapes)
{
    const vf_triangle *const triangles = editor->triangles.items;
    const size_t count = LIST_COUNT(editor->triangles, vf_triangle);
    const camera *const cam = &editor->base.cam;
    const float spacing = editor_spacing(editor);
    const double smallest = count > MAX_CIRCLES ? 2 : 0;
    for (size_t i = 0; i < count; i++) {
        const float heat = 0.52f - 0.17f * log2f(triangles[i].radius / spacing);
        const double radius = triangles[i].radius * cam->zoom;
        if (heat < 0.1f || radius < smallest) continue;
        const screen_point centre = camera_to_screen(cam, triangles[i].centre);
        const rgba colour = rgba_of(draw_ramp_colour(heat));
        overlay_disc(shapes, centre, radius, faded(colour, fmin(0.13 * heat, 1)));
        overlay_ring(shapes, centre, radius, 1, faded(colour, 0.65));
    }
}

static void draw_disc(const site_editor *editor, vf_disc disc, rgba colour, const char *name)
{
    overlay *const shapes = &editor->base.host->shapes;
    const screen_point centre = camera_to_screen(&editor->base.cam, disc.centre);
    const double radius = fmax(disc.radius * editor->base.cam.zoom, 5);
    overlay_disc(shapes, centre, radius, faded(colour, 0.14));
    overlay_ring(shapes, centre, radius, 5, faded(COLOUR_BACKGROUND, 0.6));
    overlay_ring(shapes, centre, radius, 2.5, colour);
    overlay_tag(shapes, (screen_point){centre.x, centre.y - radius - 14}, colour, name);
}

static bool show(void *state)
{
    density *const self = state;
    site_editor *const editor = &self->editor;
    scene_host *const host = editor->base.host;
    if (!editor_show_diagram(editor) || !editor_update_triangles(editor) || !find_drops(self, host))
        return false;

    if (self->shows_circles) draw_circles(editor, &host->shapes);
    editor_draw_sites(editor);
    if (self->shows_spawn) draw_disc(editor, self->spawn, COLOUR_GREEN, "safest spawn");
    host_add_fact(host, "", COLOUR_SKY, "Drops");
    for (size_t i = 0; i < self->drop_count; i++) {
        const vf_disc drop = self->drops[i];
        char name[48];
        snprintf(name, sizeof name, "%zu: %u sites", i + 1, drop.count);
        draw_disc(editor, drop, COLOUR_SKY, name);
        host_add_fact(host, name, COLOUR_TEXT, "%s", editor_point_text(editor, drop.centre).string);
    }
    return editor_show_pointed_region(editor);
}

const scene_kind density_scene = {
    .name = "density",
    .hint = "No site lies inside a circumcircle, so small ones mean a crowd. Click adds a site.",
    .size = sizeof(density),
    .documents = 1u << DOCUMENT_SITES,
    .start = start,
    .load = load,
    .controls = controls,
    .point = editor_handle_pointer,
    .show = show,
    .save = scene_save,
    .search = editor_search,
    .pick = editor_pick,
    .legend = legend,
    .close = editor_close,
};
