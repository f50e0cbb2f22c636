#include "replay/values.h"

#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

// One member of one element, on which two records disagree.
typedef struct mismatch {
    vf_field field;
    int64_t subject; ///< -1 for the call as a whole.
    int64_t place;   ///< In the subject's list, or -1 if it has one element.
    const char *member;
    const char *values[2]; ///< NULL where there is no such element.
} mismatch;

static size_t size_of(char type)
{
    return strchr("bc", type) ? 1 : type == 'h' ? 2 : strchr("dp", type) ? 8 : type == 'r' ? 16 : 4;
}

static bool is_active_flag(vf_field field)
{
    return field == VF_FIELD_ACTIVE || field == VF_FIELD_SITES_ACTIVE;
}

// Flags and teams that are left out have their defaults.
static const char *element_of(const vf_parts *parts, vf_field field, size_t index)
{
    if (index < parts->counts[field])
        return (const char *)parts->elements[field] + index * vf_field_layouts[field].size;
    if (parts->elements[field]) return NULL;
    return is_active_flag(field) ? "\1" : field == VF_FIELD_TEAMS ? "" : NULL;
}

static bool is_inactive(const vf_parts *parts, vf_field field, size_t index)
{
    const bool is_of_site = field >= VF_FIELD_SITES && field <= VF_FIELD_SIZES;
    const bool is_input = field >= VF_FIELD_ACTIVE && field <= VF_FIELD_FLOOD_IDS;
    if (is_active_flag(field) || !(is_of_site || is_input || field == VF_FIELD_MOVED)) return false;
    const char *flag =
        element_of(parts, is_of_site ? VF_FIELD_SITES_ACTIVE : VF_FIELD_ACTIVE, index);
    return flag && !*flag;
}

static bool compare_members(const char *a, const char *b, mismatch *found)
{
    size_t at = 0;
    for (const char *member = vf_field_layouts[found->field].members; *member;
         at += size_of(*member), member = strchr(member, '|') + 1) {
        const bool is_same = !a || !b         ? false
                             : *member == 'b' ? !a[at] == !b[at]
                                              : memcmp(a + at, b + at, size_of(*member)) == 0;
        if (is_same || *member == 'x') continue;
        found->member = member;
        found->values[0] = a ? a + at : NULL;
        found->values[1] = b ? b + at : NULL;
        return true;
    }
    return false;
}

static void find_subject(const vf_parts *parts, size_t index, mismatch *found)
{
    const uint32_t each = vf_elements_each(parts, found->field);
    size_t subject = each ? index / each : 0, place = each ? index % each : index;
    for (; !each && place >= vf_list_length(parts, found->field, subject); subject++)
        place -= (size_t)vf_list_length(parts, found->field, subject);
    found->subject = *vf_field_layouts[found->field].subject ? (int64_t)subject : -1;
    found->place = each == 1 ? -1 : (int64_t)place;
}

static bool compare_field(const vf_parts *a, const vf_parts *b, mismatch *found)
{
    const vf_field field = found->field;
    const size_t count = vf_larger(a->counts[field], b->counts[field]);
    if (count == 0 || (field >= VF_FIELD_REGIONS && (!a->elements[field] || !b->elements[field])) ||
        (a->counts[field] == b->counts[field] &&
         memcmp(a->elements[field], b->elements[field], count * vf_field_layouts[field].size) == 0))
        return false;

    for (size_t i = 0; i < count; i++) {
        if (is_inactive(a, field, i) || is_inactive(b, field, i) ||
            !compare_members(element_of(a, field, i), element_of(b, field, i), found))
            continue;
        find_subject(i < a->counts[field] ? a : b, i, found);
        return true;
    }
    return false;
}

// Of the fields from `first` up to `end`, the first among those with the lowest subject.
static bool compare_fields(const vf_parts *a, const vf_parts *b, vf_field first, vf_field end,
                           mismatch *lowest)
{
    lowest->subject = INT64_MAX;
    for (vf_field field = first; field < end; field++) {
        mismatch found = {.field = field};
        if (compare_field(a, b, &found) && found.subject < lowest->subject) *lowest = found;
    }
    return lowest->subject != INT64_MAX;
}

static void write_value(char *text, size_t size, char type, const char *bytes)
{
    union {
        uint32_t whole;
        float floats[4];
        double wide;
    } value = {0};
    if (bytes) memcpy(&value, bytes, size_of(type));
    const float *floats = value.floats;
    if (!bytes || (type == 'i' && value.whole == UINT32_MAX))
        snprintf(text, size, "none");
    else if (type == 'b')
        snprintf(text, size, value.whole ? "true" : "false");
    else if (type == 'f')
        snprintf(text, size, "%.9g", floats[0]);
    else if (type == 'd')
        snprintf(text, size, "%.17g", value.wide);
    else if (type == 'p')
        snprintf(text, size, "(%.9g, %.9g)", floats[0], floats[1]);
    else if (type == 'r')
        snprintf(text, size, "(%.9g, %.9g) to (%.9g, %.9g)", floats[0], floats[1], floats[2],
                 floats[3]);
    else
        snprintf(text, size, "%u", value.whole);
}

static void describe(const mismatch *found, vf_difference *difference, vf_difference_texts *texts)
{
    const int length = (int)strcspn(found->member + 1, "|");
    if (found->place < 0)
        snprintf(texts->field, sizeof texts->field, "%.*s", length, found->member + 1);
    else
        snprintf(texts->field, sizeof texts->field, "%.*s[%u]", length, found->member + 1,
                 (uint32_t)found->place);
    for (size_t i = 0; i < 2; i++)
        write_value(texts->values[i], sizeof texts->values[i], *found->member, found->values[i]);
    difference->subject = vf_field_layouts[found->field].subject;
    difference->index = (uint32_t)found->subject;
    difference->field = texts->field;
    difference->a.value = texts->values[0];
    difference->b.value = texts->values[1];
}

vf_difference_kind vf_compare_records(const vf_record_header *a, const vf_record_header *b,
                                      vf_difference *difference, vf_difference_texts *texts)
{
    const vf_parts first = vf_parts_of(a), second = vf_parts_of(b);
    mismatch found;
    const vf_difference_kind kind =
        compare_fields(&first, &second, VF_FIELD_DIAGRAM, VF_FIELD_REGIONS, &found)
            ? VF_INPUTS_DIFFER
        : compare_fields(&first, &second, VF_FIELD_REGIONS, VF_FIELD_COUNT, &found)
            ? VF_ANSWERS_DIFFER
            : VF_NO_DIFFERENCE;
    if (kind != VF_NO_DIFFERENCE && difference) describe(&found, difference, texts);
    return kind;
}
