// Checks rasters, places their pixels, and hands them to a back end.
#include "diagram/diagram.h"
#include "operation/grids.h"

vf_raster_options vf_raster_options_default(void)
{
    return (vf_raster_options){
        .method = VF_METHOD_EXACT, .flood_passes = VF_ALL_PASSES, .allows_zeros = true};
}

static vf_raster_options with_defaults(const vf_diagram *diagram, vf_raster_options raster)
{
    if (vf_is_zero_rect(raster.area)) raster.area = diagram->bounds;
    const vf_window window = raster.window;
    if (window.x == 0 && window.y == 0 && window.width == 0 && window.height == 0)
        raster.window = (vf_window){0, 0, raster.width, raster.height};
    if (raster.row_stride == 0) raster.row_stride = raster.window.width;
    return raster;
}

static vf_status check_size(const vf_host *host, const vf_raster_options *raster)
{
    const uint32_t width = raster->width, height = raster->height;
    if (width == 0 || height == 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "a raster of %u by %u has no pixels", width,
                       height);
    if (width > VF_MAX_RASTER_SIDE || height > VF_MAX_RASTER_SIDE)
        return VF_FAIL(host, VF_ERROR_LIMIT, "a raster of %u by %u is past the limit of %u a side",
                       width, height, VF_MAX_RASTER_SIDE);

    const vf_window window = raster->window;
    if (window.width == 0 || window.height == 0 || (uint64_t)window.x + window.width > width ||
        (uint64_t)window.y + window.height > height)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "a window of %u by %u at (%u, %u) is not a part of a raster of %u by %u",
                       window.width, window.height, window.x, window.y, width, height);
    if ((uint64_t)window.width * window.height > VF_MAX_PIXELS)
        return VF_FAIL(host, VF_ERROR_LIMIT,
                       "%u by %u pixels are past the limit of 2^32 a call; fill them in windows",
                       window.width, window.height);
    if (raster->row_stride < window.width ||
        raster->row_stride > SIZE_MAX / sizeof(float) / window.height)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "a row stride of %zu does not fit a window of %u by %u", raster->row_stride,
                       window.width, window.height);
    return VF_OK;
}

static vf_status check_method(const vf_diagram *diagram, const vf_raster_options *raster)
{
    const vf_host *host = &diagram->context->host;
    if (raster->method == VF_METHOD_EXACT) return VF_OK;
    if (raster->method != VF_METHOD_JUMP_FLOOD)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "%d is not a vf_raster_method",
                       (int)raster->method);
    VF_TRY(vf_check_unweighted(diagram, "a jump flood"));
    if (raster->window.width != raster->width || raster->window.height != raster->height)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "a jump flood fills whole rasters, not windows");
    return vf_check_zero(host, "flood_passes", raster->flood_passes, raster->allows_zeros,
                         "vf_raster_options_default");
}

// A window's pixels along one axis of the raster.
typedef struct axis {
    double min, max;
    uint32_t pixels, first, count;
} axis;

// Writes the centres of an axis's pixels, with their padding, and returns the first.
static const float *place_centres(axis along, float *memory)
{
    float *centres = memory + VF_CANVAS_PADDING;
    for (ptrdiff_t i = -VF_CANVAS_PADDING; i < (ptrdiff_t)along.count + VF_CANVAS_PADDING; i++) {
        const double place = along.first + (double)i + 0.5;
        const double centre = along.min + place * (along.max - along.min) / along.pixels;
        centres[i] = vf_canonical((float)centre);
    }
    return centres;
}

static size_t padded(uint32_t count)
{
    return (size_t)count + 2 * VF_CANVAS_PADDING;
}

static vf_canvas canvas_for(const vf_raster_options *raster, float *memory)
{
    const vf_rect area = vf_canonical_rect(raster->area);
    const vf_window window = raster->window;
    const axis x = {area.min_x, area.max_x, raster->width, window.x, window.width};
    const axis y = {area.min_y, area.max_y, raster->height, window.y, window.height};
    return (vf_canvas){.width = window.width,
                       .height = window.height,
                       .xs = place_centres(x, memory),
                       .ys = place_centres(y, memory + padded(window.width)),
                       .row_stride = raster->row_stride,
                       .method = raster->method,
                       .flood_transform =
                           vf_pixel_transform_for(raster->area, raster->width, raster->height),
                       .flood_passes = raster->flood_passes};
}

vf_status vf_canvas_open(const vf_diagram *diagram, const vf_raster_options *options,
                         vf_canvas *canvas, vf_scratch **centres)
{
    vf_host *host = &diagram->context->host;
    if (!options) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the raster's options are NULL");

    const vf_raster_options raster = with_defaults(diagram, *options);
    VF_TRY(check_size(host, &raster));
    VF_TRY(check_method(diagram, &raster));
    VF_TRY(vf_check_rect(host, "the raster's area", raster.area));

    VF_TRY(vf_scratch_borrow(host, padded(raster.window.width) + padded(raster.window.height),
                             sizeof(float), centres));
    *canvas = canvas_for(&raster, (*centres)->data);
    return VF_OK;
}

static vf_status check_raster(const vf_diagram *diagram, const vf_raster_options *options,
                              const vf_fields *out, vf_operation *operation, vf_scratch **centres)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    if (!out)
        return VF_FAIL(&diagram->context->host, VF_ERROR_ARGUMENT, "the raster's fields are NULL");

    *operation = (vf_operation){.kind = VF_RASTERIZE, .snapshot = diagram->snapshot};
    VF_TRY(vf_canvas_open(diagram, options, &operation->canvas, centres));
    operation->canvas.out = *out;
    return VF_OK;
}

static vf_status run_raster(vf_context *context, const vf_operation *operation, vf_scratch *centres)
{
    const vf_status status = vf_dispatch(context, operation);
    vf_scratch_return(&context->host, centres);
    return status;
}

vf_status vf_diagram_rasterize(vf_diagram *diagram, const vf_raster_options *options,
                               const vf_fields *out)
{
    vf_operation operation;
    vf_scratch *centres;
    VF_TRY(check_raster(diagram, options, out, &operation, &centres));
    return run_raster(diagram->context, &operation, centres);
}

vf_status vf_diagram_submit_rasterize(vf_diagram *diagram, const vf_raster_options *options,
                                      const vf_fields *out, vf_request **request)
{
    if (request) *request = NULL;
    vf_operation operation;
    vf_scratch *centres;
    VF_TRY(check_raster(diagram, options, out, &operation, &centres));
    return vf_dispatch_later(diagram->context, &operation, centres, NULL, request);
}

vf_status vf_diagram_rasterize_teams(vf_diagram *diagram, const vf_raster_options *options,
                                     float reach, uint8_t *owners)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    const vf_host *host = &diagram->context->host;
    if (!owners) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the array of owners is NULL");
    VF_TRY(vf_check_reach(host, reach, &reach));

    vf_operation operation;
    vf_scratch *centres;
    VF_TRY(check_raster(diagram, options, &(vf_fields){0}, &operation, &centres));
    operation.canvas.owners = owners;
    operation.canvas.reach = reach;
    return run_raster(diagram->context, &operation, centres);
}
