#include "io/output.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void (*_Atomic signal_clean_up)(void);

static void on_fatal_signal(int number)
{
    signal_clean_up();
    signal(number, SIG_DFL);
    raise(number);
}

void io_clean_up_on_signals(void (*clean_up)(void))
{
    signal_clean_up = clean_up;
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        struct sigaction previous;
        sigaction(fatal[i], NULL, &previous);
        if (previous.sa_handler == SIG_IGN) continue; // As under nohup.
        sigaction(fatal[i], &(struct sigaction){.sa_handler = on_fatal_signal}, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); // A limit on file size then fails the write, as a full disk does.
}

// The temporary file. A signal handler has no other way to find it.
static char temp_path[PATH_MAX + 32];
static atomic_bool has_temp;

static void remove_temp(void)
{
    if (has_temp) unlink(temp_path);
    has_temp = false;
}

static bool fail_to_write(const io_output *output, io_error *error)
{
    return IO_FAIL(error, "cannot write %s: %s", output->name, strerror(errno));
}

static bool is_standard_output(const struct stat *file)
{
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
}

static mode_t permissions_of_new_files(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

// Creates the temporary file in the target's folder, since a rename cannot cross file systems.
static FILE *open_temp(const char *target, mode_t permissions)
{
    const char *const slash = strrchr(target, '/');
    const int folder_length = slash ? (int)(slash + 1 - target) : 0;
    snprintf(temp_path, sizeof temp_path, "%.*s.voroflood-XXXXXX", folder_length, target);
    io_clean_up_on_signals(remove_temp);

    // Set first, so that there is no moment when the file exists and a signal would miss it.
    has_temp = true;
    const int descriptor = mkstemp(temp_path);
    has_temp = descriptor >= 0;
    if (!has_temp) return NULL;

    fchmod(descriptor, permissions);
    FILE *const file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        remove_temp();
    }
    return file;
}

static FILE *open_path(const char *path, char target[PATH_MAX])
{
    struct stat existing;
    if (stat(path, &existing) != 0) {
        if (errno != ENOENT || path[0] == '\0') return NULL;
        snprintf(target, PATH_MAX, "%s", path);
        return open_temp(target, permissions_of_new_files());
    }
    if (is_standard_output(&existing)) return stdout;
    if (!S_ISREG(existing.st_mode)) return fopen(path, "wb");

    // Replace the file as writing to it would: behind any link, and only with permission.
    if (access(path, W_OK) != 0 || !realpath(path, target)) return NULL;
    return open_temp(target, existing.st_mode & 0777);
}

bool io_output_open(io_output *output, const char *path, io_error *error)
{
    const bool is_standard = !path || strcmp(path, "-") == 0;
    *output = (io_output){.name = is_standard ? "standard output" : path};
    output->file = is_standard ? stdout : open_path(path, output->target);
    if (!output->file) return fail_to_write(output, error);
    output->is_temporary = output->target[0] != '\0';

    // No progress bar if the results go to the terminal, where the two would be mixed.
    if (!isatty(fileno(output->file))) output->progress = io_progress_start("writing");
    return true;
}

bool io_output_write(io_output *output, const void *bytes, size_t size, io_error *error)
{
    return fwrite(bytes, 1, size, output->file) == size || fail_to_write(output, error);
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
    return fflush(output->file) == 0 && (!output->is_temporary || fsync(fileno(output->file)) == 0);
}

bool io_output_close(io_output *output, bool is_complete, io_error *error)
{
    io_progress_end(&output->progress);
    if (is_complete && !flush(output)) is_complete = fail_to_write(output, error);
    const bool is_closed = (output->file == stdout ? fflush(stdout) : fclose(output->file)) == 0;
    if (is_complete && !is_closed) is_complete = fail_to_write(output, error);
    if (output->target[0] == '\0') return is_complete;

    if (is_complete && rename(temp_path, output->target) != 0)
        is_complete = fail_to_write(output, error);
    if (!is_complete) remove_temp();
    has_temp = false;
    return is_complete;
}
