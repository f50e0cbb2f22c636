#include "viewer/terrain/clipmap.h"

#include <math.h>

enum {
    MAX_DEPTH = 14,    // Of the quadtree.
    LEVEL_STEPS = 8,   // A level moves by this part of its side.
    RAY_STEPS = 400,   // A ray advances by this part of its depth.
    PATCH_POINTS = 200 // A patch that looks wider is split.
};

static const float level_sides[TERRAIN_LEVELS] = {INFINITY, 1, 2, 8}; // In sides of the finest.

static float world_side(const clipmap *self)
{
    return fmaxf(self->world.extent.x, self->world.extent.y);
}

// Sides and starts are in powers of two of the world's side, so that patches fit into levels.
static float level_start(float focus, float side, float extent)
{
    const float step = side / LEVEL_STEPS;
    return step * fmaxf(fminf(roundf((focus - side / 2) / step), ceilf((extent - side) / step)), 0);
}

static level_spec wanted_level(const clipmap *self, clipmap_demand demand, size_t index)
{
    const float whole = world_side(self);
    const float finest = whole * exp2f(ceilf(log2f(fmaxf(0.75f * demand.span / whole, 0x1p-9f))));
    const float side = fminf(finest * level_sides[index], whole);
    if (index > 0 && side == whole) return (level_spec){0};

    const vf_point start = {level_start(demand.focus.x, side, self->world.extent.x),
                            level_start(demand.focus.y, side, self->world.extent.y)};
    const vf_point end = {fminf(start.x + side, self->world.extent.x),
                          fminf(start.y + side, self->world.extent.y)};
    const float density = (float)demand.quads / side;
    return (level_spec){{(uint32_t)fmaxf(roundf((end.x - start.x) * density), 1) + 1,
                         (uint32_t)fmaxf(roundf((end.y - start.y) * density), 1) + 1,
                         {start.x, start.y, end.x, end.y}},
                        demand.least_line,
                        demand.has_rivers,
                        demand.has_roads};
}

static bool same_spec(level_spec a, level_spec b)
{
    return a.grid.width == b.grid.width && same_rect(a.grid.area, b.grid.area) &&
           a.least_line == b.least_line && a.has_rivers == b.has_rivers &&
           a.has_roads == b.has_roads;
}

level *clipmap_next_level(clipmap *self, clipmap_demand demand, level_spec *spec)
{
    *spec = wanted_level(self, demand, 0);
    if (!same_spec(*spec, self->levels[0].spec)) return &self->levels[0];

    bool is_needed[TERRAIN_LEVELS] = {true};
    *spec = (level_spec){0};
    for (size_t i = TERRAIN_LEVELS; i-- > 1;) {
        const level_spec wanted = wanted_level(self, demand, i);
        if (wanted.grid.width == 0) continue;
        size_t place = 1;
        while (place < TERRAIN_LEVELS && !same_spec(wanted, self->levels[place].spec)) place++;
        if (place < TERRAIN_LEVELS)
            is_needed[place] = true;
        else
            *spec = wanted;
    }
    for (size_t place = 1; place < TERRAIN_LEVELS; place++) {
        if (is_needed[place]) continue;
        if (spec->grid.width > 0) return &self->levels[place];
        level_free(&self->levels[place]);
    }
    return NULL;
}

// To within the rounding of their sides.
static bool covers(const level *candidate, vf_rect part)
{
    const vf_rect area = candidate->spec.grid.area;
    const float slack = level_spacing(candidate->spec).x / 2;
    return part.min_x >= area.min_x - slack && part.max_x <= area.max_x + slack &&
           part.min_y >= area.min_y - slack && part.max_y <= area.max_y + slack;
}

static size_t finest_over(const clipmap *self, vf_rect part)
{
    size_t best = 0;
    for (size_t i = 1; i < TERRAIN_LEVELS; i++) {
        const level *const candidate = &self->levels[i];
        if (candidate->spec.grid.width > 0 && covers(candidate, part) &&
            level_spacing(candidate->spec).x < level_spacing(self->levels[best].spec).x)
            best = i;
    }
    return best;
}

bool clipmap_has(const clipmap *self, vec3 at)
{
    return at.x >= 0 && at.x <= self->world.extent.x && at.y >= 0 && at.y <= self->world.extent.y;
}

double clipmap_height_at(const clipmap *self, vec3 at)
{
    if (!clipmap_has(self, at)) return self->world.sea_level;
    const vf_point point = {(float)at.x, (float)at.y};
    const vf_rect spot = {point.x, point.y, point.x, point.y};
    return level_height_at(&self->levels[finest_over(self, spot)], point);
}

static bool is_under(const clipmap *self, vec3 at)
{
    return at.z <= clipmap_height_at(self, at);
}

// Marches until it is under the surface, and then bisects the last step.
double clipmap_cast(const clipmap *self, ray line)
{
    if (line.direction.x == 0 && line.direction.y == 0)
        return line.start.z - clipmap_height_at(self, line.start);

    const double least_step = 0x1p-16 * world_side(self);
    const double to_top = (self->world.max_height - line.start.z) / line.direction.z;
    double near = line.start.z > self->world.max_height ? to_top : 0, far = near;
    const double limit = near + 2 * world_side(self);
    if (!(near >= 0 && isfinite(near))) return INFINITY;
    while (!is_under(self, ray_point(line, far))) {
        near = far;
        far += fmax(far / RAY_STEPS, least_step);
        if (near > limit) return INFINITY;
    }
    for (int i = 0; i < 12; i++) {
        const double middle = (near + far) / 2;
        *(is_under(self, ray_point(line, middle)) ? &far : &near) = middle;
    }
    return far;
}

static bool looks_large(const clipmap *self, const projection *view, vf_rect area, float side)
{
    vec3 nearest = {fmin(fmax(view->eye.x, area.min_x), area.max_x),
                    fmin(fmax(view->eye.y, area.min_y), area.max_y), 0};
    nearest.z = clipmap_height_at(self, nearest);
    const double distance = view->is_orthographic
                                ? view->distance
                                : hypot(hypot(nearest.x - view->eye.x, nearest.y - view->eye.y),
                                        nearest.z - view->eye.z);
    return side * view->focal_length > PATCH_POINTS * distance;
}

static void add_patches(clipmap *self, const projection *view, uint32_t column, uint32_t row,
                        int depth)
{
    const float side = ldexpf(world_side(self), -depth);
    const vf_rect area = {(float)column * side, (float)row * side,
                          fminf((float)(column + 1) * side, self->world.extent.x),
                          fminf((float)(row + 1) * side, self->world.extent.y)};
    if (area.min_x >= area.max_x || area.min_y >= area.max_y ||
        !projection_may_show(view, (vec3){area.min_x, area.min_y, self->world.sea_level},
                             (vec3){area.max_x, area.max_y, self->world.max_height}))
        return;
    if (depth < MAX_DEPTH && looks_large(self, view, area, side))
        for (uint32_t i = 0; i < 4; i++)
            add_patches(self, view, 2 * column + i % 2, 2 * row + i / 2, depth + 1);
    else
        LIST_PUSH(self->patches[finest_over(self, area)], vf_rect) = area;
}

terrain_layer clipmap_layer(clipmap *self, const projection *view)
{
    for (size_t i = 0; i < TERRAIN_LEVELS; i++) self->patches[i].size = 0;
    add_patches(self, view, 0, 0, 0);

    terrain_layer layer = {
        .view = *view, .sea_level = self->world.sea_level, .sea = LEVEL_DEEP_WATER};
    for (size_t i = 0; i < TERRAIN_LEVELS; i++) {
        const level *const from = &self->levels[i];
        const vf_pixel_grid grid = from->spec.grid;
        layer.levels[i] = (terrain_level){from->heights.items,
                                          from->colours.items,
                                          {grid.width, grid.height, grid.area, from->version},
                                          self->patches[i].items,
                                          LIST_COUNT(self->patches[i], vf_rect)};
    }
    return layer;
}

void clipmap_free(clipmap *self)
{
    for (size_t i = 0; i < TERRAIN_LEVELS; i++) {
        level_free(&self->levels[i]);
        list_free(&self->patches[i]);
    }
}
