#include "bake/mask.h"

#include "bake/settings.h"

#include <stdlib.h>

enum {
    HALF = 0x8000,
    FAINT =
        0x2000, ///< From here to HALF, a grey or an opacity can be seen, but is not read as paint.
    MIN_CHROMA = 0x1800, ///< Less is a grey with a tint, or the noise of a lossy format.
    /// A kind of paint on less than 1 in this many painted pixels is only a fringe.
    MIN_SHARE = 20,
};

typedef enum paint {
    CLEAR,
    BLACK,
    WHITE,
    BLUE,
    COLOUR, ///< Any other.
    PAINT_COUNT
} paint;

static const char *const paint_names[] = {"transparent", "dark grey or black",
                                          "light grey or white", "blue",
                                          "in colours other than blue"};

// The kinds of paint in a picture.
typedef struct histogram {
    size_t counts[PAINT_COUNT];
    bool has[PAINT_COUNT]; ///< As the background, or as more than a fringe.
    paint background;      ///< The most common along the picture's edge.
} histogram;

static int max_channel(io_pixel pixel)
{
    const int warm = pixel.red > pixel.green ? pixel.red : pixel.green;
    return warm > pixel.blue ? warm : pixel.blue;
}

bool bake_is_coloured(io_pixel pixel)
{
    const int chroma = (abs(pixel.red - pixel.green) + abs(pixel.green - pixel.blue) +
                        abs(pixel.blue - pixel.red)) /
                       2;
    return pixel.alpha >= HALF && chroma >= MIN_CHROMA;
}

static paint paint_of(io_pixel pixel)
{
    if (pixel.alpha < HALF) return CLEAR;
    // Hues from turquoise, at 160 degrees, to violet.
    if (bake_is_coloured(pixel))
        return pixel.blue > pixel.red &&
                       3 * (pixel.blue - pixel.red) >= 2 * (pixel.green - pixel.red)
                   ? BLUE
                   : COLOUR;
    pixel.alpha = UINT16_MAX;
    return io_luma(pixel, true) < HALF ? BLACK : WHITE;
}

static bool read_png(const char *path, io_pixel_conversion conversion, io_grid *grid,
                     io_error *error)
{
    io_input input;
    const bool ok = io_input_open(&input, path, error) &&
                    (io_is_png(&input) ||
                     IO_FAIL(error, "%s is not a PNG; save the picture as one", input.name)) &&
                    io_read_pixels(&input, conversion, grid, error);
    io_input_close(&input);
    return ok;
}

// Each element starts with its paint, as a byte.
static histogram histogram_of(io_grid grid, size_t element_size)
{
    const uint8_t *paints = grid.values;
    histogram found = {.background = CLEAR};
    size_t on_edge[PAINT_COUNT] = {0};
    for (size_t y = 0; y < grid.height; y++)
        for (size_t x = 0; x < grid.width; x++, paints += element_size) {
            found.counts[*paints]++;
            on_edge[*paints] += x == 0 || y == 0 || x + 1 == grid.width || y + 1 == grid.height;
        }
    for (paint kind = 0; kind < PAINT_COUNT; kind++)
        if (on_edge[kind] > on_edge[found.background]) found.background = kind;

    const size_t painted = (size_t)grid.width * grid.height - found.counts[found.background];
    for (paint kind = 0; kind < PAINT_COUNT; kind++)
        found.has[kind] = kind == found.background || found.counts[kind] * MIN_SHARE > painted;
    return found;
}

// Land

typedef struct land_reader {
    bake_land_rule rule;
    uint16_t darkest, lightest;
    size_t faint_counts[PAINT_COUNT];
} land_reader;

// Keeps the pixel's paint, or else whether the rule makes it land.
static void keep_paint(io_pixel pixel, void *element, void *user)
{
    land_reader *reader = user;
    const uint16_t luma = io_luma(pixel, true);
    if (luma < reader->darkest) reader->darkest = luma;
    if (luma > reader->lightest) reader->lightest = luma;
    uint8_t *kept = element;
    switch (reader->rule) {
    case BAKE_LAND_LIGHT: *kept = luma >= HALF; break;
    case BAKE_LAND_DARK: *kept = luma < HALF; break;
    case BAKE_LAND_OPAQUE: *kept = pixel.alpha >= HALF; break;
    default:
        *kept = (uint8_t)paint_of(pixel);
        if (*kept == CLEAR || *kept == BLACK)
            reader->faint_counts[*kept] +=
                (*kept == CLEAR ? pixel.alpha : io_luma(pixel, false)) >= FAINT;
    }
}

// Blue and transparent are sea, and other colours are land. Black and white depend on the rest.
static bool is_land(const histogram *found, paint kind)
{
    if (kind != BLACK && kind != WHITE) return kind == COLOUR;
    const bool *has = found->has;
    const bool is_paper = kind == found->background, has_other_sea = has[BLUE] || has[CLEAR];
    if (!has[COLOUR]) return kind == WHITE || (!is_paper && has_other_sea);

    // Beside colours it is ink or snow, unless it is the paper or the only thing that can be sea.
    const bool is_only_sea = found->background == COLOUR && !has_other_sea && has[kind];
    return !is_paper && !is_only_sea;
}

static bool decide_land(const char *name, const histogram *found, bool is_uniform,
                        bool lands[PAINT_COUNT], io_error *warning, io_error *error)
{
    const bool *has = found->has;
    if (has[CLEAR] && !has[COLOUR] && (has[BLACK] || (has[BLUE] && !has[WHITE])))
        return IO_FAIL(error,
                       "%s is partly transparent and partly %s, and either could be the land; give "
                       "--land opaque if it is what is painted, or --land light if it is what is "
                       "white or transparent",
                       name, has[BLACK] ? "black" : "blue");

    size_t areas[2] = {0, 0};
    for (paint kind = 0; kind < PAINT_COUNT; kind++) {
        lands[kind] = is_land(found, kind);
        areas[lands[kind]] += found->counts[kind];
    }
    if (areas[true] == 0 || (areas[false] == 0 && !is_uniform))
        return IO_FAIL(error,
                       "%s is %s, so all of it would be %s; paint the land white or green and the "
                       "sea black or blue, or give --land " BAKE_LAND_RULES,
                       name, paint_names[found->background], areas[true] ? "land" : "sea");
    if (lands[found->background] && areas[false] > 0)
        io_set_error(warning,
                     "%s is %s along its edge, which is read as land; if that is the sea, give "
                     "--land %s",
                     name, paint_names[found->background],
                     found->background == WHITE ? "dark" : "light or --land dark");
    return true;
}

// Faint paint that is more than a soft rim round the land was probably meant as land.
static void warn_of_faint_paint(const char *name, const histogram *found,
                                const size_t *faint_counts, const bool *lands, io_error *warning)
{
    size_t land = 0;
    for (paint kind = 0; kind < PAINT_COUNT; kind++) land += lands[kind] ? found->counts[kind] : 0;
    const paint sea = found->background;
    const size_t faint = faint_counts[sea], plain = found->counts[sea] - faint;
    if (!lands[sea] && faint > land / 2 && plain > faint / MIN_SHARE)
        io_set_error(warning,
                     "%s has much paint that is under half %s, which is read as sea; if that is "
                     "land, paint it at full strength",
                     name, sea == CLEAR ? "opaque" : "brightness");
}

bool bake_read_mask(const char *path, bake_land_rule rule, vf_land_mask *mask, io_error *warning,
                    io_error *error)
{
    *warning = (io_error){""};
    land_reader reader = {rule, .darkest = UINT16_MAX};
    io_grid grid;
    if (!read_png(path, (io_pixel_conversion){1, keep_paint, &reader}, &grid, error)) return false;
    uint8_t *pixels = grid.values;
    free((void *)mask->land);
    *mask = (vf_land_mask){pixels, {.width = grid.width, .height = grid.height}};
    bake_flip_rows(pixels, mask->grid, 1);
    if (rule != BAKE_LAND_BY_COLOURS) return true;

    const histogram found = histogram_of(grid, 1);
    bool lands[PAINT_COUNT];
    if (!decide_land(io_input_name(path), &found, reader.darkest == reader.lightest, lands, warning,
                     error))
        return false;
    warn_of_faint_paint(io_input_name(path), &found, reader.faint_counts, lands, warning);
    for (size_t i = 0; i < (size_t)grid.width * grid.height; i++) pixels[i] = lands[pixels[i]];
    return true;
}

// Mountains

typedef struct stroke {
    uint8_t paint, brightness, opacity;
} stroke;

// Any colour at full strength is as high as white.
static void keep_stroke(io_pixel pixel, void *element, void *user)
{
    (void)user;
    const uint32_t brightness = (uint32_t)max_channel(pixel) * pixel.alpha / UINT16_MAX;
    *(stroke *)element =
        (stroke){(uint8_t)paint_of(pixel), (uint8_t)(brightness >> 8), (uint8_t)(pixel.alpha >> 8)};
}

static bool check_mountains(const char *name, const histogram *found, io_error *warning,
                            io_error *error)
{
    const bool *has = found->has;
    if (!has[CLEAR] && found->background != BLACK && (has[BLUE] || has[COLOUR]))
        return IO_FAIL(error,
                       "%s has colours on a ground that is %s, so it does not say which are "
                       "mountains; paint them on black or on a transparent layer",
                       name, paint_names[found->background]);
    if (found->background == WHITE && has[BLACK])
        io_set_error(warning,
                     "%s is white along its edge, which is read as mountains; if those are the "
                     "plains, invert the picture",
                     name);
    return true;
}

bool bake_read_mountain_mask(const char *path, vf_mountain_mask *mask, io_error *warning,
                             io_error *error)
{
    *warning = (io_error){""};
    io_grid grid;
    if (!read_png(path, (io_pixel_conversion){sizeof(stroke), keep_stroke, NULL}, &grid, error))
        return false;
    const histogram found = histogram_of(grid, sizeof(stroke));

    // On a transparent layer, paint of any colour marks mountains, unless white shows a scale.
    const bool is_by_opacity = found.has[CLEAR] && !found.has[WHITE];
    const stroke *strokes = grid.values;
    uint8_t *uplift = grid.values;
    for (size_t i = 0; i < (size_t)grid.width * grid.height; i++)
        uplift[i] = is_by_opacity ? strokes[i].opacity : strokes[i].brightness;

    free((void *)mask->uplift);
    *mask = (vf_mountain_mask){uplift, {.width = grid.width, .height = grid.height}};
    bake_flip_rows(uplift, mask->grid, 1);
    return check_mountains(io_input_name(path), &found, warning, error);
}
