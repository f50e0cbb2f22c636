#include "viewer/base/list.h"

#include "io/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *require_memory(void *memory, size_t size)
{
    if (memory) return memory;
    fprintf(stderr, "voroflood: not enough memory for %zu bytes\n", size);
    exit(EXIT_FAILURE);
}

void *list_resize(list *array, size_t size)
{
    array->items = require_memory(io_reserve(array->items, &array->capacity, size, 1), size);
    array->size = size;
    return array->items;
}

void *list_grow(list *array, size_t size)
{
    const size_t start = array->size;
    return (char *)list_resize(array, start + size) + start;
}

void list_assign(list *array, const void *items, size_t size)
{
    list_resize(array, size);
    if (size > 0) memcpy(array->items, items, size);
}

void list_free(list *array)
{
    free(array->items);
    *array = (list){0};
}

void *new_object(size_t size)
{
    return require_memory(calloc(1, size), size);
}
