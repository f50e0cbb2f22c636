// What the library needs from the operating system.
#ifndef VF_BASE_PLATFORM_H
#define VF_BASE_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
// Each is one pointer wide, which keeps <windows.h> out of the other files.
typedef void *vf_mutex, *vf_condition, *vf_thread_handle;
#else
#include <pthread.h>
typedef pthread_mutex_t vf_mutex;
typedef pthread_cond_t vf_condition;
typedef pthread_t vf_thread_handle;
#endif

typedef struct vf_thread {
    vf_thread_handle handle;
    void (*main)(void *data);
    void *data;
} vf_thread;

/// The cores that this process may run on.
uint32_t vf_core_count(void);

/// Differs in a forked child, which has none of its parent's threads.
long vf_process_id(void);

/// Runs `thread->main(thread->data)`. The struct must stay in place until it is joined.
bool vf_thread_start(vf_thread *thread);
void vf_thread_join(vf_thread *thread);
bool vf_thread_is_current(const vf_thread *thread);
void vf_thread_yield(void);

void vf_mutex_init(vf_mutex *mutex);
void vf_mutex_destroy(vf_mutex *mutex);
void vf_mutex_lock(vf_mutex *mutex);
void vf_mutex_unlock(vf_mutex *mutex);

void vf_condition_init(vf_condition *condition);
void vf_condition_destroy(vf_condition *condition);
void vf_condition_wait(vf_condition *condition, vf_mutex *held);
void vf_condition_wake_all(vf_condition *condition);

void *vf_system_allocate(size_t size, size_t alignment);
void vf_system_release(void *memory);

/// A steady clock.
double vf_nanoseconds(void);

/// Creates one folder, and does nothing if it cannot.
void vf_make_folder(const char *path);

/// The libraries that came with the drivers, by their places in the order of loading.
typedef struct vf_drivers {
    bool are_loaded;
    size_t first, end;
} vf_drivers;

/// Runs `work`, and then puts back the signal handlers that the drivers replaced meanwhile. Those
/// that the host installed are kept. The first work that is guarded must be to load the drivers.
void vf_guard_signal_handlers(vf_drivers *drivers, void (*work)(void *data), void *data);

/// A function for exit to call before it tears down the libraries that are loaded so far.
typedef struct vf_exit_hook {
    void (*run)(void *data);
    void *data;
    long process;
} vf_exit_hook;

/// A hook may be added several times. It stays in place until it is removed, which may also run it.
/// Both do nothing but with glibc; Windows ends other threads before it unloads anything.
void vf_exit_hook_add(vf_exit_hook *hook);
void vf_exit_hook_remove(vf_exit_hook *hook);

/// Loads a shared library for the rest of the process's life, or returns NULL.
void *vf_library_open(const char *file);

/// A function, to be cast to its true type.
typedef void vf_symbol(void);
vf_symbol *vf_library_symbol(void *library, const char *name);

#endif
