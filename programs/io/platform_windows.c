// windows.manifest makes UTF-8 the process's code page, and so that of its arguments, its
// environment and the functions that end in A.
#include "io/platform.h"

#include "io/number.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>

static void (*_Atomic signal_clean_up)(void);

// The console is the shell's, which keeps its code page after the program has ended.
static UINT shells_code_page = CP_UTF8;

static void restore_console(void)
{
    if (shells_code_page != CP_UTF8) SetConsoleOutputCP(shells_code_page);
}

static BOOL end_with(UINT status)
{
    if (signal_clean_up) signal_clean_up();
    restore_console();
    return TerminateProcess(GetCurrentProcess(), status);
}

// Ctrl+C, Ctrl+Break and closing the window run this on a thread of its own.
static BOOL WINAPI on_console_event(DWORD event)
{
    (void)event;
    return end_with(STATUS_CONTROL_C_EXIT);
}

void io_clean_up_on_signals(void (*clean_up)(void))
{
    static atomic_bool has_handler;
    signal_clean_up = clean_up;
    if (!atomic_exchange(&has_handler, true)) SetConsoleCtrlHandler(on_console_event, TRUE);
}

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

// After a partial write errno may be anything, but a pipe only fails when its reader has gone.
// The status is what a POSIX shell gives for SIGPIPE.
void io_end_on_closed_pipe(void)
{
    if (!ferror(stdout) || GetFileType(handle_of(stdout)) != FILE_TYPE_PIPE) return;
    fflush(stderr);
    end_with(141);
}

void io_block_signals(void)
{
}

void io_unblock_signals(void)
{
}

void io_set_up_standard_streams(void)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IOFBF, 4096); // Or MinGW's printf would write it a byte at a time.

    shells_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    io_clean_up_on_signals(NULL);
}

// _isatty is also true of NUL.
bool io_is_terminal(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

uint64_t io_memory_size(void)
{
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? memory.ullTotalPhys : UINT64_MAX;
}

bool io_find_cache_folder(char *path, size_t capacity)
{
    const char *const local = getenv("LOCALAPPDATA");
    return local && (size_t)snprintf(path, capacity, "%s\\voroflood", local) < capacity;
}

const char *io_errno_text(void)
{
    if (errno == EBUSY) return "Another program has it open";
    if (errno == EILSEQ) return "Windows does not allow that name";
    return strerror(errno);
}

static int errno_for(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return EACCES;
    case ERROR_SHARING_VIOLATION: return EBUSY;
    case ERROR_DISK_FULL: return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_NAME: return EILSEQ;
    default: return EIO;
    }
}

static bool check(BOOL has_succeeded)
{
    if (!has_succeeded) errno = errno_for(GetLastError());
    return has_succeeded;
}

bool io_is_separator(char c)
{
    return c == '/' || c == '\\';
}

// "D:name" is in the current folder of a drive.
size_t io_folder_length(const char *path)
{
    const size_t drive_length = path[0] && path[1] == ':' ? 2 : 0;
    size_t length = strlen(path);
    while (length > drive_length && !io_is_separator(path[length - 1])) length--;
    return length;
}

// Returns NULL if it fails. The flag lets it open a folder too.
static HANDLE open_shared(const char *path, DWORD access, DWORD disposition)
{
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const HANDLE file =
        CreateFileA(path, access, sharing, NULL, disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return check(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

static int open_descriptor(const char *path, DWORD access, DWORD disposition)
{
    const HANDLE file = open_shared(path, access, disposition);
    const int descriptor = file ? _open_osfhandle((intptr_t)file, _O_BINARY) : -1;
    if (file && descriptor < 0) CloseHandle(file);
    return descriptor;
}

// The C library's stat has no ids, and its sizes have 32 bits.
static bool describe(HANDLE file, io_file_status *status)
{
    *status = (io_file_status){.is_regular = false};
    if (GetFileType(file) != FILE_TYPE_DISK) return true;
    BY_HANDLE_FILE_INFORMATION found;
    if (!check(GetFileInformationByHandle(file, &found))) return false;
    status->is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    status->is_regular = !status->is_folder;
    status->size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    status->device = found.dwVolumeSerialNumber;
    status->id = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow;
    return true;
}

bool io_get_path_status(const char *path, io_file_status *status)
{
    const HANDLE file = open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!file) return false;
    const bool ok = describe(file, status);
    CloseHandle(file);
    return ok;
}

bool io_get_stream_status(FILE *stream, io_file_status *status)
{
    return describe(handle_of(stream), status);
}

bool io_exists(const char *path)
{
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

// Asking for the right to delete finds a file that a spreadsheet holds, before the work is done.
bool io_resolve_for_writing(const char *path, char target[IO_PATH_SIZE])
{
    const HANDLE file = open_shared(path, GENERIC_WRITE | DELETE, OPEN_EXISTING);
    if (!file) return false;
    const DWORD length = GetFinalPathNameByHandleA(file, target, IO_PATH_SIZE, 0);
    CloseHandle(file);
    // The drivers of some virtual disks cannot tell.
    if (length == 0 || length >= IO_PATH_SIZE) snprintf(target, IO_PATH_SIZE, "%s", path);
    return true;
}

FILE *io_open_for_reading(const char *path)
{
    const int descriptor = open_descriptor(path, GENERIC_READ, OPEN_EXISTING);
    if (descriptor < 0) return NULL;
    io_file_status status;
    const bool is_folder =
        describe((HANDLE)_get_osfhandle(descriptor), &status) && status.is_folder;
    FILE *const stream = is_folder ? NULL : _fdopen(descriptor, "rb");
    if (!stream) _close(descriptor);
    if (is_folder) errno = EISDIR;
    return stream;
}

// A file inherits its permissions from its folder.
int io_create_file(const char *path, const io_file_status *replaced)
{
    (void)replaced;
    return open_descriptor(path, GENERIC_WRITE, CREATE_NEW);
}

// Only 32 bits of a handle are significant.
int io_native_handle(FILE *stream)
{
    return (int)(intptr_t)handle_of(stream);
}

bool io_sync_file(FILE *stream)
{
    return fflush(stream) == 0 && check(FlushFileBuffers(handle_of(stream)));
}

// Each rename is written through instead.
void io_sync_folder(const char *path)
{
    (void)path;
}

bool io_make_folder(const char *path)
{
    return check(CreateDirectoryA(path, NULL));
}

// A virus scanner or the search index may hold a new file for a moment, so this tries for a second.
static bool move_file(const char *from, const char *to, DWORD flags)
{
    for (DWORD milliseconds = 1; !check(MoveFileExA(from, to, flags | MOVEFILE_WRITE_THROUGH));
         milliseconds *= 2) {
        if ((errno != EBUSY && errno != EACCES) || milliseconds > 512) return false;
        Sleep(milliseconds);
    }
    return true;
}

bool io_rename(const char *from, const char *to)
{
    return move_file(from, to, MOVEFILE_REPLACE_EXISTING);
}

bool io_rename_if_free(const char *from, const char *to)
{
    return move_file(from, to, 0);
}

// Windows has numbers for these, but no converter.
enum {
    UTF_16_LE = 1200,
    UTF_16_BE = 1201,
};

const char io_encoding_advice[] = "give a code page's number, as in cp932";

// Returns 0 for a name that is not known.
static UINT code_page_named(io_text name)
{
    static const struct {
        const char *names;
        UINT page;
    } named[] = {
        {"utf-8|utf8", CP_UTF8},
        {"utf-16|utf-16le", UTF_16_LE},
        {"utf-16be", UTF_16_BE},
        {"latin1", 28591},
        {"shift_jis|shift-jis|sjis", 932},
        {"gbk|gb2312", 936},
        {"gb18030", 54936},
        {"euc-kr", 949},
        {"big5", 950},
        {"koi8-r", 20866},
        {"macintosh", 10000},
    };
    for (size_t i = 0; i < sizeof named / sizeof *named; i++)
        if (io_index_in(named[i].names, name) >= 0) return named[i].page;

    const bool is_iso = io_take_prefix(&name, io_text_of("iso-8859-"));
    uint64_t number;
    if (!(is_iso || io_take_prefix(&name, io_text_of("windows-")) ||
          io_take_prefix(&name, io_text_of("cp"))) ||
        !io_parse_whole(name, &number) || number > UINT16_MAX)
        return 0;
    const UINT page = (UINT)number + (is_iso ? 28590 : 0);
    return IsValidCodePage(page) ? page : 0;
}

static bool widen_utf16(io_text text, bool is_big_endian, wchar_t *wide, size_t *count)
{
    const bool has_big_mark = io_take_prefix(&text, io_text_of("\xFE\xFF"));
    if (!has_big_mark) io_take_prefix(&text, io_text_of("\xFF\xFE"));
    *count = text.length / 2;
    memcpy(wide, text.start, 2 * *count);
    if (is_big_endian || has_big_mark)
        for (size_t i = 0; i < *count; i++) wide[i] = _byteswap_ushort(wide[i]);
    return text.length % 2 == 0;
}

// Windows counts a text's length in an int, so both conversions go a line at a time.
static bool widen(io_text text, UINT page, wchar_t *wide, size_t *count)
{
    if (page == UTF_16_LE || page == UTF_16_BE)
        return widen_utf16(text, page == UTF_16_BE, wide, count);
    for (*count = 0; text.length > 0;) {
        const char *const start = text.start;
        io_take_line(&text);
        const int length = text.start - start < INT_MAX ? (int)(text.start - start) : 0;
        const int added =
            MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, start, length, wide + *count, length);
        if (added == 0) return false;
        *count += (size_t)added;
    }
    return true;
}

static bool narrow(const wchar_t *wide, size_t count, char *out, size_t *length)
{
    for (*length = 0; count > 0;) {
        size_t taken = 1;
        while (taken < count && taken < INT_MAX / 4 && wide[taken - 1] != L'\n') taken++;
        if (taken < count && IS_HIGH_SURROGATE(wide[taken - 1])) taken++;
        const int added = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, (int)taken,
                                              out + *length, 3 * (int)taken, NULL, NULL);
        if (added == 0) return false;
        *length += (size_t)added;
        wide += taken;
        count -= taken;
    }
    return true;
}

io_decoding io_decode(io_text text, const char *encoding, char *out, size_t *length)
{
    const UINT page = code_page_named(io_text_of(encoding));
    if (page == 0) return IO_UNKNOWN_ENCODING;
    wchar_t *const wide = malloc((text.length + 1) * sizeof *wide);
    if (!wide) return IO_NO_MEMORY_TO_DECODE;
    size_t count;
    const bool ok = widen(text, page, wide, &count) && narrow(wide, count, out, length);
    free(wide);
    return ok ? IO_DECODED : IO_DAMAGED_TEXT;
}
