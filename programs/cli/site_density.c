#include "cli/site_density.h"

#include "io/array.h"
#include "io/picture.h"

enum {
    MIN_PIXELS = 1 << 18,
    MAX_PIXELS = 1 << 24,
    MAX_HALVINGS = 8,
};

static bool read_picture(io_input *input, io_grid *density, io_error *error)
{
    io_picture picture;
    if (!io_read_picture(input, false, &picture, error)) return false;
    const size_t width = picture.width, height = picture.height;
    float *const values = io_new_array(error, width * height, sizeof *values);
    for (size_t row = 0; values && row < height; row++)
        for (size_t column = 0; column < width; column++)
            values[row * width + column] = picture.brightness[(height - 1 - row) * width + column];
    free(picture.brightness);
    *density = (io_grid){values, picture.width, picture.height};
    return values;
}

static bool check_values(const char *name, io_grid density, io_error *error)
{
    const float *const values = density.values;
    bool has_some = false;
    for (size_t i = 0; i < (size_t)density.width * density.height; i++) {
        has_some |= values[i] > 0;
        if (!(values[i] >= 0 && isfinite(values[i])))
            return IO_FAIL(error,
                           "%s, row %zu, column %zu: a density of %g is negative or not finite",
                           name, i / density.width, i % density.width, values[i]);
    }
    return has_some || IO_FAIL(error, "%s is 0, black or transparent everywhere", name);
}

bool cli_read_density(const char *path, io_grid *density, io_error *error)
{
    io_input input;
    bool ok = io_input_open(&input, path, error);
    if (ok && io_is_npy(&input))
        ok = io_read_grid(&input, IO_GRID_COSTS, density, error);
    else if (ok)
        ok = io_is_png(&input) ? read_picture(&input, density, error)
                               : IO_FAIL(error, "%s is not a PNG or a .npy array", input.name);
    io_input_close(&input);
    return ok && check_values(input.name, *density, error);
}

static vf_point centre_of(vf_rect bounds, io_grid grid, double column, double row)
{
    return (vf_point){
        (float)(bounds.min_x + (column + 0.5) * ((double)bounds.max_x - bounds.min_x) / grid.width),
        (float)(bounds.min_y + (row + 0.5) * ((double)bounds.max_y - bounds.min_y) / grid.height)};
}

static uint32_t pixel_along(double at, double low, double high, uint32_t count)
{
    return (uint32_t)fmin(fmax((at - low) / (high - low) * count, 0), count - 1);
}

// In degrees, a density lies over the bounds in degrees, and counts sites to the square metre.
static float density_at(io_grid given, const io_frame *frame, vf_point point, io_point at)
{
    const io_box box = io_file_bounds(frame);
    double scale = 1;
    if (frame->is_projected) {
        scale = io_projection_scale((io_point){point.x, point.y});
        const double middle = io_midpoint(box.min, box.max).x;
        at.x = middle + remainder(at.x - middle, 360);
    }
    if (!given.values) return (float)(1 / (scale * scale));
    const size_t column = pixel_along(at.x, box.min.x, box.max.x, given.width);
    const size_t row = pixel_along(at.y, box.min.y, box.max.y, given.height);
    return (float)(((const float *)given.values)[row * given.width + column] / (scale * scale));
}

static bool rasterize(clip_shape *shape, const io_frame *frame, io_grid given, double pixels,
                      io_grid *clipped, size_t *inside, io_error *error)
{
    const vf_rect bounds = frame->bounds;
    const double aspect =
        ((double)bounds.max_x - bounds.min_x) / ((double)bounds.max_y - bounds.min_y);
    clipped->width = (uint32_t)fmin(ceil(sqrt(pixels * aspect)), pixels);
    clipped->height = (uint32_t)ceil(pixels / clipped->width);
    free(clipped->values);
    float *value = clipped->values =
        io_new_array(error, (size_t)clipped->width * clipped->height, sizeof(float));
    if (!value) return false;

    *inside = 0;
    for (uint32_t row = 0; row < clipped->height; row++) {
        for (uint32_t column = 0; column < clipped->width; column++, value++) {
            const vf_point centre = centre_of(bounds, *clipped, column, row);
            const io_point in_file = io_from_plane((io_point){centre.x, centre.y}, frame);
            if (clip_covers(shape, in_file)) *value = density_at(given, frame, centre, in_file);
            *inside += *value > 0;
        }
    }
    return true;
}

// A coarse raster shows how much of the bounds the shape takes, and so how fine one must be.
bool cli_clip_density(clip_shape *shape, const io_frame *frame, size_t pixels_inside,
                      io_grid *density, io_error *error)
{
    io_grid clipped = {.values = NULL};
    size_t inside = 0;
    bool ok = rasterize(shape, frame, *density, MIN_PIXELS, &clipped, &inside, error);
    const double wanted = fmax((double)pixels_inside, MIN_PIXELS / 16.0);
    const double pixels = fmax(MIN_PIXELS * wanted / fmax((double)inside, 1),
                               (double)density->width * density->height);
    if (ok && pixels > MIN_PIXELS)
        ok = rasterize(shape, frame, *density, fmin(ceil(pixels), MAX_PIXELS), &clipped, &inside,
                       error);
    free(density->values);
    *density = clipped;
    return ok && clip_check(shape, error) &&
           (inside > 0 ||
            IO_FAIL(error, "the shape leaves no room for sites: it is outside the bounds, "
                           "far too small for them, or where the density is 0"));
}

static bool is_inside(clip_shape *shape, const io_frame *frame, vf_point point)
{
    return clip_covers(shape, io_file_point(point, frame));
}

// The nearest centre that is inside, of the pixels at and around a site.
static bool find_anchor(clip_shape *shape, const io_frame *frame, io_grid grid, vf_point site,
                        vf_point *anchor)
{
    const vf_rect bounds = frame->bounds;
    const uint32_t column = pixel_along(site.x, bounds.min_x, bounds.max_x, grid.width);
    const uint32_t row = pixel_along(site.y, bounds.min_y, bounds.max_y, grid.height);
    double least = INFINITY;
    for (uint32_t j = row - (row > 0); j <= row + 1 && j < grid.height; j++) {
        for (uint32_t i = column - (column > 0); i <= column + 1 && i < grid.width; i++) {
            const vf_point centre = centre_of(bounds, grid, i, j);
            const double distance = hypot((double)centre.x - site.x, (double)centre.y - site.y);
            if (distance >= least || !is_inside(shape, frame, centre)) continue;
            least = distance;
            *anchor = centre;
        }
    }
    return least < INFINITY;
}

bool cli_move_inside(clip_shape *shape, const io_frame *frame, io_grid density, app_points sites,
                     io_error *error)
{
    for (vf_point *site = sites.at; site < sites.at + sites.count; site++) {
        if (is_inside(shape, frame, *site)) continue;
        vf_point anchor = *site;
        if (!find_anchor(shape, frame, density, *site, &anchor))
            return IO_FAIL(error, "the shape is too thin for 32-bit floats in these bounds");
        for (int halvings = 1; !is_inside(shape, frame, *site); halvings++)
            *site = halvings == MAX_HALVINGS
                        ? anchor
                        : (vf_point){(site->x + anchor.x) / 2, (site->y + anchor.y) / 2};
    }
    return clip_check(shape, error);
}
