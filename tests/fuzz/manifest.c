// A bake's world.json.
#include "fuzz/fuzz.h"

#include "io/bake/manifest.h"

// A bake is resumed by writing its settings, reading them, and finding them the same.
static uint64_t write_and_read_again(const io_recipe *recipe)
{
    char *text = NULL;
    size_t size = 0;
    io_error error;
    io_output output = {.name = "memory", .file = open_memstream(&text, &size)};
    require(io_write_settings(&output, recipe, &error) && fclose(output.file) == 0);

    const char *const path = fuzz_file((const uint8_t *)text, size);
    io_recipe again;
    require(io_read_manifest(path, &again, &error) && io_match_settings(path, &again, &error));
    io_free_recipe(&again);
    const uint64_t hash = hash_bytes(HASH_START, text, size);
    free(text);
    return hash;
}

static uint64_t read_manifest(const char *path)
{
    io_recipe recipe;
    io_error error = {""};
    const uint64_t hash = io_read_manifest(path, &recipe, &error) ? write_and_read_again(&recipe)
                                                                  : fuzz_refusal(path, &error);
    io_free_recipe(&recipe);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_read(read_manifest, bytes, size);
    return 0;
}
