#include "io/output.h"

#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    MAX_WRITE = 1 << 30 ///< The fwrite of Windows' msvcrt.dll never returns from 4 GB.
};

// The temporary file. A signal handler has no other way to find it.
static char temp_path[IO_PATH_SIZE + 48];
static atomic_bool has_temp;

static void remove_temp(void)
{
    if (has_temp) unlink(temp_path);
    has_temp = false;
}

static bool fail_to_write(const io_output *output, io_error *error)
{
    io_end_on_closed_pipe();
    return IO_FAIL(error, "cannot write %s: %s", output->name, io_errno_text());
}

static bool is_standard_output(io_file_status file)
{
    io_file_status standard;
    return io_get_stream_status(stdout, &standard) && io_is_same_file(file, standard);
}

// Creates the temporary file in the target's folder, since a rename cannot cross file systems.
static FILE *open_temp(const char *target, const io_file_status *replaced)
{
    io_clean_up_on_signals(remove_temp);
    int descriptor;
    unsigned serial = 0;
    do {
        snprintf(temp_path, sizeof temp_path, "%.*s.voroflood-%ld-%u",
                 (int)io_folder_length(target), target, (long)getpid(), ++serial);
        // Set first, so that there is no moment when the file exists and a signal would miss it.
        has_temp = true;
        descriptor = io_create_file(temp_path, replaced);
        has_temp = descriptor >= 0;
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor < 0) return NULL;

    FILE *const file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        remove_temp();
    }
    return file;
}

static FILE *open_path(const char *path, char target[IO_PATH_SIZE])
{
    io_file_status existing;
    if (!io_get_path_status(path, &existing)) {
        if (errno != ENOENT || path[0] == '\0') return NULL;
        snprintf(target, IO_PATH_SIZE, "%s", path);
        return open_temp(target, NULL);
    }
    if (is_standard_output(existing)) return stdout;
    if (!existing.is_regular) return fopen(path, "wb");
    return io_resolve_for_writing(path, target) ? open_temp(target, &existing) : NULL;
}

bool io_output_open(io_output *output, const char *path, io_error *error)
{
    const bool is_standard = !path || strcmp(path, "-") == 0;
    *output = (io_output){.name = is_standard ? "standard output" : path};
    output->file = is_standard ? stdout : open_path(path, output->target);
    if (!output->file) return fail_to_write(output, error);
    output->is_temporary = output->target[0] != '\0';

    // No progress bar if the results go to the terminal, where the two would be mixed.
    if (!io_is_terminal(output->file)) output->progress = io_progress_start("writing");
    return true;
}

bool io_output_write(io_output *output, const void *bytes, size_t size, io_error *error)
{
    for (size_t done = 0; done < size; done += MAX_WRITE) {
        const size_t part = size - done < MAX_WRITE ? size - done : MAX_WRITE;
        if (fwrite((const char *)bytes + done, 1, part, output->file) != part)
            return fail_to_write(output, error);
    }
    return true;
}

bool io_output_print(io_output *output, io_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int written = vfprintf(output->file, format, arguments);
    va_end(arguments);
    return written >= 0 || fail_to_write(output, error);
}

// Sync before the rename, or a power cut could leave an empty file under the new name.
static bool flush(const io_output *output)
{
    return output->is_temporary ? io_sync_file(output->file) : fflush(output->file) == 0;
}

bool io_output_close(io_output *output, bool is_complete, io_error *error)
{
    io_progress_end(&output->progress);
    if (is_complete && !flush(output)) is_complete = fail_to_write(output, error);
    const bool is_closed = (output->file == stdout ? fflush(stdout) : fclose(output->file)) == 0;
    if (is_complete && !is_closed) is_complete = fail_to_write(output, error);
    if (output->target[0] == '\0') return is_complete;

    if (is_complete && !io_rename(temp_path, output->target))
        is_complete = fail_to_write(output, error);
    if (!is_complete) remove_temp();
    has_temp = false;
    return is_complete;
}
