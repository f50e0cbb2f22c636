// Shows a recorded map and its floods.
#include "viewer/recording/player.h"

#include <stdio.h>

enum {
    MAX_FLOW_STEPS = 20000
};

static bool read_map(map_view *land, scene_host *host, const vf_recorded_object *map, vf_rect area)
{
    if (land->map_revision == map->revision) return true;
    const size_t count = (size_t)map->shape.width * map->shape.height;
    float *const costs = LIST_RESIZE(land->costs, float, count);
    uint8_t *const cells = list_resize(&land->cells, count);
    if (vf_map_read(map->map, NULL, costs) != VF_OK) return false;
    land->has_costs = false;
    for (size_t cell = 0; cell < count; cell++) {
        cells[cell] = wall_layer_cell(costs[cell]);
        land->has_costs |= costs[cell] != 1 && costs[cell] != INFINITY;
    }
    land->grid = (texture_grid){map->shape.width, map->shape.height, area, host_next_version(host)};
    land->map_revision = map->revision;
    return true;
}

static bool read_flood(map_view *land, scene_host *host, const vf_recorded_object *flood)
{
    if (land->flood_revision == flood->revision) return true;
    const size_t count = land->cells.size;
    const vf_flood_fields out = {.regions = LIST_RESIZE(land->regions, uint32_t, count)};
    if (!TIMED(host, STAGE_FLOOD, vf_flood_read(flood->flood, NULL, &out))) return false;
    land->flood_revision = flood->revision;
    land->flood_version = host_next_version(host);
    return true;
}

static void draw_outline(overlay *shapes, box area, rgba colour)
{
    const screen_point corners[] = {{area.left, area.top},
                                    {area.right, area.top},
                                    {area.right, area.bottom},
                                    {area.left, area.bottom}};
    for (size_t i = 0; i < 4; i++)
        overlay_line(shapes, corners[i], corners[(i + 1) % 4], 1, colour);
}

static void draw_placed(const player *self, overlay *shapes)
{
    const vf_recorded_object *const map = self->now.map;
    draw_outline(shapes, camera_box(&self->editor.base.cam, self->land.grid.area), COLOUR_FAINT);
    for (const vf_edit *each = map->placed; each < map->placed + map->placed_count; each++) {
        if (each->kind != VF_PLACE_LINK) continue;
        const screen_point from = player_to_screen(self, each->link.from),
                           to = player_to_screen(self, each->link.to);
        overlay_line(shapes, from, to, 1, COLOUR_LINK);
        overlay_ring(shapes, from, 4, 1.5, COLOUR_LINK);
        overlay_ring(shapes, to, 4, 1.5, COLOUR_LINK);
    }
}

bool map_show(player *self, const vf_recorded_object *flood)
{
    scene_host *const host = self->editor.base.host;
    map_view *const land = &self->land;
    if (!self->now.map) return true;
    if (!read_map(land, host, self->now.map, self->editor.base.cam.world)) return false;
    host->layers.walls = (wall_layer){land->cells.items, land->grid};
    draw_placed(self, &host->shapes);
    if (!flood || flood->map != self->now.map->map) return true;

    if (!read_flood(land, host, flood)) return false;
    host->layers.field = (field_layer){.regions = land->regions.items,
                                       .grid = land->grid,
                                       .brightness = flood->flood_site_count > 1 ? 0.12f : 0,
                                       .has_lines = true,
                                       .highlight = VF_NO_REGION};
    host->layers.field.grid.version = land->flood_version;
    for (size_t id = 0; id < flood->flood_site_count; id++)
        if (!isnan(flood->flood_sites[id].position.x))
            overlay_marker(&host->shapes, player_to_screen(self, flood->flood_sites[id].position),
                           5, COLOUR_GREEN);
    return true;
}

bool map_tag_obstacle(const player *self)
{
    scene_host *const host = self->editor.base.host;
    const vf_recorded_object *const map = self->now.map;
    const vf_point at = camera_to_world(&self->editor.base.cam, host->pointer);
    for (size_t i = 0; map && host->is_pointing && i < map->placed_count; i++) {
        const vf_edit *const each = &map->placed[i];
        if (each->kind != VF_PLACE_OBSTACLE || at.x < each->area.min_x || at.x > each->area.max_x ||
            at.y < each->area.min_y || at.y > each->area.max_y)
            continue;
        char text[32];
        snprintf(text, sizeof text, "obstacle %u", each->id);
        draw_outline(&host->shapes, camera_box(&self->editor.base.cam, each->area), COLOUR_TEXT);
        overlay_tag(&host->shapes, (screen_point){host->pointer.x, host->pointer.y - 18},
                    COLOUR_TEXT, text);
        host_add_fact(host, "pointing at", COLOUR_TEXT, "%s", text);
        return true;
    }
    return false;
}

// The line stops where the cost no longer falls: at the site, or at a link.
void map_show_flow(const player *self, const vf_recorded_object *flood, vf_point from)
{
    scene_host *const host = self->editor.base.host;
    const float step = flood->shape.cell_size / 4;
    uint32_t region = VF_NO_REGION, link = VF_NO_LINK;
    float cost = INFINITY, least = INFINITY;
    vf_point way = {0, 0};
    const vf_flood_fields out = {&region, &cost, &way, &link};
    for (int steps = 0, idle = 0; steps < MAX_FLOW_STEPS && idle < 16; steps++, idle++) {
        vf_flood_locate(flood->flood, (vf_points){&from.x, 1, 0}, &out);
        if (steps == 0 && region == VF_NO_REGION)
            host_add_fact(host, "flow", COLOUR_TEXT, "out of the flood's reach");
        else if (steps == 0)
            host_add_fact(host, "flow", COLOUR_GREEN, "site %u, cost %.5g", region, cost);
        if (cost < least) idle = 0;
        least = fminf(least, cost);
        const vf_point next = {from.x + step * way.x, from.y + step * way.y};
        overlay_line(&host->shapes, player_to_screen(self, from), player_to_screen(self, next), 1.5,
                     COLOUR_GREEN);
        from = next;
    }
    if (link != VF_NO_LINK) host_add_fact(host, "", COLOUR_LINK, "It then takes link %u.", link);
}

void map_free(map_view *land)
{
    list_free(&land->regions);
    list_free(&land->cells);
    list_free(&land->costs);
}
