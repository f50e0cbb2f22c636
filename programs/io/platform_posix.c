#include "io/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(IO_PATH_SIZE >= PATH_MAX, "realpath may fill PATH_MAX bytes");

void io_set_up_standard_streams(void)
{
}

bool io_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

uint64_t io_memory_size(void)
{
    return (uint64_t)sysconf(_SC_PAGESIZE) * (uint64_t)sysconf(_SC_PHYS_PAGES);
}

// As the XDG Base Directory Specification has it.
bool io_find_cache_folder(char *path, size_t capacity)
{
    const char *const cache = getenv("XDG_CACHE_HOME"), *const home = getenv("HOME");
    if (cache && cache[0] == '/')
        return (size_t)snprintf(path, capacity, "%s/voroflood", cache) < capacity;
    return home && (size_t)snprintf(path, capacity, "%s/.cache/voroflood", home) < capacity;
}

const char *io_errno_text(void)
{
    return strerror(errno);
}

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

void io_end_on_closed_pipe(void)
{
}

static _Thread_local sigset_t blocked_before;

void io_block_signals(void)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &blocked_before);
}

void io_unblock_signals(void)
{
    pthread_sigmask(SIG_SETMASK, &blocked_before, NULL);
}

bool io_is_separator(char c)
{
    return c == '/';
}

size_t io_folder_length(const char *path)
{
    const char *const slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

static bool describe(const struct stat *file, io_file_status *status)
{
    *status = (io_file_status){.is_regular = S_ISREG(file->st_mode),
                               .is_folder = S_ISDIR(file->st_mode),
                               .size = (uint64_t)file->st_size,
                               .device = (uint64_t)file->st_dev,
                               .id = file->st_ino,
                               .permissions = file->st_mode & 0777};
    return true;
}

bool io_get_path_status(const char *path, io_file_status *status)
{
    struct stat file;
    return stat(path, &file) == 0 && describe(&file, status);
}

bool io_get_stream_status(FILE *stream, io_file_status *status)
{
    struct stat file;
    return fstat(fileno(stream), &file) == 0 && describe(&file, status);
}

bool io_exists(const char *path)
{
    struct stat file;
    return lstat(path, &file) == 0;
}

bool io_resolve_for_writing(const char *path, char target[IO_PATH_SIZE])
{
    return access(path, W_OK) == 0 && realpath(path, target);
}

FILE *io_open_for_reading(const char *path)
{
    return fopen(path, "rb");
}

int io_create_file(const char *path, const io_file_status *replaced)
{
    const mode_t permissions = replaced ? (mode_t)replaced->permissions : 0666;
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, permissions);
    if (descriptor >= 0 && replaced) fchmod(descriptor, permissions); // Whatever the umask.
    return descriptor;
}

int io_native_handle(FILE *stream)
{
    return fileno(stream);
}

bool io_sync_file(FILE *stream)
{
    return fflush(stream) == 0 && fsync(fileno(stream)) == 0;
}

void io_sync_folder(const char *path)
{
    const int descriptor = open(path, O_RDONLY);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

bool io_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool io_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool io_rename_if_free(const char *from, const char *to)
{
    if (link(from, to) != 0) // Some file systems have no links.
        return errno != EEXIST && io_rename(from, to);
    unlink(from);
    return true;
}

const char io_encoding_advice[] = "iconv --list names them";

io_decoding io_decode(io_text text, const char *encoding, char *out, size_t *length)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return IO_UNKNOWN_ENCODING;
    char *in = (char *)text.start, *end = out;
    size_t capacity = 4 * text.length;
    const bool ok = iconv(converter, &in, &text.length, &end, &capacity) != (size_t)-1;
    iconv_close(converter);
    *length = (size_t)(end - out);
    return ok ? IO_DECODED : IO_DAMAGED_TEXT;
}
