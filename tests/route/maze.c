#include "route/maze.h"

maze maze_at(grid cells, vf_point origin, float cell_size)
{
    maze built = {.cells = cells};
    const vf_map_options options = {(uint32_t)cells.width, (uint32_t)cells.height, origin,
                                    cell_size, .walls = cells.cells};
    assert_ok(vf_map_create(backends[1], &options, &built.map));
    assert_ok(vf_map_create_search(built.map, &built.search));
    return built;
}

maze maze_of(grid cells)
{
    return maze_at(cells, (vf_point){0, 0}, 1);
}

maze open_maze(int width, int height, float cell_size)
{
    const grid cells = {width, height, new_array((size_t)width * (size_t)height, 1)};
    return maze_at(cells, (vf_point){0, 0}, cell_size);
}

void close_maze(maze *built)
{
    vf_search_destroy(built->search);
    vf_map_destroy(built->map);
}

void free_maze(maze *built)
{
    close_maze(built);
    free(built->cells.cells);
}

void edit_maze(const maze *built, vf_edit edit)
{
    assert_ok(vf_map_edit(built->map, &edit, 1));
}

vf_point random_end(rng *seeded, const grid *map)
{
    const vf_point end = rng_point(seeded, grid_bounds(map));
    if (rng_below(seeded, 2)) return end;
    return (vf_point){roundf(2 * end.x) / 2, roundf(2 * end.y) / 2};
}

vf_route_query random_query(rng *seeded, const grid *map)
{
    const float clearances[] = {0, 0, 0, 0.01f, 0.3f, 0.5f, 0.6f, 0.75f, 1, 1.2f, 1.5f, 2.5f};
    const vf_point from = random_end(seeded, map);
    vf_route_query query = query_between(from, random_end(seeded, map), VF_ROUTE_SHORTEST);
    query.clearance = clearances[rng_below(seeded, COUNT_OF(clearances))];
    return query;
}

bool fits(const grid *map, vf_point point, float clearance)
{
    return grid_allows(map, &point, 1) && (float)grid_clearance(map, &point, 1) >= clearance;
}

static void assert_line_keeps_off_walls(const maze *built, const vf_point *points, size_t count,
                                        float clearance)
{
    const grid *map = &built->cells;
    const double kept = grid_clearance(map, points, count);
    if (!grid_allows(map, points, count) ||
        kept < clearance - allowance_for(clearance, grid_bounds(map)))
        fail_msg("from (%.9g, %.9g), kept %.9g of %.9g", points->x, points->y, kept, clearance);
    assert_true(vf_map_is_clear(built->map, packed(points, count), clearance));
}

void assert_keeps_off_walls(const maze *built, vf_route route, float clearance)
{
    for (uint32_t first = 0, last = 0; last < route.count; last++) {
        if (last + 1 < route.count && (!route.links || route.links[last] == VF_NO_LINK)) continue;
        assert_line_keeps_off_walls(built, route.points + first, last + 1 - first, clearance);
        first = last + 1;
    }
}

uint64_t hash_of_maze(const maze *built)
{
    rng seeded = {1};
    vf_route_query queries[30];
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        queries[i] = random_query(&seeded, &built->cells);
        queries[i].kind = i % 10 ? VF_ROUTE_SHORTEST : VF_ROUTE_PATROL;
        queries[i].clearance /= 2;
        queries[i].snap = true;
        queries[i].approach = i % 3 == 0;
    }
    return hash_of_answers(built->search, queries, COUNT_OF(queries));
}
