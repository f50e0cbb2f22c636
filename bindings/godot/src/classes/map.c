#include "classes.h"
#include "generated.h"

#include <math.h>

enum {
    CHANNELS = 4,
    FULL = 255,
    COSTS_ITS_LENGTH = -1,
};

static vf_map *handle_of(const gd_call *call)
{
    return ((const gd_map *)call->self)->handle;
}

static void destroy(void *self)
{
    vf_map_destroy(((gd_map *)self)->handle);
}

// `placement` is the cell size and the origin.
static vf_status return_map(gd_call *call, gd_size size, const uint8_t *walls, const float *costs,
                            const gd_value *placement)
{
    GD_TRY(gd_return_object(call, &gd_map_class));
    gd_map *map = call->result.instance;
    map->size = size;
    map->cell_size = placement[0].real;
    map->origin = placement[1].point;
    // The library would take 0 for its default.
    if (map->cell_size == 0) return gd_refuse(call, "cell_size is 0");

    vf_map_options options = vf_map_options_default();
    options.width = size.width;
    options.height = size.height;
    options.cell_size = map->cell_size;
    options.origin = map->origin;
    options.walls = walls;
    options.costs = costs;
    return vf_map_create(gd_context, &options, &map->handle);
}

static vf_status create(gd_call *call)
{
    const gd_size size = call->arguments[0].size;
    const gd_value *walls = &call->arguments[3], *costs = &call->arguments[4];
    GD_TRY(gd_check_column(call, "walls", walls, (size_t)size.width * size.height, "cells"));
    GD_TRY(gd_check_column(call, "costs", costs, (size_t)size.width * size.height, "cells"));
    return return_map(call, size, walls->data, costs->data, &call->arguments[1]);
}

// Puts an image's pixels in the scratch array as RGBA8, and gives its size, or 0 if it cannot.
static gd_size read_image(gd_call *call, const gd_variant *image)
{
    gd_variant copy = gd_new("Image");
    gd_send(&copy, "copy_from", image, 1);
    if (gd_send(&copy, "is_compressed", NULL, 0)) gd_send(&copy, "decompress", NULL, 0);
    const gd_variant format = gd_integer(GD_RGBA8.id);
    gd_send(&copy, "convert", &format, 1);

    gd_size size = {0};
    if (gd_send(&copy, "get_format", NULL, 0) == GD_RGBA8.id) {
        size.width = (uint32_t)gd_send(&copy, "get_width", NULL, 0);
        size.height = (uint32_t)gd_send(&copy, "get_height", NULL, 0);
    }
    call->scratch.variant = gd_invoke(&copy, "get_data", NULL, 0);
    gd_release(&copy);
    gd_decode(&call->scratch, (gd_type)GD_BYTES);
    gd_unshare(&call->scratch);
    return size;
}

// As the command line reads a PNG: by Rec. 601's luma, over white.
static bool is_dark(const uint8_t *pixel)
{
    const uint32_t luma = 299u * pixel[0] + 587u * pixel[1] + 114u * pixel[2], alpha = pixel[3];
    return luma * alpha + 1000u * FULL * (FULL - alpha) < 500u * FULL * FULL;
}

static vf_status create_from_image(gd_call *call)
{
    const gd_variant *image = &call->arguments[0].variant;
    if (!gd_object_in(image)) return gd_refuse(call, "image is null");
    const gd_size size = read_image(call, image);
    if (size.width == 0) return gd_refuse(call, "image is not an Image with pixels to read");

    uint8_t *bytes = call->scratch.data;
    for (size_t i = 0; i < (size_t)size.width * size.height; i++)
        bytes[i] = is_dark(&bytes[i * CHANNELS]);
    return return_map(call, size, bytes, NULL, &call->arguments[1]);
}

// Edits

static vf_status edit(const gd_call *call, vf_edit change)
{
    return vf_map_edit(handle_of(call), &change, 1);
}

static vf_status place_obstacle(gd_call *call)
{
    const gd_value *id = &call->arguments[0], *area = &call->arguments[1];
    return edit(call, (vf_edit){VF_PLACE_OBSTACLE, .id = id->whole, .area = area->rect});
}

static vf_status remove_obstacle(gd_call *call)
{
    return edit(call, (vf_edit){VF_REMOVE_OBSTACLE, .id = call->arguments[0].whole});
}

static vf_status place_link(gd_call *call)
{
    const gd_value *arguments = call->arguments;
    const uint32_t id = arguments[0].whole;
    if (id > INT32_MAX) return gd_refuse(call, "id %u does not fit a PackedInt32Array", id);
    vf_map_link link = vf_map_link_between(arguments[1].point, arguments[2].point);
    if (arguments[3].real != COSTS_ITS_LENGTH) link.cost = arguments[3].real;
    link.is_one_way = arguments[4].flag;
    link.teams = arguments[5].whole;
    link.max_radius = arguments[6].real;
    return edit(call, (vf_edit){VF_PLACE_LINK, .id = id, .link = link});
}

static vf_status remove_link(gd_call *call)
{
    return edit(call, (vf_edit){VF_REMOVE_LINK, .id = call->arguments[0].whole});
}

static vf_status fill_ground(gd_call *call)
{
    const gd_value *area = &call->arguments[0], *cost = &call->arguments[1];
    return edit(call, (vf_edit){VF_FILL_GROUND, .area = area->rect, .cost = cost->real});
}

static vf_status rasterize_costs(gd_call *call)
{
    const gd_map *self = call->self;
    GD_TRY(gd_return_image(call, self->size, GD_RF));
    return vf_map_read(self->handle, NULL, call->result.data);
}

// Sight

static vf_status sweep(const gd_call *call, vf_hits out)
{
    const gd_value *starts = &call->arguments[0], *ends = &call->arguments[1];
    const float radius = call->arguments[2].real;
    return vf_map_cast(handle_of(call), gd_points(starts), gd_points(ends), radius, &out);
}

static vf_status are_clear(gd_call *call)
{
    GD_TRY(gd_return_batch(call));
    return sweep(call, (vf_hits){.are_clear = call->result.data});
}

static vf_status cast(gd_call *call)
{
    GD_TRY(gd_return_batch(call));
    return sweep(call, (vf_hits){.stops = call->result.data});
}

static vf_status is_route_clear(gd_call *call)
{
    const gd_value *route = &call->arguments[0], *clearance = &call->arguments[1];
    call->result.flag = vf_map_is_clear(handle_of(call), gd_points(route), clearance->real);
    return VF_OK;
}

static vf_status get_clearance(gd_call *call)
{
    call->result.real = vf_map_clearance_at(handle_of(call), call->arguments[0].point);
    return VF_OK;
}

// clang-format off
#define PLACEMENT GD_PRESET("cell_size", 1, GD_FLOAT), GD_OPTIONAL("origin", GD_POINT)
#define SWEEP     GD_REQUIRED("starts", GD_POINTS), GD_REQUIRED("ends", GD_POINTS), \
                  GD_OPTIONAL("radius", GD_FLOAT)

static const gd_method methods[] = {
    {"create", create, GD_MAP,
     {GD_REQUIRED("size", GD_SIZE), PLACEMENT, GD_OPTIONAL("walls", GD_BYTES),
      GD_OPTIONAL("costs", GD_FLOATS)},
     .is_static = true,
     .help = "Returns a map of [param size] cells. Each array is empty, or has an element a cell, "
             "row by row. A cell is a wall if its byte is not 0 or its cost is infinite. Other "
             "costs are from 1/64 to 4096, and 1 by default."},
    {"create_from_image", create_from_image, GD_MAP, {GD_REQUIRED("image", GD_IMAGE), PLACEMENT},
     .is_static = true,
     .help = "Returns a map with a cell for each pixel. One under half brightness is a wall, and "
             "a transparent one is open."},
    {"create_search", gd_create_search, GD_OBJECT("VfSearch"),
     .help = "Returns an object that finds routes on this map."},
    {"create_flood", gd_create_flood, GD_OBJECT("VfFlood"),
     .help = "Returns a flow field over this map, with no sites yet."},

    {"place_obstacle", place_obstacle, GD_ERROR,
     {GD_REQUIRED("id", GD_INT), GD_REQUIRED("area", GD_RECT)},
     .help = "Puts an obstacle on the cells that share some of [param area], or moves it there. "
             "The [param id] is your own."},
    {"remove_obstacle", remove_obstacle, GD_ERROR, {GD_REQUIRED("id", GD_INT)},
     .help = "Takes an obstacle away, which gives back the ground under it."},
    {"place_link", place_link, GD_ERROR,
     {GD_REQUIRED("id", GD_INT), GD_REQUIRED("from", GD_POINT), GD_REQUIRED("to", GD_POINT),
      GD_PRESET("cost", COSTS_ITS_LENGTH, GD_FLOAT), GD_OPTIONAL("is_one_way", GD_BOOL),
      GD_TEAMS, GD_PRESET("max_radius", INFINITY, GD_FLOAT)},
     .help = "Adds or replaces a way between two points that ignores what lies between, such as a "
             "teleporter or a gate. A [param cost] of -1 is its length. A unit takes it if it fits "
             "at both ends, is within [param max_radius], and its team's bit is set in "
             "[param teams]. The game moves the unit across: see [member VfSearch.links] and "
             "[method VfFlood.get_links]."},
    {"remove_link", remove_link, GD_ERROR, {GD_REQUIRED("id", GD_INT)},
     .help = "Takes a link away. Links and obstacles each have their own ids."},
    {"fill_ground", fill_ground, GD_ERROR,
     {GD_REQUIRED("area", GD_RECT), GD_REQUIRED("cost", GD_FLOAT)},
     .help = "Gives a cost to the cells that share some of [param area]. [code]INF[/code] makes "
             "them walls, and any other cost opens them."},
    {"rasterize_costs", rasterize_costs, GD_IMAGE,
     .help = "Returns each cell's cost, in the format RF. It is infinite for walls and obstacles."},

    {"are_clear", are_clear, GD_BYTES, {SWEEP},
     .help = "Returns 1 for each disc that can slide from its start to its end, and 0 for the "
             "others. With no [param radius] that is the line of sight."},
    {"cast", cast, GD_POINTS, {SWEEP},
     .help = "Returns where each of those discs stops: at its end, or just before the first wall."},
    {"is_route_clear", is_route_clear, GD_BOOL,
     {GD_REQUIRED("route", GD_POINTS), GD_OPTIONAL("clearance", GD_FLOAT)},
     .help = "Returns whether a route still keeps its clearance, after the map has changed. It "
             "knows no links, so ask about each stretch between them."},
    {"get_clearance", get_clearance, GD_FLOAT, {GD_REQUIRED("point", GD_POINT)},
     .help = "Returns the distance to the nearest wall, or -1 in a wall or off the map."},
    {0},
};

static const gd_property properties[] = {
    {"size", GD_SIZE, offsetof(gd_map, size), "In cells.", .is_read_only = true},
    {"cell_size", GD_FLOAT, offsetof(gd_map, cell_size), "In world units.", .is_read_only = true},
    {"origin", GD_POINT, offsetof(gd_map, origin), "Its least corner.", .is_read_only = true},
    {0},
};
// clang-format on

static const gd_constant constants[] = {GD_MAP_CONSTANTS, {0}};

const gd_class gd_map_class = {
    .name = "VfMap",
    .summary = "The ground that units walk on: walls, costs, obstacles and links.",
    .help =
        "A grid of square cells. Places and lengths are in world units, and all that is off the "
        "map is wall. Every [VfSearch], [VfFlood] and [VfCrowd] on a map follows its edits.",
    .size = sizeof(gd_map),
    .destroy = destroy,
    .methods = methods,
    .properties = properties,
    .constants = constants,
};
