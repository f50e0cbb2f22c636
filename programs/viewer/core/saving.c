#include "viewer/core/saving.h"

#include <string.h>

void scene_file_loaded(scene_file *file, const char *path)
{
    list_assign(&file->saved, file->data->items, file->data->size);
    file->is_on_disk = path;
    if (path && path != file->path) snprintf(file->path, sizeof file->path, "%s", path);
}

bool scene_file_is_edited(const scene_file *file)
{
    return file && (file->saved.size != file->data->size ||
                    memcmp(file->saved.items, file->data->items, file->saved.size) != 0);
}

bool scene_is_unsaved(const scene *base)
{
    return base && base->edits.is_unsaved &&
           (!base->files[0] || scene_file_is_edited(base->files[0]) ||
            scene_file_is_edited(base->files[1]));
}

static scene_file *due_file(const scene *base)
{
    for (size_t i = 0; i < SCENE_FILES; i++)
        if (base->files[i] && base->files[i]->is_due) return base->files[i];
    return NULL;
}

static void ask_for_name(scene *base);

static void write_file(void *user, const char *answer)
{
    (void)answer;
    scene *const base = user;
    scene_file *const file = due_file(base);
    io_error *const error = &base->host->call->error;
    io_output output;
    if ((file->write_beside && !file->write_beside(file->user, file->path, error)) ||
        !io_output_open(&output, file->path, error) ||
        !io_output_close(&output, file->write(file->user, file->path, &output, error), error)) {
        host_show_error(base->host);
        return;
    }
    host_notify(base->host, "Saved the %s as %s", file->noun, file->path);
    scene_file_loaded(file, file->path);
    watch_note_own_write(base->host->watch, file->path);
    base->edits.is_unsaved = scene_is_unsaved(base);
    file->is_due = false;
    ask_for_name(base);
}

static void on_name(void *user, const char *name)
{
    static const char *const answers[] = {"Replace", NULL};
    scene_file *const file = due_file(user);
    if (!*name) return;
    snprintf(file->path, sizeof file->path, "%s", name);
    char question[PATH_MAX + 16];
    snprintf(question, sizeof question, "%s exists.", file->path);
    if (lstat(name, &(struct stat){0}) == 0)
        ui_ask_choice(question, answers, write_file, user);
    else
        write_file(user, name);
}

static void ask_for_name(scene *base)
{
    const scene_file *const file = due_file(base);
    if (!file) return;
    char question[64];
    snprintf(question, sizeof question, "Save the %s as:", file->noun);
    ui_ask_text(question, file->path, on_name, base);
}

// If no file needs saving, the user wants a copy of those that are shown.
void scene_save(void *state)
{
    scene *const base = state;
    scene_file **const files = base->files;
    const size_t count = files[1] ? 2 : 1;
    for (size_t i = 0; i < count; i++)
        files[i]->is_due =
            scene_file_is_edited(files[i]) || (!files[i]->is_on_disk && !files[i]->is_hidden);
    const bool wants_copy = !due_file(base);
    for (size_t i = 0; i < count && wants_copy; i++) files[i]->is_due = !files[i]->is_hidden;
    ask_for_name(base);
}
