// What the window should show, computed independently of the viewer, and checks of what it shows.
#ifndef TESTS_VIEWER_EXPECTED_H
#define TESTS_VIEWER_EXPECTED_H

#include "viewer/desktop.h"

/// The window and the world of most tests. A unit is 2.88 pixels.
enum {
    WIDTH = 400,
    HEIGHT = 300,
    SITE_COUNT = 7
};

#define BOUNDS ((vf_rect){0, 0, 130, 100})
#define BOUNDS_OPTION "--bounds 0,0,130,100"

extern const vf_point towers[SITE_COUNT];

/// The mapping from the world to the window.
typedef struct view_mapping {
    int width, height;
    vf_rect bounds;
    double centre_x, centre_y, zoom;
    double y_sign; ///< Of the world's y, down the window.
} view_mapping;

typedef struct pixel {
    int x, y;
} pixel;

/// As the viewer shows a whole world, with y up.
view_mapping view_of(vf_rect bounds, int width, int height);

vf_point point_under(const view_mapping *view, pixel at);
pixel pixel_over(const view_mapping *view, vf_point point);
uint32_t colour_over(const view_mapping *view, vf_point point);

/// Writes sites as a table, and puts it in place whole.
void write_table(const char *path, const vf_point *sites, size_t count);

/// A diagram of BOUNDS. It lasts until the next call, or until expected_close.
vf_diagram *diagram_with(const vf_point *sites, size_t count, vf_warp warp);
vf_context *expected_context(void);

/// A group's tear-down, in place of desktop_close.
int expected_close(void **state);

/// Whether each region of a raster has one colour in the window, and no other region has it.
bool shows_raster(const view_mapping *view, const vf_region_raster *raster);

/// The same for the lookups of the pixels inside the bounds.
bool shows_diagram(const view_mapping *view, vf_diagram *diagram);

/// Changes when the picture does.
uint64_t picture_sum(void);

/// How many of the window's pixels have a colour.
size_t count_colour(const view_mapping *view, uint32_t colour);

// Of wrong answers, routes, drops and winners.
#define RED 0xff4060u
#define GOLD 0xffc857u
#define SKY 0x5ac8fau
#define GREEN 0x6ee7a0u

#endif
