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

/// A zeroed array, to be freed with free.
static inline void *new_array(size_t count, size_t element_size)
{
    void *array = calloc(count + 1, element_size);
    if (!array) abort();
    return array;
}

#endif
