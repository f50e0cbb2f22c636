#include "viewer/base/history.h"

#include <string.h>

static const size_t most_bytes = (size_t)256 << 20;

static void forget(history *past, size_t step)
{
    for (size_t i = 0; i < HISTORY_LISTS; i++) list_free(&past->copies[step][i]);
    past->count--;
    memmove(past->copies + step, past->copies + step + 1,
            (past->count - step) * sizeof *past->copies);
    memset(past->copies[past->count], 0, sizeof *past->copies);
}

static size_t bytes_held(const history *past)
{
    size_t bytes = 0;
    for (size_t step = 0; step < past->count; step++)
        for (size_t i = 0; i < HISTORY_LISTS; i++) bytes += past->copies[step][i].room;
    return bytes;
}

void history_remember(history *past)
{
    while (past->count > past->undo_count) forget(past, past->count - 1);
    while (past->count == HISTORY_DEPTH || bytes_held(past) > most_bytes) forget(past, 0);

    for (size_t i = 0; i < HISTORY_LISTS && past->edited[i]; i++)
        list_assign(&past->copies[past->count][i], past->edited[i]->items, past->edited[i]->size);
    past->undo_count = ++past->count;
    past->is_unsaved = true;
}

static void swap_with(history *past, size_t step)
{
    for (size_t i = 0; i < HISTORY_LISTS && past->edited[i]; i++) {
        const list present = *past->edited[i];
        *past->edited[i] = past->copies[step][i];
        past->copies[step][i] = present;
    }
    past->is_unsaved = true;
}

bool history_undo(history *past)
{
    if (past->undo_count == 0) return false;
    swap_with(past, --past->undo_count);
    return true;
}

bool history_redo(history *past)
{
    if (past->undo_count == past->count) return false;
    swap_with(past, past->undo_count++);
    return true;
}

void history_clear(history *past)
{
    while (past->count > 0) forget(past, past->count - 1);
    past->undo_count = 0;
}
