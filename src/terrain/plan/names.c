// Makes up names from syllables. No two are built on the same word.
#include "terrain/plan/planner.h"

#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

#define WORD_SIZE 32
#define PICK(namer, list) (list)[vf_random_bits(&(namer)->planner->random) % VF_COUNT_OF(list)]

// A word is an opening, then vowels with links between them, then an ending. Every run of
// consonants is one of these, so all can be said. Repeats make a sound more common. Before adding
// one, think which rude words it would spell.
static const char *const openings[] = {"B", "Br", "D", "Dr", "F",  "G",  "Gl", "K",  "L",  "M",
                                       "M", "N",  "R", "S",  "S",  "Sk", "St", "T",  "Th", "V",
                                       "V", "W",  "Y", "Al", "Ar", "El", "Er", "Is", "Or", "Ul"};
static const char *const vowels[] = {"a", "a", "a", "a", "e", "e", "e", "i", "i", "o", "o", "u"};
static const char *const links[] = {"l",  "l",  "r",  "r",  "n",  "m",  "v",
                                    "s",  "d",  "th", "ld", "ll", "lm", "nd",
                                    "nn", "rn", "rr", "rv", "sk", "st", "br"};
static const char *const endings[] = {"a",  "a",  "ia", "an", "in", "ar",  "or", "el",
                                      "is", "ay", "ey", "um", "al", "eth", "and"};
static const char *const town_endings[] = {"ford", "burn", "wick",   "stead", "mere",
                                           "dale", "gate", "ton",    "by",    "fell",
                                           "wold", "mark", "borough"};
static const char *const town_links[] = {"l", "r", "n", "m", "ll", "rn", "sh"};

// What goes before and after the word.
typedef struct title {
    const char *before, *after;
} title;

typedef struct namer {
    vf_planner *planner;
    uint32_t *taken; ///< An open-addressed set of the words' hashes; 0 is empty.
    size_t capacity;
} namer;

static bool try_claim(namer *names, const char *word)
{
    uint32_t hash = 0x811c9dc5u;
    for (; *word; word++) hash = (hash ^ (uint8_t)*word) * 0x01000193u;
    hash |= 1;
    size_t slot = hash % names->capacity;
    for (; names->taken[slot] != 0; slot = (slot + 1) % names->capacity)
        if (names->taken[slot] == hash) return false;
    names->taken[slot] = hash;
    return true;
}

static void append(char *word, const char *sound)
{
    memcpy(word + strlen(word), sound, strlen(sound) + 1);
}

static void make_word(namer *names, uint32_t syllables, bool is_town, char *word)
{
    word[0] = '\0';
    append(word, PICK(names, openings));
    for (uint32_t i = 1; i < syllables; i++) {
        append(word, PICK(names, vowels));
        append(word, is_town ? PICK(names, town_links) : PICK(names, links));
    }
    append(word, is_town ? PICK(names, town_endings) : PICK(names, endings));
}

// Words grow longer as the short ones run out.
static void give_name(namer *names, title around, bool is_town, char *name)
{
    for (uint32_t tries = 0;; tries++) {
        char word[WORD_SIZE];
        make_word(names, (uint32_t)vf_smaller(2 + tries / 3, 6), is_town, word);
        snprintf(name, VF_PLACE_NAME_SIZE, "%s%s%s", around.before, word, around.after);
        if (try_claim(names, word) && (strcmp(name, word) == 0 || try_claim(names, name))) return;
    }
}

static title title_of(namer *names, const vf_terrain_feature *feature)
{
    static const title oceans[] = {{"Sea of ", ""}, {"", " Sea"}};
    static const title lakes[] = {{"Lake ", ""}, {"Lake ", ""}, {"", " Water"}};
    static const title isles[] = {{"", " Isle"}, {"Isle of ", ""}, {"", " Island"}};
    static const title ranges[] = {{"", " Mountains"}, {"", " Range"}, {"", " Peaks"}};
    const vf_point extent = names->planner->options->extent;
    if (feature->kind == VF_FEATURE_OCEAN) return PICK(names, oceans);
    if (feature->kind == VF_FEATURE_LAKE) return PICK(names, lakes);
    if (feature->kind == VF_FEATURE_RANGE) return PICK(names, ranges);
    return feature->area > extent.x * extent.y / 50 ? (title){"", ""} : PICK(names, isles);
}

vf_status vf_plan_names(vf_planner *planner)
{
    const vf_terrain *terrain = planner->terrain;
    const size_t count = planner->region_count + terrain->features.count + terrain->rivers.count +
                         terrain->towns.count + terrain->realms.count;
    namer names = {planner, NULL, 4 * count + 1};
    names.taken = vf_planner_allocate(planner, names.capacity, sizeof *names.taken);
    if (!names.taken) return VF_ERROR_MEMORY;
    for (size_t id = 0; id < planner->options->site_count; id++) {
        append(planner->regions[id].name, planner->options->sites[id].name);
        try_claim(&names, planner->regions[id].name);
    }
    vf_town *towns = terrain->towns.buffer.data;
    for (size_t i = 0; i < planner->options->town_site_count; i++) {
        append(towns[i].name, planner->options->town_sites[i].name);
        try_claim(&names, towns[i].name);
    }
    vf_realm *realms = terrain->realms.buffer.data;
    for (size_t i = 0; i < terrain->realms.count; i++) try_claim(&names, realms[i].name);

    const title plain = {"", ""};
    vf_terrain_feature *features = terrain->features.buffer.data;
    for (size_t i = 0; i < terrain->features.count; i++)
        give_name(&names, title_of(&names, &features[i]), false, features[i].name);
    vf_river *rivers = terrain->rivers.buffer.data;
    for (size_t i = 0; i < terrain->rivers.count; i++)
        give_name(&names, (title){"River ", ""}, false, rivers[i].name);
    for (size_t i = 0; i < terrain->towns.count; i++)
        if (!towns[i].name[0]) give_name(&names, plain, i % 3 > 0, towns[i].name);
    static const title crowns[] = {
        {"Kingdom of ", ""}, {"Duchy of ", ""}, {"", " March"}, {"", " League"}};
    for (size_t i = 0; i < terrain->realms.count; i++)
        if (!realms[i].name[0]) give_name(&names, PICK(&names, crowns), false, realms[i].name);
    for (size_t id = 0; id < planner->region_count; id++)
        if (!planner->regions[id].name[0])
            give_name(&names, plain, false, planner->regions[id].name);
    return VF_OK;
}
