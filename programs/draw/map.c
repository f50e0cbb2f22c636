#include "draw/map.h"

#include <math.h>

enum {
    DEAREST_SHADE = 16, ///< The cheapest ground has shade 0, and is left blank.
    WALL_SHADE,
};

static const draw_rgb wall_colour = {104, 108, 118};
static const draw_rgb cheap_colour = {251, 249, 244}, dear_colour = {178, 136, 98};

typedef struct cost_range {
    float low, high;
} cost_range;

static cost_range cost_range_of(const io_map *map)
{
    cost_range range = {VF_MAX_CELL_COST, VF_MIN_CELL_COST};
    for (size_t i = 0; map->costs && i < (size_t)map->grid.width * map->grid.height; i++)
        if (!map->walls[i])
            range = (cost_range){fminf(range.low, map->costs[i]), fmaxf(range.high, map->costs[i])};
    return range;
}

// The scale is logarithmic, so that a very dear swamp does not hide the roads.
static int shade_of(const io_map *map, cost_range range, size_t cell)
{
    if (map->walls[cell]) return WALL_SHADE;
    if (range.low >= range.high) return 0;
    return (int)lround(DEAREST_SHADE * log((double)map->costs[cell] / range.low) /
                       log((double)range.high / range.low));
}

static draw_pen pen_of(int shade)
{
    const draw_rgb colour = shade == WALL_SHADE
                                ? wall_colour
                                : draw_mix(cheap_colour, dear_colour, (float)shade / DEAREST_SHADE);
    return (draw_pen){colour, 0.7}; // The outline hides the seams.
}

// Each run of one shade along a row is a box.
void draw_map(draw_figure *figure, const io_map *map)
{
    const uint32_t width = map->grid.width;
    const cost_range range = cost_range_of(map);
    int pen_shade = 0;
    for (uint32_t row = 0; row < map->grid.height; row++) {
        const size_t start = (size_t)row * width;
        const float top = (float)(map->grid.height - row);
        for (uint32_t first = 0, end = 0; first < width; first = end) {
            const int shade = shade_of(map, range, start + first);
            while (end < width && shade_of(map, range, start + end) == shade) end++;
            if (shade == 0) continue;
            if (shade != pen_shade) draw_figure_set_pen(figure, pen_of(shade));
            pen_shade = shade;
            draw_figure_box(figure, (vf_rect){(float)first, top - 1, (float)end, top});
        }
    }
}
