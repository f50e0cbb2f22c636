#include "bake/geotiff.h"

#include "io/array.h"

#include <errno.h>
#include <string.h>
#include <tiffio.h>

enum {
    BLOCK = 256,
    BLOCK_PIXELS = BLOCK * BLOCK,
    MAX_CLASSIC_PIXELS = 1 << 29, ///< More might pass 4 GB, which takes a BigTIFF.
};

// From OGC GeoTIFF 1.1. For these four tags, libgeotiff would load PROJ into every command.
enum {
    PIXEL_SCALE_TAG = 33550,
    TIEPOINT_TAG = 33922,
    KEY_DIRECTORY_TAG = 34735,
    ASCII_PARAMS_TAG = 34737,
    RASTER_TYPE_KEY = 1025,
    CITATION_KEY = 1026,
    LINEAR_UNITS_KEY = 3076,
    PIXEL_IS_AREA = 1,
    METRE = 9001,
};

// GDAL reads a citation and a unit with no projection as a local system.
static bool place(TIFF *tiff, const bake_settings *settings)
{
    static const TIFFFieldInfo tags[] = {
        {PIXEL_SCALE_TAG, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, true, true, (char *)"ModelPixelScale"},
        {TIEPOINT_TAG, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, true, true, (char *)"ModelTiepoint"},
        {KEY_DIRECTORY_TAG, -1, -1, TIFF_SHORT, FIELD_CUSTOM, true, true,
         (char *)"GeoKeyDirectory"},
        {ASCII_PARAMS_TAG, -1, -1, TIFF_ASCII, FIELD_CUSTOM, true, false, (char *)"GeoAsciiParams"},
    };
    static const uint16_t keys[][4] = {
        {1, 1, 0, 3}, // The versions, and how many keys follow.
        {RASTER_TYPE_KEY, 0, 1, PIXEL_IS_AREA},
        {CITATION_KEY, ASCII_PARAMS_TAG, sizeof BAKE_CRS_NAME, 0},
        {LINEAR_UNITS_KEY, 0, 1, METRE},
    };
    // A vertex on the world's edge is the centre of a pixel that reaches past it.
    const io_point spacing = bake_spacing_of(settings);
    const double overhang = settings->preset == BAKE_PLAIN ? 0 : 0.5;
    const double scale[3] = {spacing.x, spacing.y, 0};
    const double tiepoint[6] = {
        [3] = 0 - overhang * spacing.x, [4] = settings->world.extent.y + overhang * spacing.y};
    return TIFFMergeFieldInfo(tiff, tags, sizeof tags / sizeof *tags) == 0 &&
           TIFFSetField(tiff, PIXEL_SCALE_TAG, 3, scale) &&
           TIFFSetField(tiff, TIEPOINT_TAG, 6, tiepoint) &&
           TIFFSetField(tiff, KEY_DIRECTORY_TAG, (int)(sizeof keys / sizeof **keys), keys) &&
           TIFFSetField(tiff, ASCII_PARAMS_TAG, BAKE_CRS_NAME "|");
}

static bool describe(TIFF *tiff, const bake_settings *settings)
{
    const uint32_t fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, settings->width},
        {TIFFTAG_IMAGELENGTH, settings->height},
        {TIFFTAG_TILEWIDTH, BLOCK},
        {TIFFTAG_TILELENGTH, BLOCK},
        {TIFFTAG_BITSPERSAMPLE, 32},
        {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
        {TIFFTAG_SAMPLESPERPIXEL, 1},
        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
        {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
        {TIFFTAG_ZIPQUALITY, 1},
        {TIFFTAG_PREDICTOR, PREDICTOR_FLOATINGPOINT},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (!TIFFSetField(tiff, fields[i][0], fields[i][1])) return false;
    return place(tiff, settings);
}

// A block is top row first, and at the picture's edge it is padded with zeros.
static vf_status fill_block(const bake_world *world, uint32_t left, uint32_t top, float *heights,
                            float *block)
{
    const bake_settings *settings = world->tiling->settings;
    const uint32_t width = settings->width - left < BLOCK ? settings->width - left : BLOCK;
    const uint32_t height = settings->height - top < BLOCK ? settings->height - top : BLOCK;
    const vf_tile tile = {.grid = {.width = settings->width, .height = settings->height},
                          .window = {left, settings->height - top - height, width, height},
                          .is_at_vertices = settings->preset != BAKE_PLAIN};
    const vf_status status =
        vf_terrain_tile(world->terrain, &tile, &(vf_terrain_layers){.heights = heights});
    memset(block, 0, BLOCK_PIXELS * sizeof *block);
    for (size_t y = 0; y < height; y++)
        memcpy(block + y * BLOCK, heights + (height - 1 - y) * width, width * sizeof *block);
    return status;
}

static bool write_blocks(TIFF *tiff, const bake_world *world, io_error *cause)
{
    const bake_settings *settings = world->tiling->settings;
    float *block = io_new_array(cause, 2, BLOCK_PIXELS * sizeof *block);
    bool ok = block;
    for (uint32_t top = 0; top < settings->height && ok; top += BLOCK)
        for (uint32_t left = 0; left < settings->width && ok; left += BLOCK) {
            const vf_status status = fill_block(world, left, top, block + BLOCK_PIXELS, block);
            ok = status == VF_OK ? TIFFWriteTile(tiff, block, left, top, 0, 0) >= 0
                                 : IO_FAIL(cause, "%s", vf_status_text(status));
        }
    free(block);
    return ok;
}

// libtiff's own message does not say why a write failed.
static int keep_first_cause(TIFF *tiff, void *user, const char *module, const char *format,
                            va_list arguments)
{
    (void)tiff, (void)module, (void)arguments;
    io_error *cause = user;
    if (!cause->message[0]) io_set_error(cause, "%s", errno ? strerror(errno) : format);
    return true;
}

bool bake_write_geotiff(io_output *output, const bake_world *world, io_error *error)
{
    const bake_settings *settings = world->tiling->settings;
    const bool is_big = (uint64_t)settings->width * settings->height > MAX_CLASSIC_PIXELS;
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return IO_FAIL(error, "not enough memory to write %s", output->name);
    io_error cause = {""};
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_first_cause, &cause);
    errno = 0;
    TIFF *tiff =
        TIFFFdOpenExt(io_native_handle(output->file), output->name, is_big ? "wl8" : "wl", options);
    TIFFOpenOptionsFree(options);

    const bool ok =
        tiff && describe(tiff, settings) && write_blocks(tiff, world, &cause) && TIFFFlush(tiff);
    if (tiff) TIFFCleanup(tiff); // This leaves the file open.
    return ok || IO_FAIL(error, "cannot write %s: %s", output->name, cause.message);
}
