#include "draw/routes.h"

#include "draw/figure.h"
#include "io/array.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_SITES_WITH_EDGES =
        20000, ///< With more sites than this, the edges would only darken the picture.
    MAX_BOLD_ROUTES = 20,
    DEAREST_SHADE = 16, ///< The cheapest ground has shade 0, and is left blank.
    WALL_SHADE,
};

static const draw_rgb edge_colour = {205, 205, 210}, obstacle_colour = {104, 108, 118};
static const draw_rgb cheap_colour = {251, 249, 244}, dear_colour = {178, 136, 98};
static const draw_rgb danger_colour = {214, 110, 96}, route_colour = {30, 96, 200};
static const draw_rgb start_colour = {34, 150, 84}, goal_colour = {232, 150, 20};

// A map keeps its first row at the top.
static vf_point to_figure(const draw_routes_picture *picture, vf_point point)
{
    return picture->map ? (vf_point){point.x, (float)picture->map->grid.height - point.y} : point;
}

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
                                ? obstacle_colour
                                : draw_mix(cheap_colour, dear_colour, (float)shade / DEAREST_SHADE);
    return (draw_pen){colour, 0.7}; // The outline hides the seams.
}

// Each run of one shade along a row is a box.
static void draw_map(draw_figure *figure, const io_map *map)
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

static bool draw_edges(draw_figure *figure, const vf_graph *graph)
{
    size_t count = vf_graph_capacities(graph).edges;
    vf_edge *const edges = io_new_array(figure->error, count, sizeof *edges);
    const bool ok = edges && vf_graph_edges(graph, edges, count, &count) == VF_OK;
    draw_figure_set_pen(figure, (draw_pen){edge_colour, 1});
    for (size_t i = 0; ok && i < count; i++)
        draw_figure_line(figure, (vf_point[]){edges[i].start, edges[i].end}, 2);
    free(edges);
    return ok;
}

// The discs show the clearance that all the routes keep.
static bool draw_sites(draw_figure *figure, const draw_routes_picture *picture)
{
    const bool are_few = picture->site_count <= MAX_SITES_WITH_EDGES;
    if (are_few && !draw_edges(figure, picture->graph)) return false;

    float clearance = INFINITY;
    for (size_t i = 0; i < picture->route_count; i++)
        if (picture->routes[i].count > 0)
            clearance = fminf(clearance, picture->routes[i].clearance);
    draw_figure_set_pen(figure, (draw_pen){danger_colour, 1});
    for (size_t i = 0; are_few && clearance > 0 && isfinite(clearance) && i < picture->site_count;
         i++)
        draw_figure_disc(figure, picture->sites[i], clearance);

    const double spacing = DRAW_FIGURE_SIDE / sqrt((double)picture->site_count + 1);
    draw_figure_set_pen(figure, (draw_pen){obstacle_colour, fmin(fmax(spacing / 6, 1), 8)});
    draw_figure_dots(figure, picture->sites, picture->site_count);
    return true;
}

static bool draw_route(draw_figure *figure, const draw_routes_picture *picture, vf_route route)
{
    vf_point *const points = io_new_array(figure->error, route.count, sizeof *points);
    if (!points) return false;
    for (size_t i = 0; i < route.count; i++) points[i] = to_figure(picture, route.points[i]);

    const double width = picture->route_count <= MAX_BOLD_ROUTES ? 3.5 : 1;
    draw_figure_set_pen(figure, (draw_pen){route_colour, width});
    draw_figure_line(figure, points, route.count);
    draw_figure_set_pen(figure, (draw_pen){start_colour, 4 * width});
    draw_figure_dots(figure, points, 1);
    draw_figure_set_pen(figure, (draw_pen){goal_colour, 4 * width});
    draw_figure_dots(figure, points + route.count - 1, 1);
    free(points);
    return true;
}

bool draw_routes(const draw_routes_picture *picture, io_output *output, io_error *error)
{
    draw_figure figure;
    if (!draw_figure_start(&figure, output, picture->bounds, picture->is_png, error)) return false;

    if (picture->map) draw_map(&figure, picture->map);
    bool ok = picture->map || draw_sites(&figure, picture);
    for (size_t i = 0; i < picture->route_count && ok; i++)
        ok = picture->routes[i].count == 0 || draw_route(&figure, picture, picture->routes[i]);
    return draw_figure_finish(&figure) && ok;
}
