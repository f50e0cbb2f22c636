// The viewer's growable array. It never shrinks, so a steady frame allocates nothing.
#ifndef PROGRAMS_VIEWER_BASE_LIST_H
#define PROGRAMS_VIEWER_BASE_LIST_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/// All zero is an empty one.
typedef struct list {
    void *items;
    size_t size, capacity; ///< In bytes.
} list;

/// Sets the size, keeps the contents and returns the items. With no memory left, this and all that
/// follow end the program.
void *list_resize(list *array, size_t size);

/// Adds `size` bytes at the end, and returns them.
void *list_grow(list *array, size_t size);

void list_assign(list *array, const void *items, size_t size);
void list_free(list *array);

/// A zeroed object, to be freed with free.
void *new_object(size_t size);

#define LIST_COUNT(array, type) ((array).size / sizeof(type))
#define LIST_RESIZE(array, type, count) ((type *)list_resize(&(array), (count) * sizeof(type)))
#define LIST_PUSH(array, type) (*(type *)list_grow(&(array), sizeof(type)))

#endif
