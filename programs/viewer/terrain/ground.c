#include "viewer/terrain/ground.h"

#include "viewer/core/task.h"

bool ground_create(ground *self, const vf_context_options *setup, const bake_settings *settings,
                   const char *path, io_error *error)
{
    *self = (ground){0};
    const bool ok =
        settings->is_outdated
            ? stored_bake_read(&self->stored, path, settings, error)
            : task_check(vf_context_create(setup, &self->context), error) &&
                  task_check(vf_terrain_create(self->context, &settings->world, &self->terrain),
                             error);
    self->plan = self->terrain ? vf_terrain_contents(self->terrain) : self->stored.places.plan;
    return ok;
}

bool ground_fill(const ground *self, vf_pixel_grid grid, const vf_terrain_layers *out,
                 io_error *error)
{
    const vf_tile tile = {grid, .is_at_vertices = true};
    if (self->terrain) return task_check(vf_terrain_tile(self->terrain, &tile, out), error);

    const vf_rect area = grid.area;
    const vf_point step = {(area.max_x - area.min_x) / (float)(grid.width - 1),
                           (area.max_y - area.min_y) / (float)(grid.height - 1)};
    for (size_t y = 0, i = 0; y < grid.height; y++)
        for (size_t x = 0; x < grid.width; x++, i++) {
            const ground_sample found =
                stored_bake_at(&self->stored, (vf_point){area.min_x + (float)x * step.x,
                                                         area.min_y + (float)y * step.y});
            out->heights[i] = found.height;
            out->water_depths[i] = found.water_depth;
            out->weights[i] = found.weights;
        }
    return true;
}

vf_status ground_at(const ground *self, vf_point at, ground_sample *found)
{
    if (!self->terrain) {
        *found = stored_bake_at(&self->stored, at);
        return VF_OK;
    }
    const vf_terrain_layers out = {&found->height, &found->region, &found->biome, &found->weights,
                                   .water_depths = &found->water_depth};
    return vf_terrain_sample(self->terrain, (vf_points){&at.x, 1, 0}, &out);
}

void ground_free(ground *self)
{
    stored_bake_free(&self->stored);
    vf_terrain_destroy(self->terrain);
    vf_context_destroy(self->context);
    *self = (ground){0};
}
