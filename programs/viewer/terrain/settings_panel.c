#include "viewer/terrain/settings_panel.h"

#include "bake/tiling.h"
#include "io/number.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

enum {
    MAX_WORDS = 4,
    TEXT_SIZE = 2 * IO_NUMBER_SIZE + 2
};

typedef struct form {
    scene_host *host;
    bake_settings *settings;
    bake_settings defaults, settled; // The second has the values that follow from the others.
} form;

bake_settings panel_default_settings(bake_preset preset)
{
    static const uint32_t sides[] = {
        [BAKE_PLAIN] = 2048, [BAKE_UNITY] = 2049, [BAKE_UNREAL] = 2017, [BAKE_GODOT] = 2048};
    bake_settings settings = bake_default_settings();
    settings.width = settings.height = sides[preset];
    return settings;
}

static void *value_in(const bake_settings *settings, const bake_field *field)
{
    return (char *)settings + field->offset;
}

static bool is_named(const bake_field *field, const char *name)
{
    return strcmp(field->name, name) == 0;
}

static unsigned key_of(const bake_field *field)
{
    const int index =
        io_index_in("seed|extent|sea_level|shape|preset|width|height", io_text_of(field->name));
    return index < 0 ? 0 : (unsigned)"seukpwh"[index];
}

// A setting is left out if it would have no effect, or follows from what else is given.
static bool applies(const bake_field *field, const vf_terrain_options *world)
{
    if (is_named(field, "shape")) return !world->land_mask.land && !world->heightmap.heights;
    if (is_named(field, "region_size")) return world->site_count == 0;
    if (is_named(field, "variation")) return world->has_flat_tops;
    return !is_named(field, "relief");
}

static void format(const bake_settings *settings, const bake_field *field, char text[TEXT_SIZE])
{
    const float *const numbers = value_in(settings, field);
    const uint32_t *const whole = value_in(settings, field);
    if (field->kind == BAKE_FIELD_PAIR && !isnan(*numbers))
        *io_format_float(stpcpy(io_format_float(text, numbers[0]), ", "), numbers[1]) = '\0';
    else if (field->kind == BAKE_FIELD_NUMBER && !isnan(*numbers))
        *io_format_float(text, *numbers) = '\0';
    else if (field->kind == BAKE_FIELD_WHOLE ||
             (field->kind == BAKE_FIELD_COUNT && *whole != VF_SOME_TOWNS))
        *io_format_integer(text, *whole) = '\0';
    else
        snprintf(text, TEXT_SIZE, "by the land");
}

// One number stands for both of a pair. The library checks the ranges.
static bool parse(const bake_field *field, io_text text, bake_settings *settings)
{
    if (field->kind == BAKE_FIELD_WHOLE || field->kind == BAKE_FIELD_COUNT) {
        uint64_t whole = 0;
        if (!io_parse_whole(text, &whole) || whole > UINT32_MAX) return false;
        *(uint32_t *)value_in(settings, field) = (uint32_t)whole;
        return true;
    }
    float *const numbers = value_in(settings, field);
    const bool has_two = field->kind == BAKE_FIELD_PAIR && memchr(text.start, ',', text.length);
    const io_text first = has_two ? io_take_item(&text, ',') : text;
    for (int i = 0; i <= (field->kind == BAKE_FIELD_PAIR); i++) {
        io_number number;
        if (!io_parse_number(io_trim(i == 0 ? first : text), &number) || number.mark == ',' ||
            !(fabs(number.value) <= VF_MAX_COORDINATE))
            return false;
        numbers[i] = (float)number.value;
    }
    return true;
}

static bool edit_number(const form *self, const bake_field *field, const char *label)
{
    const size_t size = field->kind == BAKE_FIELD_PAIR ? 2 * sizeof(float) : sizeof(float);
    const void *const usual = value_in(&self->defaults, field);
    char text[TEXT_SIZE] = "", hint[TEXT_SIZE];
    const bool is_usual = memcmp(value_in(self->settings, field), usual, size) == 0;
    format(is_usual ? &self->settled : &self->defaults, field, hint);
    if (!is_usual) format(self->settings, field, text);
    if (!ui_value(label, key_of(field), hint, text, sizeof text)) return false;

    bake_settings changed = *self->settings;
    bake_reset_derived(&changed, field->name);
    memcpy(value_in(&changed, field), usual, size);
    const io_text typed = io_trim(io_text_of(text));
    if (typed.length > 0 && !parse(field, typed, &changed)) {
        io_set_error(&self->host->call->error, "%s: \"%s\" is not %s", label, text,
                     field->kind == BAKE_FIELD_PAIR     ? "two numbers with a comma between them"
                     : field->kind == BAKE_FIELD_NUMBER ? "a number"
                                                        : "a whole number from 0 to 4294967295");
        host_show_error(self->host);
        return false;
    }
    *self->settings = changed;
    return true;
}

static bool edit_choice(const form *self, const bake_field *field)
{
    const bool is_switch = field->kind == BAKE_FIELD_SWITCH;
    char texts[MAX_WORDS][32];
    const char *words[MAX_WORDS];
    int count = 0;
    for (io_text rest = io_text_of(field->words); rest.length > 0 && count < MAX_WORDS; count++) {
        const io_text word = io_take_item(&rest, '|');
        snprintf(texts[count], sizeof *texts, "%.*s%s%s", (int)word.length, word.start,
                 is_switch ? " " : "", is_switch ? field->name : "");
        words[count] = texts[count];
    }
    void *const value = value_in(self->settings, field);
    int chosen = is_switch ? *(bool *)value : *(int *)value;
    if (!ui_choice(key_of(field), words, count, &chosen)) return false;

    bake_reset_derived(self->settings, field->name);
    if (is_switch)
        *(bool *)value = chosen;
    else
        *(int *)value = chosen;

    bake_settings *const settings = self->settings;
    if (!settings->world.has_flat_tops) settings->world.variation = 0;
    if (settings->width == self->defaults.width && settings->height == self->defaults.height)
        settings->width = settings->height = panel_default_settings(settings->preset).width;
    return true;
}

static bool edit_layers(const form *self)
{
    uint32_t layers = self->settled.layers;
    for (unsigned layer = BAKE_HEIGHT + 1; layer < BAKE_LAYER_COUNT; layer++) {
        const io_text word = io_item_at(BAKE_LAYERS, layer);
        char label[32];
        snprintf(label, sizeof label, "%.*s", (int)word.length, word.start);
        if (ui_switch(label, 0, &(bool){layers >> layer & 1})) layers ^= 1u << layer;
    }
    if (layers == self->settled.layers) return false;
    self->settings->layers = layers | 1u << BAKE_HEIGHT;
    return true;
}

// Pictures and tables are the command line's to give, and are kept as they came.
static bool has_content(const bake_settings *settings, const bake_field *field)
{
    switch (field->kind) {
    case BAKE_FIELD_MASK: return settings->world.land_mask.land;
    case BAKE_FIELD_CHECKSUM: return *(const char *)value_in(settings, field);
    case BAKE_FIELD_SITES: return settings->world.site_count > 0;
    default: return settings->world.town_site_count > 0;
    }
}

static bool edit(const form *self, const bake_field *field)
{
    char label[32];
    snprintf(label, sizeof label, "%c%s", toupper(*field->name), field->name + 1);
    for (char *gap; (gap = strchr(label, '_'));) *gap = ' ';
    switch (field->kind) {
    case BAKE_FIELD_WHOLE:
    case BAKE_FIELD_COUNT:
    case BAKE_FIELD_NUMBER:
    case BAKE_FIELD_PAIR: return edit_number(self, field, label);
    case BAKE_FIELD_CHOICE:
    case BAKE_FIELD_SWITCH: return edit_choice(self, field);
    case BAKE_FIELD_LAYERS: return edit_layers(self);
    default:
        if (has_content(self->settings, field)) ui_row(label, COLOUR_TEXT, "from the file");
        return false;
    }
}

static bool shapes_land(const bake_field *field)
{
    return field->offset < offsetof(bake_settings, width);
}

settings_change settings_panel(scene_host *host, bake_settings *settings, const vf_terrain *terrain)
{
    form self = {host, settings, panel_default_settings(settings->preset), *settings};
    if (terrain) bake_keep_derived(&self.settled, terrain);
    if (self.settled.layers == 0) self.settled.layers = bake_default_layers(settings->preset);
    io_error refusal;
    const bool suits_engine = bake_plan_tiles(&self.settled, &(bake_tiling){0}, &refusal);

    settings_change change = SETTINGS_KEPT;
    ui_heading("WORLD, IN METRES");
    for (const bake_field *field = bake_fields; field < bake_fields_end; field++)
        if (shapes_land(field) && applies(field, &settings->world) && edit(&self, field))
            change = SETTINGS_NEW_LAND;
    ui_heading("FILES, IN SAMPLES");
    if (!suits_engine) ui_text(COLOUR_RED, refusal.message);
    for (const bake_field *field = bake_fields; field < bake_fields_end; field++)
        if (!shapes_land(field) && edit(&self, field) && change == SETTINGS_KEPT)
            change = SETTINGS_NEW_FILES;
    return change;
}
