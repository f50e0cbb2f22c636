#include "io/teams.h"

#include "io/number.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

static bool count_new_team(io_team_list *list, io_error *reason)
{
    return ++list->count <= VF_MAX_TEAMS ||
           IO_FAIL(reason, "is one team more than the limit of %u", VF_MAX_TEAMS);
}

static bool take_number(io_team_list *list, double number, uint8_t *team, io_error *reason)
{
    if (!(number >= 0 && number < VF_MAX_TEAMS && number == floor(number)))
        return IO_FAIL(reason, "is not a name, or a whole number from 0 to %u", VF_MAX_TEAMS - 1);
    *team = (uint8_t)number;
    const bool is_known = list->numbers >> *team & 1;
    list->numbers |= 1u << *team;
    return is_known || count_new_team(list, reason);
}

static uint32_t find_name(const io_team_list *list, io_text name)
{
    uint32_t index = 0;
    while (index < list->name_count &&
           !io_equals_ignoring_case(name, io_trim(io_text_of(list->names[index]))))
        index++;
    return index;
}

static bool take_name(io_team_list *list, io_text name, uint8_t *team, io_error *reason)
{
    // Most names need no folding to be found.
    uint32_t index = find_name(list, name);
    char *folded = NULL;
    if (index == list->name_count) {
        folded = io_fold_name(name);
        if (!folded) return IO_FAIL(reason, "is not UTF-8; " IO_ENCODING_ADVICE);
        index = find_name(list, io_trim(io_text_of(folded)));
    }
    *team = (uint8_t)(VF_MAX_TEAMS + index);
    const bool is_known = index < list->name_count;
    if (is_known || !count_new_team(list, reason)) {
        free(folded);
        return is_known;
    }
    list->names[list->name_count++] = folded;
    return true;
}

bool io_parse_team(io_team_list *list, io_text cell, uint8_t *team, io_error *reason)
{
    if (cell.length == 0) return IO_FAIL(reason, "is empty");
    io_number number;
    // "Inf" is infantry, but "NaN" is how programs write a missing value.
    const bool is_number = io_parse_number(cell, &number) &&
                           !(isinf(number.value) && isalpha((unsigned char)cell.start[0]));
    return is_number ? take_number(list, number.value, team, reason)
                     : take_name(list, cell, team, reason);
}

void io_number_teams(const io_team_list *list, uint8_t *teams, size_t count)
{
    uint8_t free_numbers[VF_MAX_TEAMS] = {0}, *next = free_numbers;
    for (uint8_t number = 0; number < VF_MAX_TEAMS; number++)
        if (!(list->numbers >> number & 1)) *next++ = number;
    for (size_t i = 0; i < count; i++)
        if (teams[i] >= VF_MAX_TEAMS) teams[i] = free_numbers[teams[i] - VF_MAX_TEAMS];
}

void io_free_team_list(io_team_list *list)
{
    for (uint32_t i = 0; i < list->name_count; i++) free(list->names[i]);
}
