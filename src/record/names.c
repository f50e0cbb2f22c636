#include "record/names.h"

static uint64_t key_of(const vf_stored_name *name)
{
    return (uint64_t)name->kind << 32 | name->id;
}

vf_status vf_put_name(const vf_host *host, vf_array *names, const vf_stored_name *name,
                      bool *has_changed)
{
    vf_stored_name *all = names->buffer.data;
    size_t place = 0;
    for (size_t high = names->count; place < high;) {
        const size_t middle = (place + high) / 2;
        if (key_of(&all[middle]) < key_of(name))
            place = middle + 1;
        else
            high = middle;
    }
    const size_t rest = names->count - place;
    const bool is_there = rest > 0 && key_of(&all[place]) == key_of(name);
    *has_changed = is_there ? strcmp(all[place].text, name->text) != 0 : name->text[0] != 0;
    if (!*has_changed) return VF_OK;

    if (!name->text[0]) {
        memmove(all + place, all + place + 1, (rest - 1) * sizeof *all);
        names->count--;
        return VF_OK;
    }
    if (!is_there) {
        if (!vf_array_append(host, names, 1, sizeof *all)) return VF_ERROR_MEMORY;
        all = names->buffer.data;
        memmove(all + place + 1, all + place, rest * sizeof *all);
    }
    all[place] = *name;
    return VF_OK;
}
