// Changing a board's sites.
#include "viewer/editor/editor.h"

// How near the pointer must be to take hold of a site, in points.
static const double grip = 8;

static uint32_t site_near(board *self, spot at)
{
    const vf_point point = camera_point(&self->base.eye, at);
    vf_query query = vf_query_from((vf_points){&point.x, 1, 0});
    query.reach = (float)(grip / self->base.eye.zoom);
    uint32_t id = VF_NO_REGION;
    if (board_update_diagram(self)) vf_diagram_nearest(self->diagram, &query, 1, &id, NULL);
    return id;
}

bool board_point(void *state, const event *input)
{
    board *const self = state;
    if (input->kind == EVENT_PRESS) {
        self->held = site_near(self, input->at);
        return self->held != VF_NO_REGION;
    }
    const bool is_holding = self->held < board_site_count(self),
               is_left = input->held == BUTTON_LEFT;
    const bool moves = input->kind == EVENT_DRAG && is_left && is_holding;
    const bool adds = input->kind == EVENT_CLICK && is_left && !is_holding;
    const bool deletes = input->kind == EVENT_CLICK && !is_left && is_holding;
    if (!moves && !adds && !deletes) return false;

    const vf_point point = camera_point(&self->base.eye, input->at);
    if (!moves || input->is_first) history_remember(&self->base.past);
    if (moves) board_site(self, self->held)->at = point;
    const uint8_t first_team = self->sites.size > 0 ? board_site(self, 0)->team : 0;
    if (adds) LIST_PUSH(self->sites, site) = (site){point, first_team, true};
    if (deletes) board_site(self, self->held)->is_active = false;
    scene_revise(&self->base);
    return true;
}

static bool relax(board *self)
{
    if (!board_update_graph(self) ||
        !TIMED(self->base.table, STAGE_GRAPH, vf_graph_relax(self->graph, 1)))
        return false;
    history_remember(&self->base.past);
    for (uint32_t id = 0; id < board_site_count(self); id++)
        if (board_site(self, id)->is_active)
            vf_graph_site(self->graph, id, &board_site(self, id)->at);
    scene_revise(&self->base);
    return true;
}

void board_edit_controls(board *self, form *panel)
{
    desk *const table = self->base.table;
    if (form_button(panel, "Lloyd step", 'l') && !relax(self)) desk_complain(table);
    if (form_button(panel, "Save", KEY_CONTROL('s'))) board_save(self);
}
