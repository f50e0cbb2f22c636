#include "draw/routes.h"

#include "draw/map.h"
#include "io/array.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_SITES_WITH_EDGES =
        20000, ///< With more sites than this, the edges would only darken the picture.
    MAX_BOLD_ROUTES = 20,
};

static const draw_rgb edge_colour = {205, 205, 210}, obstacle_colour = {104, 108, 118};
static const draw_rgb danger_colour = {214, 110, 96}, route_colour = {30, 96, 200};
static const draw_rgb start_colour = {34, 150, 84}, goal_colour = {232, 150, 20};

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
    for (size_t i = 0; i < route.count; i++)
        points[i] = draw_place_on(picture->map, route.points[i]);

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
