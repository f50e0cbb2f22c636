#include "viewer/base/history.h"

#include <string.h>

static const size_t most_bytes = (size_t)256 << 20;

static void forget(history *edits, size_t step)
{
    for (size_t i = 0; i < HISTORY_LISTS; i++) list_free(&edits->copies[step][i]);
    edits->count--;
    memmove(edits->copies + step, edits->copies + step + 1,
            (edits->count - step) * sizeof *edits->copies);
    memset(edits->copies[edits->count], 0, sizeof *edits->copies);
}

static size_t bytes_held(const history *edits)
{
    size_t bytes = 0;
    for (size_t step = 0; step < edits->count; step++)
        for (size_t i = 0; i < HISTORY_LISTS; i++) bytes += edits->copies[step][i].capacity;
    return bytes;
}

void history_push(history *edits)
{
    while (edits->count > edits->undo_count) forget(edits, edits->count - 1);
    while (edits->count == HISTORY_DEPTH || bytes_held(edits) > most_bytes) forget(edits, 0);

    for (size_t i = 0; i < HISTORY_LISTS && edits->edited[i]; i++)
        list_assign(&edits->copies[edits->count][i], edits->edited[i]->items,
                    edits->edited[i]->size);
    edits->undo_count = ++edits->count;
    edits->is_unsaved = true;
}

static void swap_with(history *edits, size_t step)
{
    for (size_t i = 0; i < HISTORY_LISTS && edits->edited[i]; i++) {
        const list present = *edits->edited[i];
        *edits->edited[i] = edits->copies[step][i];
        edits->copies[step][i] = present;
    }
    edits->is_unsaved = true;
}

bool history_undo(history *edits)
{
    if (edits->undo_count == 0) return false;
    swap_with(edits, --edits->undo_count);
    return true;
}

bool history_redo(history *edits)
{
    if (edits->undo_count == edits->count) return false;
    swap_with(edits, edits->undo_count++);
    return true;
}

void history_clear(history *edits)
{
    while (edits->count > 0) forget(edits, edits->count - 1);
    edits->undo_count = 0;
}
