// Undo and redo, by whole copies of the lists that the user edits.
#ifndef PROGRAMS_VIEWER_BASE_HISTORY_H
#define PROGRAMS_VIEWER_BASE_HISTORY_H

#include "viewer/base/list.h"

#include <stdbool.h>

enum {
    HISTORY_LISTS = 5,
    HISTORY_DEPTH = 100
};

/// Start with `edited` set, and all else zero.
typedef struct history {
    list *edited[HISTORY_LISTS]; ///< The last ones may be NULL.
    list copies[HISTORY_DEPTH][HISTORY_LISTS];
    size_t undo_count, count; ///< The first copies are there to undo, and the rest to redo.
    bool is_unsaved;          ///< Set by each edit, undo and redo, and cleared by whoever saves.
} history;

/// Call this before an edit. The oldest steps go if there are too many, or they are too large.
void history_push(history *edits);

/// Each returns false if there is nothing to undo or redo.
bool history_undo(history *edits);
bool history_redo(history *edits);

/// Forgets every step, and frees their memory.
void history_clear(history *edits);

#endif
