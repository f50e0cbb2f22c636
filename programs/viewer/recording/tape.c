#include "viewer/recording/tape.h"

#include "app/recording.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// Leaves the file at the first byte that is new.
static bool has_only_grown(const tape *self, const char *path, FILE *file)
{
    char tail[sizeof self->tail];
    return self->recording && strcmp(self->path, path) == 0 &&
           fseeko(file, (off_t)(self->size - self->tail_size), SEEK_SET) == 0 &&
           fread(tail, 1, self->tail_size, file) == self->tail_size &&
           memcmp(tail, self->tail, self->tail_size) == 0;
}

static void keep_tail(tape *self, const char *bytes, size_t size)
{
    const size_t added = size < sizeof self->tail ? size : sizeof self->tail;
    const size_t room = sizeof self->tail - added;
    const size_t kept = self->tail_size < room ? self->tail_size : room;
    memmove(self->tail, self->tail + self->tail_size - kept, kept);
    memcpy(self->tail + kept, bytes + size - added, added);
    self->tail_size = kept + added;
    self->size += size;
}

static bool read_on(tape *self, scene_host *host, FILE *file)
{
    char piece[1 << 16];
    while (!self->is_damaged && !feof(file)) {
        const size_t size = fread(piece, 1, sizeof piece, file);
        if (ferror(file))
            return IO_FAIL(&host->call->error, "cannot read %s: %s", self->path, strerror(errno));
        keep_tail(self, piece, size);
        if (!app_append_recording(host->call, self->recording, self->path, (io_text){piece, size},
                                  &self->is_damaged))
            return false;
    }
    return app_require_frames(host->call, self->recording, self->path);
}

static bool read_anew(tape *self, scene_host *host, const char *path, FILE *file)
{
    tape fresh = {.context = host->context};
    snprintf(fresh.path, sizeof fresh.path, "%s", path);
    rewind(file);
    const bool ok = vf_recording_create(fresh.context, &fresh.recording) == VF_OK &&
                    read_on(&fresh, host, file);
    tape_close(ok ? self : &fresh);
    if (ok) *self = fresh;
    return ok;
}

bool tape_read(tape *self, scene_host *host, const char *path, bool *is_new)
{
    *is_new = false;
    FILE *const file = fopen(path, "rb");
    if (!file) return IO_FAIL(&host->call->error, "cannot read %s: %s", path, strerror(errno));
    const bool has_grown = has_only_grown(self, path, file),
               was_damaged = has_grown && self->is_damaged;
    const bool ok = has_grown ? read_on(self, host, file) : read_anew(self, host, path, file);
    fclose(file);
    *is_new = ok && !has_grown;
    if (ok && self->is_damaged && !was_damaged) host_notify(host, "%s", host->call->error.message);
    return ok;
}

void tape_close(tape *self)
{
    vf_recording_destroy(self->recording);
    *self = (tape){0};
}

size_t tape_find(const tape *self, uint64_t number)
{
    size_t low = 0;
    for (size_t high = tape_last_frame(self); low < high;) {
        const size_t middle = (low + high) / 2;
        if (tape_number(self, middle) < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_key(const tape *self, size_t frame, size_t index, call_key key)
{
    const vf_recorded_call call = vf_recording_call(self->recording, frame, index);
    return call.kind == key.kind && call.object == key.object;
}

call_key tape_key_of(const tape *self, size_t frame, size_t call)
{
    const vf_recorded_call found = vf_recording_call(self->recording, frame, call);
    call_key key = {found.kind, found.object, 0};
    for (size_t before = 0; before < call; before++) key.rank += has_key(self, frame, before, key);
    return key;
}

size_t tape_find_call(const tape *self, size_t frame, call_key key)
{
    for (size_t call = 0; call < vf_recording_frame(self->recording, frame).call_count; call++)
        if (has_key(self, frame, call, key) && key.rank-- == 0) return call;
    return SIZE_MAX;
}
