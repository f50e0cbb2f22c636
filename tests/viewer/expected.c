#include "viewer/expected.h"

#include <math.h>
#include <stdio.h>

enum {
    MAX_REGIONS = 64,
    // Pixels whose centres are within rounding of a border. Whole columns of them lie on the sides
    // of a raster's cells.
    MAX_STRAYS = 8,
    MAX_RASTER_STRAYS = 80,
};

const vf_point towers[SITE_COUNT] = {{20, 20}, {61, 33},  {109, 17}, {32, 77},
                                     {70, 62}, {104, 81}, {12, 51}};

static vf_context *context;
static vf_diagram *last_diagram;

view_mapping view_of(vf_rect bounds, int width, int height)
{
    const double zoom = 0.96 * fmin(width / (double)(bounds.max_x - bounds.min_x),
                                    height / (double)(bounds.max_y - bounds.min_y));
    return (view_mapping){
        width, height, bounds, (bounds.min_x + bounds.max_x) / 2, (bounds.min_y + bounds.max_y) / 2,
        zoom,  -1};
}

vf_point point_under(const view_mapping *view, pixel at)
{
    return (vf_point){
        (float)(view->centre_x + (at.x + 0.5 - view->width / 2.0) / view->zoom),
        (float)(view->centre_y + (at.y + 0.5 - view->height / 2.0) / view->zoom * view->y_sign)};
}

pixel pixel_over(const view_mapping *view, vf_point point)
{
    return (pixel){
        (int)(view->width / 2.0 + (point.x - view->centre_x) * view->zoom),
        (int)(view->height / 2.0 + (point.y - view->centre_y) * view->zoom * view->y_sign)};
}

uint32_t colour_over(const view_mapping *view, vf_point point)
{
    const pixel at = pixel_over(view, point);
    return screenshot()[at.y * DESKTOP_WIDTH + at.x];
}

void write_table(const char *path, const vf_point *sites, size_t count)
{
    FILE *const file = fopen("new.csv", "w");
    assert_non_null(file);
    fputs("x,y\n", file);
    for (size_t i = 0; i < count; i++) fprintf(file, "%.17g,%.17g\n", sites[i].x, sites[i].y);
    fclose(file);
    assert_int_equal(rename("new.csv", path), 0);
}

vf_context *expected_context(void)
{
    const vf_context_options setup = {.backend = VF_BACKEND_CPU, .threads = 1};
    if (!context) assert_ok(vf_context_create(&setup, &context));
    return context;
}

vf_diagram *diagram_with(const vf_point *sites, size_t count, vf_warp warp)
{
    vf_diagram_destroy(last_diagram);
    assert_ok(
        vf_diagram_create(expected_context(), &(vf_diagram_options){BOUNDS, warp}, &last_diagram));
    assert_ok(vf_diagram_set_sites(last_diagram, (vf_points){&sites->x, count, 0}));
    return last_diagram;
}

int expected_close(void **state)
{
    vf_diagram_destroy(last_diagram);
    vf_context_destroy(context);
    return desktop_close(state);
}

static bool is_well_inside(const view_mapping *view, vf_point point)
{
    const vf_rect bounds = view->bounds;
    const double margin = 2 / view->zoom;
    return point.x > bounds.min_x + margin && point.x < bounds.max_x - margin &&
           point.y > bounds.min_y + margin && point.y < bounds.max_y - margin;
}

// Finds each region's commonest colour by the Boyer-Moore majority vote, and counts the other
// pixels.
static bool colours_match(const uint32_t *regions, const uint32_t *colours, size_t count,
                          size_t most_strays)
{
    uint32_t leaders[MAX_REGIONS] = {0}, leads[MAX_REGIONS] = {0};
    for (size_t i = 0; i < count; i++) {
        const uint32_t region = regions[i] % MAX_REGIONS;
        if (leads[region] == 0) leaders[region] = colours[i];
        leads[region] += leaders[region] == colours[i] ? 1 : UINT32_MAX;
    }
    for (size_t a = 0; a < MAX_REGIONS; a++)
        for (size_t b = 0; b < a; b++)
            if (leads[a] && leads[b] && leaders[a] == leaders[b]) return false;

    size_t strays = 0;
    for (size_t i = 0; i < count; i++) strays += colours[i] != leaders[regions[i] % MAX_REGIONS];
    return count > 0 && strays <= most_strays;
}

static bool shows(const view_mapping *view, vf_diagram *diagram, const vf_region_raster *raster)
{
    const size_t capacity = (size_t)view->width * (size_t)view->height;
    vf_point *const points = new_array(capacity, sizeof *points);
    uint32_t *const regions = new_array(capacity, sizeof *regions);
    uint32_t *const colours = new_array(capacity, sizeof *colours);
    const uint32_t *const pixels = screenshot();
    size_t count = 0;
    for (pixel at = {0, 0}; at.y < view->height; at.y++) {
        for (at.x = 0; at.x < view->width; at.x++) {
            points[count] = point_under(view, at);
            colours[count] = pixels[at.y * DESKTOP_WIDTH + at.x];
            count += is_well_inside(view, points[count]);
        }
    }
    const vf_points asked = {&points->x, count, 0};
    assert_ok(diagram ? vf_diagram_locate(diagram, asked, &(vf_fields){.regions = regions})
                      : vf_regions_locate(expected_context(), raster, asked, regions));
    const bool matches =
        colours_match(regions, colours, count, diagram ? MAX_STRAYS : MAX_RASTER_STRAYS);
    free(colours);
    free(regions);
    free(points);
    return matches;
}

bool shows_raster(const view_mapping *view, const vf_region_raster *raster)
{
    return shows(view, NULL, raster);
}

bool shows_diagram(const view_mapping *view, vf_diagram *diagram)
{
    return shows(view, diagram, NULL);
}

uint64_t picture_sum(void)
{
    const uint32_t *const pixels = screenshot();
    uint64_t sum = 0;
    for (size_t i = 0; i < (size_t)DESKTOP_WIDTH * HEIGHT; i++) sum = 31 * sum + pixels[i];
    return sum;
}

size_t count_colour(const view_mapping *view, uint32_t colour)
{
    const uint32_t *const pixels = screenshot();
    size_t count = 0;
    for (int y = 0; y < view->height; y++)
        for (int x = 0; x < view->width; x++) count += pixels[y * DESKTOP_WIDTH + x] == colour;
    return count;
}
