// Guesses which word a user meant to type.
#ifndef VF_CLI_SPELLING_H
#define VF_CLI_SPELLING_H

#include "io/text.h"

/// Whether `typed` is the start of `word`, or has one letter more, fewer, wrong or out of turn.
bool cli_is_slip_for(io_text typed, const char *word);

#endif
