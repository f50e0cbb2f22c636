#include "bake/geojson.h"

#include "bake/places.h"
#include "clip/geos.h"
#include "io/array.h"
#include "io/feature.h"

#include <voroflood/raster_graph.h>

// The longer side of the raster that regions are traced from follows their number.
enum {
    PIXELS_ACROSS_REGION = 64,
    MIN_OUTLINE_PIXELS = 512,
    MAX_OUTLINE_PIXELS = 2048,
};

// Without a system, GDAL would take the metres for degrees.
static const io_frame metres = {.crs = "\"LOCAL_CS[\\\"" BAKE_CRS_NAME
                                       "\\\",UNIT[\\\"metre\\\",1]]\""};

// It holds what the last feature points to.
typedef struct source {
    vf_terrain_plan plan;
    json_t *properties;
    bool is_out_of_memory;

    vf_point *points;
    float *heights;

    vf_raster_lists borders;
    size_t *first_link; ///< For each region, where its lines start in `links`.
    uint32_t *links;
    GEOSGeometry **lines;
    clip_geos geos;
    io_geometry rings;
} source;

static io_feature described(source *from, bake_describer *describe, size_t index)
{
    json_decref(from->properties);
    from->properties = describe(&from->plan, index);
    from->is_out_of_memory |= !from->properties;
    return (io_feature){.values = {(double)index}, .properties = from->properties};
}

static void add_property(source *from, const char *name, json_t *value)
{
    from->is_out_of_memory |= json_object_set_new(from->properties, name, value) != 0;
}

static void add_realm_name(source *from, uint32_t region)
{
    const uint32_t realm = from->plan.regions[region].realm;
    add_property(from, "realm_name",
                 realm == VF_NO_REGION ? json_null() : json_string(from->plan.realms[realm].name));
}

static bool write_features(io_output *output, io_shape shape, size_t count,
                           io_feature (*feature_at)(void *, size_t), source *from, io_error *error)
{
    const io_schema schema = {"id", {IO_WHOLE}, shape};
    const io_features features = {&schema, count, feature_at, from};
    const bool ok = io_write_geojson(output, &features, &metres, error);
    json_decref(from->properties);
    return ok && (!from->is_out_of_memory ||
                  IO_FAIL(error, "not enough memory to write %s", output->name));
}

static io_feature town_at(void *data, size_t index)
{
    source *from = data;
    const vf_town *town = &from->plan.towns[index];
    io_feature feature = described(from, bake_describe_town, index);
    add_realm_name(from, town->region);
    feature.points = &town->position;
    feature.heights = &town->height;
    feature.point_count = 1;
    return feature;
}

bool bake_write_towns(io_output *output, const bake_world *world, io_error *error)
{
    source from = {.plan = vf_terrain_contents(world->terrain)};
    return write_features(output, IO_POINT, from.plan.town_count, town_at, &from, error);
}

// Rivers and roads

static io_feature with_line(source *from, io_feature feature, uint32_t first, uint32_t count)
{
    json_t *widths = json_array();
    for (size_t i = 0; i < count; i++) {
        const vf_waypoint *at = &from->plan.points[first + i];
        from->points[i] = at->position;
        from->heights[i] = at->height;
        widths = bake_json_append(widths, bake_json_float(at->width));
    }
    add_property(from, "widths", widths);
    feature.points = from->points;
    feature.heights = from->heights;
    feature.point_count = count;
    return feature;
}

static io_feature river_at(void *data, size_t index)
{
    source *from = data;
    const vf_river *river = &from->plan.rivers[index];
    return with_line(from, described(from, bake_describe_river, index), river->first_point,
                     river->point_count);
}

static io_feature road_at(void *data, size_t index)
{
    source *from = data;
    const vf_road *road = &from->plan.roads[index];
    return with_line(from, described(from, bake_describe_road, index), road->first_point,
                     road->point_count);
}

static bool write_lines(io_output *output, vf_terrain_plan plan, size_t count,
                        io_feature (*feature_at)(void *, size_t), io_error *error)
{
    source from = {.plan = plan,
                   .points = io_new_array(error, plan.point_count, sizeof *from.points),
                   .heights = io_new_array(error, plan.point_count, sizeof *from.heights)};
    const bool ok = from.points && from.heights &&
                    write_features(output, IO_LINE, count, feature_at, &from, error);
    free(from.points);
    free(from.heights);
    return ok;
}

bool bake_write_rivers(io_output *output, const bake_world *world, io_error *error)
{
    const vf_terrain_plan plan = vf_terrain_contents(world->terrain);
    return write_lines(output, plan, plan.river_count, river_at, error);
}

bool bake_write_roads(io_output *output, const bake_world *world, io_error *error)
{
    const vf_terrain_plan plan = vf_terrain_contents(world->terrain);
    return write_lines(output, plan, plan.road_count, road_at, error);
}

// Regions

// The lines follow the pixels' sides, since simplified ones could cross.
static vf_status trace_borders(const bake_world *world, vf_raster_graph **graph)
{
    const vf_terrain_plan plan = vf_terrain_contents(world->terrain);
    const vf_point extent = plan.options.extent;
    const float wanted = PIXELS_ACROSS_REGION * sqrtf((float)plan.region_count);
    const float scale =
        fminf(fmaxf(wanted, MIN_OUTLINE_PIXELS), MAX_OUTLINE_PIXELS) / fmaxf(extent.x, extent.y);
    const vf_pixel_grid grid = {(uint32_t)lrintf(extent.x * scale),
                                (uint32_t)lrintf(extent.y * scale),
                                {0, 0, extent.x, extent.y}};
    uint32_t *regions = calloc((size_t)grid.width * grid.height, sizeof *regions);
    if (!regions) return VF_ERROR_MEMORY;

    vf_raster_graph_options options = vf_raster_graph_options_default();
    options.id_count = (uint32_t)plan.region_count;
    vf_status status = vf_terrain_tile(world->terrain, &(vf_tile){.grid = grid},
                                       &(vf_terrain_layers){.regions = regions});
    if (status == VF_OK)
        status = vf_raster_graph_create(
            world->context, &(vf_region_raster){.regions = regions, .grid = grid}, &options, graph);
    free(regions);
    return status;
}

// A counting sort, in which each line is listed under the regions on both its sides.
static bool list_lines_by_region(source *from, io_error *error)
{
    const size_t line_count = from->borders.line_count, region_count = from->plan.region_count;
    size_t *first = from->first_link = io_new_array(error, region_count + 1, sizeof *first);
    from->links = io_new_array(error, 2 * line_count, sizeof *from->links);
    from->lines = io_new_array(error, line_count, sizeof(GEOSGeometry *));
    if (!first || !from->links || !from->lines) return false;

    const vf_border_line *lines = from->borders.lines;
    for (size_t i = 0; i < line_count; i++) {
        first[lines[i].left]++;
        if (lines[i].right != VF_NO_REGION) first[lines[i].right]++;
    }
    for (size_t id = 1; id <= region_count; id++) first[id] += first[id - 1];
    for (uint32_t i = 0; i < line_count; i++) {
        from->links[--first[lines[i].left]] = i;
        if (lines[i].right != VF_NO_REGION) from->links[--first[lines[i].right]] = i;
    }
    return true;
}

static GEOSGeometry *new_line(source *from, const vf_border_line *line)
{
    io_geometry *path = &from->rings;
    path->path_count = path->vertex_count = 0;
    io_start_path(path, false);
    for (size_t i = 0; i < line->point_count; i++)
        io_add_vertex(path, io_file_point(from->borders.points[line->first_point + i], &metres));
    if (path->is_out_of_memory) return NULL;
    return clip_new_path(&from->geos, path->vertices, path->vertex_count, false);
}

static void find_rings(source *from, size_t id)
{
    GEOSContextHandle_t handle = from->geos.handle;
    unsigned count = 0;
    for (size_t link = from->first_link[id]; link < from->first_link[id + 1]; link++) {
        from->lines[count] = new_line(from, &from->borders.lines[from->links[link]]);
        count += from->lines[count] != NULL;
    }
    GEOSGeometry *lines =
        GEOSGeom_createCollection_r(handle, GEOS_MULTILINESTRING, from->lines, count);
    GEOSGeometry *area = lines ? GEOSBuildArea_r(handle, lines) : NULL;
    from->rings.path_count = from->rings.vertex_count = 0;
    for (int i = 0; area && i < GEOSGetNumGeometries_r(handle, area); i++)
        clip_add_paths(&from->geos, GEOSGetGeometryN_r(handle, area, i), &from->rings);
    from->is_out_of_memory |= from->rings.is_out_of_memory;
    GEOSGeom_destroy_r(handle, area);
    GEOSGeom_destroy_r(handle, lines);
}

static io_feature region_at(void *data, size_t id)
{
    source *from = data;
    io_feature feature = described(from, bake_describe_region, id);
    add_realm_name(from, (uint32_t)id);
    find_rings(from, id);
    feature.geometry = &from->rings;
    feature.path_count = from->is_out_of_memory ? 0 : from->rings.path_count;
    return feature;
}

bool bake_write_regions(io_output *output, const bake_world *world, io_error *error)
{
    vf_raster_graph *graph = NULL;
    const vf_status status = trace_borders(world, &graph);
    if (status != VF_OK)
        return IO_FAIL(error, "cannot trace %s: %s", output->name, vf_status_text(status));

    source from = {.plan = vf_terrain_contents(world->terrain),
                   .borders = vf_raster_graph_lists(graph)};
    clip_start_geos(&from.geos);
    const bool ok =
        list_lines_by_region(&from, error) &&
        write_features(output, IO_POLYGON, from.plan.region_count, region_at, &from, error) &&
        (!from.geos.has_failed ||
         IO_FAIL(error, "cannot trace %s: %s", output->name, from.geos.failure.message));
    GEOS_finish_r(from.geos.handle);
    io_free_geometry(&from.rings);
    free(from.first_link);
    free(from.links);
    free(from.lines);
    vf_raster_graph_destroy(graph);
    return ok;
}
