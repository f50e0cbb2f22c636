// The sites' names and teams: as labels, in the legend and in a search.
#include "viewer/editor/editor.h"

#include "io/number.h"

#include <stdlib.h>
#include <utf8proc.h>

enum {
    MAX_LABELLED = 400 // With more sites in view, none has a label.
};

io_excerpt editor_team_name(const site_editor *self, uint8_t team)
{
    io_excerpt name = ((const load_info *)self->loaded.items)->team_names[team];
    if (!name.string[0]) snprintf(name.string, sizeof name.string, "%d", team);
    return name;
}

site_title editor_site_title(const site_editor *self, uint32_t id)
{
    site_title title;
    const char *const name = editor_site_name(self, id);
    snprintf(title.string, sizeof title.string, *name ? "%s (%u)" : "%ssite %u",
             io_excerpt_of(io_text_of(name)).string, id);
    return title;
}

// With no capitals and no accents, for the caller to free. NULL if the text is not UTF-8.
static char *fold(const char *text)
{
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD |
                     UTF8PROC_STRIPMARK);
    return (char *)folded;
}

// Folding takes an allocation, which a plain name can do without.
static bool contains(const char *name, const char *folded_query)
{
    const char *end = name;
    while (*end && (unsigned char)*end < 128) end++;
    char *const folded = *end ? fold(name) : NULL;
    const bool is_found = strcasestr(folded ? folded : name, folded_query);
    free(folded);
    return is_found;
}

bool name_contains(const char *name, const char *query)
{
    char *const folded = fold(query);
    const bool is_found = folded && contains(name, folded);
    free(folded);
    return is_found;
}

static bool add_match(const site_editor *self, uint32_t id)
{
    const site *const found = editor_site(self, id);
    return !found->is_active ||
           host_add_match(self->base.host, id, "%s%s%s", editor_site_title(self, id).string,
                          editor_has_teams(self) ? ", team " : "",
                          editor_has_teams(self) ? editor_team_name(self, found->team).string : "");
}

// The site with that id comes first, then those with that name, and then those that contain it.
void editor_search(void *state, const char *query)
{
    const site_editor *const self = state;
    const io_text wanted = io_trim(io_text_of(query));
    uint64_t number;
    if (!io_parse_whole(wanted, &number)) number = UINT64_MAX;
    if (number < editor_site_count(self)) add_match(self, (uint32_t)number);

    char *const folded = fold(query);
    bool has_room = folded;
    for (int wants_whole = 1; wants_whole >= 0; wants_whole--) {
        for (uint32_t id = 0; id < editor_site_count(self) && has_room; id++) {
            const char *const name = editor_site_name(self, id);
            if (*name && id != number && contains(name, folded) &&
                io_is_same_name(io_text_of(name), wanted) == wants_whole)
                has_room = add_match(self, id);
        }
    }
    free(folded);
}

void editor_pick(void *state, uint32_t id)
{
    site_editor *const self = state;
    if (id >= editor_site_count(self)) return;
    self->selected = id;
    camera *const cam = &self->base.cam;
    const vf_point at = editor_site(self, id)->at;
    if (!cam->is_placed && box_contains(cam->view, camera_to_screen(cam, at))) return;
    cam->centre_x = at.x;
    cam->centre_y = at.y;
    cam->is_placed = true;
}

void editor_tag_site(const site_editor *self, uint32_t id, rgba colour)
{
    if (!self->shown.sites) return;
    overlay *const shapes = &self->base.host->shapes;
    const screen_point at = camera_to_screen(&self->base.cam, editor_site(self, id)->at);
    overlay_ring(shapes, at, 9, 2, colour);
    overlay_tag(shapes, (screen_point){at.x, at.y - 22}, colour,
                editor_site_title(self, id).string);
}

void editor_draw_names(const site_editor *self, size_t sites_in_view)
{
    if (self->hides_names || sites_in_view > MAX_LABELLED) return;
    for (uint32_t id = 0; id < editor_site_count(self); id++) {
        const char *const name = editor_site_name(self, id);
        if (!*name || !editor_site(self, id)->is_active) continue;
        const screen_point at = camera_to_screen(&self->base.cam, editor_site(self, id)->at);
        overlay_label(&self->base.host->shapes, (screen_point){at.x, at.y + 15}, TEXT_SMALL,
                      COLOUR_WHITE, name);
    }
}

void editor_legend(void *state)
{
    const site_editor *const self = state;
    const editor_layers shown = self->shown;
    if (shown.sites) ui_swatch(COLOUR_WHITE, "site");
    if (shown.edges) ui_swatch(faded(COLOUR_WHITE, 0.8), "Voronoi edge");
    if (shown.triangles) ui_swatch(faded(COLOUR_GOLD, 0.5), "Delaunay triangle");
    if (self->raster.method == RASTER_JUMP_FLOOD) ui_swatch(COLOUR_RED, "not the nearest site");
    if (shown.distance && !shown.regions) {
        char far[64];
        snprintf(far, sizeof far, "%.4g away", FULL_SCALE_SPACINGS * editor_spacing(self));
        legend_ramp(1, 0, "at a site", far);
    }
    if (!shown.regions) return;
    if (!editor_has_teams(self)) {
        ui_swatch(region_rgba(0),
                  self->colours.size > 0 ? "groups, a colour each" : "regions, a colour each");
        return;
    }
    const load_info *const loaded = self->loaded.items;
    for (uint8_t team = 0; team < VF_MAX_TEAMS; team++) {
        if (!(loaded->teams >> team & 1)) continue;
        char text[sizeof(io_excerpt) + 8];
        snprintf(text, sizeof text, "team %s", editor_team_name(self, team).string);
        ui_swatch(region_rgba(team), text);
    }
}
