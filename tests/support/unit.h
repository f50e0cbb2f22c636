// cmocka, with the headers that it wants before it.
#ifndef TESTS_SUPPORT_UNIT_H
#define TESTS_SUPPORT_UNIT_H

#include <voroflood/voroflood.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define assert_ok(call) assert_int_equal((call), VF_OK)

/// Runs a group of tests, or those whose names match a pattern such as '*stack*' in the
/// environment's VOROFLOOD_TESTS. It fails if none does.
int run_chosen_tests(const struct CMUnitTest *tests, size_t count, CMFixtureFunction set_up,
                     CMFixtureFunction tear_down);
#undef cmocka_run_group_tests
#define cmocka_run_group_tests(tests, set_up, tear_down)                                           \
    run_chosen_tests(tests, COUNT_OF(tests), set_up, tear_down)

/// A zeroed array, to be freed with free.
static inline void *new_array(size_t count, size_t element_size)
{
    void *array = calloc(count + 1, element_size);
    if (!array) abort();
    return array;
}

#endif
