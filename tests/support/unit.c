#include "support/unit.h"

#include <stdio.h>

static bool matches(const char *name, const char *pattern)
{
    if (*pattern == '*') return matches(name, pattern + 1) || (*name && matches(name + 1, pattern));
    return *name == *pattern && (!*name || matches(name + 1, pattern + 1));
}

int run_chosen_tests(const struct CMUnitTest *tests, size_t count, CMFixtureFunction set_up,
                     CMFixtureFunction tear_down)
{
    const char *pattern = getenv("VOROFLOOD_TESTS");
    struct CMUnitTest *chosen = new_array(count, sizeof *chosen);
    size_t chosen_count = 0;
    for (size_t i = 0; i < count; i++)
        if (!pattern || matches(tests[i].name, pattern)) chosen[chosen_count++] = tests[i];

    if (chosen_count == 0) fprintf(stderr, "No test matches %s\n", pattern);
    const bool has_failed =
        chosen_count == 0 ||
        _cmocka_run_group_tests("tests", chosen, chosen_count, set_up, tear_down) != 0;
    free(chosen);
    return has_failed;
}
