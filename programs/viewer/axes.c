#include "viewer/axes.h"

#include "io/number.h"

#include <math.h>
#include <stdio.h>

// In points.
static const double widest_tick_gap = 170, tick_length = 4, longest_scale = 140;

// The largest of 1, 2 and 5 times a power of ten that is no more than `most`.
static double round_step(double most)
{
    const double power = pow(10, floor(log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

// The file's x along the view's bottom, or its y along its left side. A projection bends meridians,
// so a ruler is right only where it touches the view.
static double coordinate_at(const scene *shown, bool is_bottom, double along)
{
    const camera *const cam = &shown->cam;
    const box view = cam->view;
    const double x = (is_bottom ? along : view.left) - (view.left + view.right) / 2,
                 y = (is_bottom ? view.bottom : along) - (view.top + view.bottom) / 2;
    io_point at = {cam->centre_x + x / cam->zoom,
                   cam->centre_y + (cam->is_y_down ? y : -y) / cam->zoom};
    if (shown->frame) at = io_from_plane(at, shown->frame);
    return is_bottom ? at.x : at.y;
}

static void draw_tick(box area, bool is_bottom, double along, const char *text)
{
    const double width = ui_text_width(TEXT_SMALL, text);
    ui_draw_box(is_bottom ? (box){along, area.top, along + 1, area.top + tick_length}
                          : (box){area.right - tick_length, along, area.right, along + 1},
                0, COLOUR_FAINT);
    const screen_point at = is_bottom ? (screen_point){along - width / 2, area.top + 12}
                                      : (screen_point){area.right - width - 7, along};
    if (is_bottom ? at.x > area.left && at.x + width < area.right
                  : at.y > area.top + 6 && at.y < area.bottom - 6)
        ui_draw_text(at, TEXT_SMALL, COLOUR_FAINT, text);
}

void axes_draw_ruler(const scene *shown, box area, bool is_bottom)
{
    ui_begin_panel(is_bottom ? "x" : "y", area, UI_CANVAS);
    const box view = shown->cam.view;
    const int first = (int)(is_bottom ? view.left : view.top),
              last = (int)(is_bottom ? view.right : view.bottom), middle = (first + last) / 2;
    const double step =
        round_step(widest_tick_gap * fabs(coordinate_at(shown, is_bottom, middle + 1) -
                                          coordinate_at(shown, is_bottom, middle)));
    const bool is_degrees = shown->frame && shown->frame->is_projected;
    double before = floor(coordinate_at(shown, is_bottom, first) / step);
    for (int along = first; along < last && area.right > area.left && !shown->is_in_3d; along++) {
        const double now = floor(coordinate_at(shown, is_bottom, along + 1) / step);
        if (fabs(now - before) == 1) {
            char text[IO_NUMBER_SIZE];
            snprintf(text, sizeof text, "%.12g%s", fmax(now, before) * step + 0,
                     is_degrees ? "°" : "");
            draw_tick(area, is_bottom, along, text);
        }
        before = now;
    }
    ui_end_panel();
}

void axes_draw_scale(const scene *shown)
{
    if (shown->is_in_3d) return;
    const double length = round_step(longest_scale / shown->cam.zoom);
    const bool is_metres = shown->is_in_metres || (shown->frame && shown->frame->is_projected);
    char text[IO_NUMBER_SIZE];
    snprintf(text, sizeof text, "%g%s", is_metres && length >= 1000 ? length / 1000 : length,
             !is_metres       ? ""
             : length >= 1000 ? " km"
                              : " m");

    const box row = ui_reserve(14);
    const double right = row.left + length * shown->cam.zoom, middle = row.top + 7;
    ui_draw_box((box){row.left, middle - 1, right, middle + 1}, 0, COLOUR_TEXT);
    ui_draw_box((box){row.left, middle - 4, row.left + 1, middle + 4}, 0, COLOUR_TEXT);
    ui_draw_box((box){right - 1, middle - 4, right, middle + 4}, 0, COLOUR_TEXT);
    ui_draw_text((screen_point){right + 8, middle}, TEXT_BODY, COLOUR_TEXT, text);
}
