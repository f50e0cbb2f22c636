// What the programs need from the operating system, beyond ISO C and the parts of POSIX that MinGW
// has. Paths are UTF-8. A call on a file that fails sets errno.
#ifndef PROGRAMS_IO_PLATFORM_H
#define PROGRAMS_IO_PLATFORM_H

#include "io/text.h"

#include <limits.h>
#include <stdint.h>
#include <stdio.h>

/// Bytes for any path. Windows' PATH_MAX is 260, which counts characters and can be exceeded.
enum {
    IO_PATH_SIZE = 4096
};

/// Makes the standard streams carry bytes unchanged, and a console show them as UTF-8. Standard
/// error may then be buffered, so flush a message that long work follows.
void io_set_up_standard_streams(void);

bool io_is_terminal(FILE *stream);

/// The machine's memory, in bytes.
uint64_t io_memory_size(void);

/// Finds the folder for voroflood's part of the user's cache, which need not exist.
bool io_find_cache_folder(char *path, size_t capacity);

/// What errno means, for a message.
const char *io_errno_text(void);

/// Installs handlers for Ctrl-C and the other fatal signals, which call `clean_up` and then end the
/// program. It replaces any earlier function, must be async-signal-safe, and may run on any thread.
void io_clean_up_on_signals(void (*clean_up)(void));

/// Ends the program quietly if standard output has failed because its pipe has no reader. On POSIX,
/// SIGPIPE has done that.
void io_end_on_closed_pipe(void);

/// Between these, no handler runs on the calling thread.
void io_block_signals(void);
void io_unblock_signals(void);

bool io_is_separator(char c);

/// The length of what stands before the file's own name.
size_t io_folder_length(const char *path);

typedef struct io_file_status {
    bool is_regular, is_folder;
    uint64_t size;
    uint64_t device, id; ///< The id is 0 if the file has none.
    unsigned permissions;
} io_file_status;

/// Follows links.
bool io_get_path_status(const char *path, io_file_status *status);
bool io_get_stream_status(FILE *stream, io_file_status *status);

static inline bool io_is_same_file(io_file_status file, io_file_status other)
{
    return file.id != 0 && file.id == other.id && file.device == other.device;
}

/// Whether the name is taken, if only by a link that leads nowhere.
bool io_exists(const char *path);

/// Finds the file that writing to `path` would change, behind any link. Fails if it may not.
bool io_resolve_for_writing(const char *path, char target[IO_PATH_SIZE]);

/// A file that is opened by either of these can still be renamed and removed.
FILE *io_open_for_reading(const char *path);

/// Creates a file whose name is free, and returns a descriptor for writing, or -1. The file gets
/// the permissions of `replaced`, unless that is NULL. Takes no lock that a signal could interrupt.
int io_create_file(const char *path, const io_file_status *replaced);

/// What libtiff takes for an open file: its descriptor, or on Windows its handle.
int io_native_handle(FILE *stream);

/// Flushes a stream, and waits until the disk has its bytes.
bool io_sync_file(FILE *stream);

/// Waits until the disk has the folder's names, if its file system can.
void io_sync_folder(const char *path);

bool io_make_folder(const char *path);

/// Renames a file in one step. The first replaces any file at `to`, and the second fails with
/// EEXIST.
bool io_rename(const char *from, const char *to);
bool io_rename_if_free(const char *from, const char *to);

typedef enum io_decoding {
    IO_DECODED,
    IO_UNKNOWN_ENCODING,
    IO_DAMAGED_TEXT,
    IO_NO_MEMORY_TO_DECODE,
} io_decoding;

/// Converts text to UTF-8, in `out`, which has room for four times as many bytes.
io_decoding io_decode(io_text text, const char *encoding, char *out, size_t *length);

/// Tells the user which encodings there are.
extern const char io_encoding_advice[];

#endif
