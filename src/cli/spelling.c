#include "cli/spelling.h"

bool cli_is_slip_for(io_text typed, const char *word)
{
    if (typed.length < 3) return false; // Too many words would do.

    // What is left after their common start and end is the slip.
    io_text meant = io_text_of(word);
    while (typed.length > 0 && meant.length > 0 && typed.start[0] == meant.start[0]) {
        typed = io_after(typed, 1);
        meant = io_after(meant, 1);
    }
    if (typed.length == 0) return true;
    while (typed.length > 0 && meant.length > 0 &&
           typed.start[typed.length - 1] == meant.start[meant.length - 1]) {
        typed.length--;
        meant.length--;
    }
    if (typed.length <= 1 && meant.length <= 1) return true;
    return typed.length == 2 && meant.length == 2 && typed.start[0] == meant.start[1] &&
           typed.start[1] == meant.start[0];
}
