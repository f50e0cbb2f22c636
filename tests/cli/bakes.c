#include "cli/bakes.h"

#include "bake/manifest.h"

#include <spng.h>
#include <string.h>

json_t *load_world(const char *folder)
{
    char path[256];
    snprintf(path, sizeof path, "%s/world.json", folder);
    json_t *world = json_load_file(path, 0, NULL);
    assert_non_null(world);
    return world;
}

double number_in(const json_t *object, const char *key)
{
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

size_t whole_in(const json_t *object, const char *key)
{
    return (size_t)json_integer_value(json_object_get(object, key));
}

uint8_t *read_samples(const char *path, size_t width, size_t height, size_t *sample_size)
{
    size_t size = 4 * width * height;
    uint8_t *bytes = strstr(path, ".npy")
                         ? read_array(path, "<i4", (unsigned)height, (unsigned)width)
                         : (void *)scratch_read(path, &size);
    if (strstr(path, ".png")) {
        spng_ctx *decoder = spng_ctx_new(0);
        assert_int_equal(spng_set_png_buffer(decoder, bytes, size), 0);
        assert_int_equal(spng_decoded_image_size(decoder, SPNG_FMT_PNG, &size), 0);
        uint8_t *pixels = new_array(size, 1);
        assert_int_equal(spng_decode_image(decoder, pixels, size, SPNG_FMT_PNG, 0), 0);
        spng_ctx_free(decoder);
        free(bytes);
        bytes = pixels;
    }
    *sample_size = size / (width * height);
    assert_int_equal(*sample_size * width * height, size);
    return bytes;
}

layer assemble(const char *folder, const char *name)
{
    char path[256];
    json_t *world = load_world(folder);
    layer made = {whole_in(world, "width"), whole_in(world, "height"), NULL};
    made.values = new_array(made.width * made.height, sizeof *made.values);

    const json_t *tiles = json_object_get(world, "tiles");
    for (size_t t = 0; t < json_array_size(tiles); t++) {
        const json_t *tile = json_array_get(tiles, t);
        const size_t width = whole_in(tile, "width"), height = whole_in(tile, "height");
        snprintf(path, sizeof path, "%s/%s", folder,
                 json_string_value(json_object_get(json_object_get(tile, "files"), name)));
        size_t size;
        uint8_t *samples = read_samples(path, width, height, &size);
        for (size_t i = 0; i < width * height; i++) {
            const size_t row = strstr(path, ".raw") ? height - 1 - i / width : i / width;
            memcpy(&made.values[(whole_in(tile, "y") + row) * made.width + whole_in(tile, "x") +
                                i % width],
                   samples + i * size, size);
        }
        free(samples);
    }
    json_decref(world);
    return made;
}

replanned replan(const char *folder)
{
    char path[256];
    snprintf(path, sizeof path, "%s/world.json", folder);
    replanned made;
    assert_true(bake_read_manifest(path, &made.settings, &(io_error){""}));
    assert_ok(vf_context_create(&(vf_context_options){.backend = VF_BACKEND_CPU}, &made.context));
    assert_ok(vf_terrain_create(made.context, &made.settings.world, &made.terrain));
    return made;
}

void free_replanned(replanned *world)
{
    vf_terrain_destroy(world->terrain);
    vf_context_destroy(world->context);
    bake_free_settings(&world->settings);
}
