#include "base/platform.h"

#include <dlfcn.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

uint32_t vf_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (uint32_t)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

static void *enter_thread(void *argument)
{
    const vf_thread *thread = argument;
    thread->main(thread->data);
    return NULL;
}

bool vf_thread_start(vf_thread *thread)
{
    return pthread_create(&thread->handle, NULL, enter_thread, thread) == 0;
}

void vf_thread_join(vf_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

bool vf_thread_is_current(const vf_thread *thread)
{
    return pthread_equal(thread->handle, pthread_self());
}

void vf_thread_yield(void)
{
    sched_yield();
}

void vf_mutex_init(vf_mutex *mutex)
{
    pthread_mutex_init(mutex, NULL);
}

void vf_mutex_destroy(vf_mutex *mutex)
{
    pthread_mutex_destroy(mutex);
}

void vf_mutex_lock(vf_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void vf_mutex_unlock(vf_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

void vf_signal_init(vf_signal *signal)
{
    pthread_cond_init(signal, NULL);
}

void vf_signal_destroy(vf_signal *signal)
{
    pthread_cond_destroy(signal);
}

void vf_signal_wait(vf_signal *signal, vf_mutex *held)
{
    pthread_cond_wait(signal, held);
}

void vf_signal_wake_all(vf_signal *signal)
{
    pthread_cond_broadcast(signal);
}

void *vf_system_allocate(size_t size, size_t alignment)
{
    return aligned_alloc(alignment, size);
}

void vf_system_release(void *memory)
{
    free(memory);
}

void *vf_library_open(const char *file)
{
    return dlopen(file, RTLD_NOW | RTLD_LOCAL);
}

vf_symbol *vf_library_symbol(void *library, const char *name)
{
    void *address = dlsym(library, name);
    vf_symbol *symbol;
    memcpy(&symbol, &address, sizeof symbol);
    return symbol;
}
