// What the library needs from the operating system.
#ifndef VF_BASE_PLATFORM_H
#define VF_BASE_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
// Each is one pointer wide, which keeps <windows.h> out of the other files.
typedef void *vf_mutex, *vf_signal, *vf_thread_handle;
#else
#include <pthread.h>
typedef pthread_mutex_t vf_mutex;
typedef pthread_cond_t vf_signal;
typedef pthread_t vf_thread_handle;
#endif

typedef struct vf_thread {
    vf_thread_handle handle;
    void (*main)(void *data);
    void *data;
} vf_thread;

/// The cores that this process may run on.
uint32_t vf_core_count(void);

/// Runs `thread->main(thread->data)`. The struct must stay in place until it is joined.
bool vf_thread_start(vf_thread *thread);
void vf_thread_join(vf_thread *thread);
bool vf_thread_is_current(const vf_thread *thread);
void vf_thread_yield(void);

void vf_mutex_init(vf_mutex *mutex);
void vf_mutex_destroy(vf_mutex *mutex);
void vf_mutex_lock(vf_mutex *mutex);
void vf_mutex_unlock(vf_mutex *mutex);

void vf_signal_init(vf_signal *signal);
void vf_signal_destroy(vf_signal *signal);
void vf_signal_wait(vf_signal *signal, vf_mutex *held);
void vf_signal_wake_all(vf_signal *signal);

void *vf_system_allocate(size_t size, size_t alignment);
void vf_system_release(void *memory);

/// Loads a shared library for the rest of the process's life, or returns NULL.
void *vf_library_open(const char *file);

/// A function, to be cast to its true type.
typedef void vf_symbol(void);
vf_symbol *vf_library_symbol(void *library, const char *name);

#endif
