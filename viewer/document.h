// A file of the user's, whose kind is told from its first bytes.
#ifndef VIEWER_DOCUMENT_H
#define VIEWER_DOCUMENT_H

#include "base/list.h"
#include "cli/world.h"
#include "io/map.h"

#include <limits.h>

typedef enum document_kind {
    DOCUMENT_NONE, ///< A scene then shows its own data.
    DOCUMENT_SITES,
    DOCUMENT_MAP,
    DOCUMENT_WORLD, ///< Its scene reads it from the path.
    DOCUMENT_CAPTURE,
} document_kind;

/// All zero is none.
typedef struct document {
    document_kind kind;
    char path[PATH_MAX];
    cli_world table; ///< Only its frame, its sites, and its teams if it has them.
    io_map map;
    list bytes; ///< Of a capture, not yet checked, or of a text table that is a file.
} document;

/// Free the document even if this fails.
bool document_read(cli_call *call, const char *path, document *file);

void document_free(document *file);

#endif
