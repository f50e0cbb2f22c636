#include "cli/path_picture.h"

#include "io/sketch.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_SITES_WITH_EDGES = 20000, ///< The cells of more would only blacken the picture.
    MOST_BOLD_ROUTES = 20,
};

static const io_rgb edge_colour = {205, 205, 210}, obstacle_colour = {104, 108, 118};
static const io_rgb danger_colour = {214, 110, 96}, route_colour = {30, 96, 200};
static const io_rgb start_colour = {34, 150, 84}, goal_colour = {232, 150, 20};

// A map keeps its first row at the top.
static vf_point on_paper(const cli_path_picture *picture, vf_point point)
{
    return picture->map ? (vf_point){point.x, (float)picture->map->grid.height - point.y} : point;
}

static void draw_walls(io_sketch *sketch, const io_map *map)
{
    const uint32_t width = map->grid.width;
    io_sketch_take_pen(sketch, (io_pen){obstacle_colour, 0.7}); // The outline hides the seams.
    for (uint32_t row = 0; row < map->grid.height; row++) {
        const uint8_t *const walls = map->walls + (size_t)row * width;
        const float top = (float)(map->grid.height - row);
        for (uint32_t first = 0, end = 0; first < width; first = end) {
            while (end < width && walls[end] == walls[first]) end++;
            if (walls[first])
                io_sketch_box(sketch, (vf_rect){(float)first, top - 1, (float)end, top});
        }
    }
}

static bool draw_edges(cli_call *call, io_sketch *sketch, const vf_graph *graph)
{
    size_t count = vf_graph_room(graph).edges;
    vf_edge *const edges = cli_new_array(call, count, sizeof *edges);
    const bool ok = edges && cli_check(call, vf_graph_edges(graph, edges, count, &count));
    io_sketch_take_pen(sketch, (io_pen){edge_colour, 1});
    for (size_t i = 0; ok && i < count; i++)
        io_sketch_line(sketch, (vf_point[]){edges[i].start, edges[i].end}, 2);
    free(edges);
    return ok;
}

// The discs show the clearance that all the routes keep.
static bool draw_sites(cli_call *call, io_sketch *sketch, const cli_path_picture *picture)
{
    const cli_points sites = picture->world->sites;
    const bool are_few = sites.count <= MOST_SITES_WITH_EDGES;
    if (are_few && !draw_edges(call, sketch, picture->world->graph)) return false;

    float clearance = INFINITY;
    for (size_t i = 0; i < picture->route_count; i++)
        if (picture->routes[i].count > 0)
            clearance = fminf(clearance, picture->routes[i].clearance);
    io_sketch_take_pen(sketch, (io_pen){danger_colour, 1});
    for (size_t i = 0; are_few && clearance > 0 && isfinite(clearance) && i < sites.count; i++)
        io_sketch_disc(sketch, sites.at[i], clearance);

    const double spacing = IO_SVG_SIDE / sqrt((double)sites.count + 1);
    io_sketch_take_pen(sketch, (io_pen){obstacle_colour, fmin(fmax(spacing / 6, 1), 8)});
    io_sketch_dots(sketch, sites.at, sites.count);
    return true;
}

static bool draw_route(cli_call *call, io_sketch *sketch, const cli_path_picture *picture,
                       vf_route route)
{
    vf_point *const points = cli_new_array(call, route.count, sizeof *points);
    if (!points) return false;
    for (size_t i = 0; i < route.count; i++) points[i] = on_paper(picture, route.points[i]);

    const double width = picture->route_count <= MOST_BOLD_ROUTES ? 3.5 : 1;
    io_sketch_take_pen(sketch, (io_pen){route_colour, width});
    io_sketch_line(sketch, points, route.count);
    io_sketch_take_pen(sketch, (io_pen){start_colour, 4 * width});
    io_sketch_dots(sketch, points, 1);
    io_sketch_take_pen(sketch, (io_pen){goal_colour, 4 * width});
    io_sketch_dots(sketch, points + route.count - 1, 1);
    free(points);
    return true;
}

bool cli_draw_paths(cli_call *call, const cli_path_picture *picture, io_output *output)
{
    io_sketch sketch;
    if (!io_sketch_start(&sketch, output, picture->world->frame.bounds, picture->is_png,
                         &call->error))
        return false;

    if (picture->map) draw_walls(&sketch, picture->map);
    bool ok = picture->map || draw_sites(call, &sketch, picture);
    for (size_t i = 0; i < picture->route_count && ok; i++)
        ok =
            picture->routes[i].count == 0 || draw_route(call, &sketch, picture, picture->routes[i]);
    return io_sketch_finish(&sketch) && ok;
}
