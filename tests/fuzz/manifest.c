// A bake's world.json.
#include "fuzz/fuzz.h"

#include "bake/manifest.h"

// A bake is resumed by writing its settings, reading them, and finding them the same.
static uint64_t write_and_read_again(const bake_settings *settings)
{
    char *text = NULL;
    size_t size = 0;
    io_error error;
    io_output output = {.name = "memory", .file = open_memstream(&text, &size)};
    require(bake_write_settings(&output, settings, &error) && fclose(output.file) == 0);

    const char *const path = fuzz_file((const uint8_t *)text, size);
    bake_settings again;
    require(bake_read_manifest(path, &again, &error) &&
            bake_match_settings(path, &again, &error) == BAKE_SAME);
    bake_free_settings(&again);
    const uint64_t hash = hash_bytes(HASH_START, text, size);
    free(text);
    return hash;
}

static uint64_t read_manifest(const char *path)
{
    bake_settings settings;
    io_error error = {""};
    const uint64_t hash = bake_read_manifest(path, &settings, &error)
                              ? write_and_read_again(&settings)
                              : fuzz_refusal(path, &error);
    bake_free_settings(&settings);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_read(read_manifest, bytes, size);
    return 0;
}
