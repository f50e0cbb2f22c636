// A vf_writer into a buffer. One in Python could run any finalizer while the recorder is locked.
#ifndef VOROFLOOD_PYTHON_WRITER_H
#define VOROFLOOD_PYTHON_WRITER_H

#include <voroflood/recorder.h>

#include <string.h>

typedef struct buffer {
    char *bytes;
    size_t capacity, size;
} buffer;

static bool append_to_buffer(void *user, const void *bytes, size_t size)
{
    buffer *to = user;
    if (size > to->capacity - to->size) return false;
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
    return true;
}

#endif
