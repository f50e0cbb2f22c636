// Editing sites with the mouse, and Lloyd relaxation.
#include "viewer/editor/editor.h"

#include <math.h>

// How near the pointer must be to pick a site, in points.
static const double pick_radius = 8;

static uint32_t site_near(site_editor *self, screen_point at)
{
    const vf_point point = camera_to_world(&self->base.cam, at);
    vf_query query = vf_query_from((vf_points){&point.x, 1, 0});
    query.reach = (float)(pick_radius / self->base.cam.zoom);
    uint32_t id = VF_NO_REGION;
    if (editor_update_diagram(self)) vf_diagram_nearest(self->diagram, &query, 1, &id, NULL);
    return id;
}

bool editor_handle_pointer(void *state, const event *input)
{
    site_editor *const self = state;
    if (input->kind == EVENT_PRESS) {
        self->held = site_near(self, input->at);
        if (self->held != VF_NO_REGION) self->selected = self->held;
        return self->held != VF_NO_REGION;
    }
    const bool is_holding = self->held < editor_site_count(self),
               is_left = input->held == BUTTON_LEFT;
    const bool moves = input->kind == EVENT_DRAG && is_left && is_holding;
    const bool adds = input->kind == EVENT_CLICK && is_left && !is_holding;
    const bool deletes = input->kind == EVENT_CLICK && !is_left && is_holding;
    if (!moves && !adds && !deletes) return false;

    const vf_point point = camera_to_world(&self->base.cam, input->at);
    scene_begin_edit(&self->base);
    if (moves) editor_site(self, self->held)->at = point;
    const uint8_t first_team = self->sites.size > 0 ? editor_site(self, 0)->team : 0;
    if (adds) self->selected = VF_NO_REGION;
    if (adds)
        LIST_PUSH(self->sites, site) = (site){.at = point, .team = first_team, .is_active = true};
    if (deletes) editor_site(self, self->held)->is_active = false;
    return true;
}

static bool relax(site_editor *self)
{
    if (!editor_update_graph(self) ||
        !TIMED(self->base.host, STAGE_GRAPH, vf_graph_relax(self->graph, 1)))
        return false;
    scene_begin_edit(&self->base);
    for (uint32_t id = 0; id < editor_site_count(self); id++)
        if (editor_site(self, id)->is_active)
            vf_graph_site(self->graph, id, &editor_site(self, id)->at);
    return true;
}

static void weight_control(site_editor *self)
{
    if (!editor_is_active(self, self->selected)) {
        ui_text(COLOUR_FAINT, "Click a site to set its weight.");
        return;
    }
    float radius = editor_site(self, self->selected)->radius;
    const float step = exp2f(roundf(log2f(editor_spacing(self) / 16)));
    ui_text(COLOUR_TEXT, editor_site_title(self, self->selected).string);
    if (!ui_slider("Weight", 'p', (range){0, fmaxf(48 * step, radius), step}, &radius)) return;
    scene_begin_edit(&self->base);
    editor_site(self, self->selected)->radius = radius;
}

void editor_edit_controls(site_editor *self)
{
    scene_host *const host = self->base.host;
    if (ui_button("Lloyd step", 'l') && !relax(self)) host_show_error(host);
    if (self->uses_weights) weight_control(self);
}
