#include "base/platform.h"

#include <dlfcn.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <link.h>
#endif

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

void vf_condition_init(vf_condition *condition)
{
    pthread_cond_init(condition, NULL);
}

void vf_condition_destroy(vf_condition *condition)
{
    pthread_cond_destroy(condition);
}

void vf_condition_wait(vf_condition *condition, vf_mutex *held)
{
    pthread_cond_wait(condition, held);
}

void vf_condition_wake_all(vf_condition *condition)
{
    pthread_cond_broadcast(condition);
}

void *vf_system_allocate(size_t size, size_t alignment)
{
    return aligned_alloc(alignment, size);
}

void vf_system_release(void *memory)
{
    free(memory);
}

double vf_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

void vf_make_folder(const char *path)
{
    mkdir(path, 0777);
}

#ifdef __linux__
typedef struct library_search {
    uintptr_t address;
    size_t place; ///< In the order of loading: of the library with the address, or past the last.
    bool is_llvm;
} library_search;

static int visit_library(struct dl_phdr_info *library, size_t size, void *data)
{
    (void)size;
    library_search *search = data;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (search->address - library->dlpi_addr - segment->p_vaddr >= segment->p_memsz) continue;
        search->is_llvm = strstr(library->dlpi_name, "libLLVM") != NULL;
        return 1;
    }
    search->place++;
    return 0;
}

void vf_guard_signal_handlers(void (*work)(void *data), void *data)
{
    struct sigaction before[NSIG] = {0}, after;
    for (int number = 1; number < NSIG; number++) sigaction(number, NULL, &before[number]);
    library_search loaded = {.address = UINTPTR_MAX};
    dl_iterate_phdr(visit_library, &loaded);

    work(data);

    // A driver's handler is in a library that came with it, or else in LLVM, which a graphics
    // driver may have loaded already.
    for (int number = 1; number < NSIG; number++) {
        if (sigaction(number, NULL, &after) || after.sa_handler == before[number].sa_handler ||
            after.sa_handler == SIG_DFL || after.sa_handler == SIG_IGN)
            continue;
        library_search owner = {.address = (uintptr_t)after.sa_handler};
        if (dl_iterate_phdr(visit_library, &owner) &&
            (owner.place >= loaded.place || owner.is_llvm))
            sigaction(number, &before[number], NULL);
    }
}
#else
void vf_guard_signal_handlers(void (*work)(void *data), void *data)
{
    work(data);
}
#endif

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
