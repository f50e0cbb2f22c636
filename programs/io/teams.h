// The teams in a table, written as numbers or as names.
#ifndef PROGRAMS_IO_TEAMS_H
#define PROGRAMS_IO_TEAMS_H

#include "io/error.h"
#include "io/text.h"

#include <voroflood/teams.h>

/// The teams seen so far. All zero is empty.
typedef struct io_team_list {
    uint32_t numbers; ///< The set of those written as numbers.
    uint32_t count, name_count;
    char *names[VF_MAX_TEAMS]; ///< As io_fold_name gives them.
} io_team_list;

/// Parses a cell, or says what is wrong with it. Names that fold alike are one team. They get a
/// temporary code, VF_MAX_TEAMS plus their index, that io_number_teams replaces.
bool io_parse_team(io_team_list *list, io_text cell, uint8_t *team, io_error *reason);

/// Gives the names, in the order that they came in, the lowest numbers that the table left free.
void io_number_teams(const io_team_list *list, uint8_t *teams, size_t count);

void io_free_team_list(io_team_list *list);

#endif
