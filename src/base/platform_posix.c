#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#endif

#include "base/platform.h"

#include "shared/floats.h"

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

long vf_process_id(void)
{
    return getpid();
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
    // Android has aligned_alloc only from version 9, and iOS from 13.
    void *memory;
    return posix_memalign(&memory, alignment, size) == 0 ? memory : NULL;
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
        search->is_llvm = library->dlpi_name && strstr(library->dlpi_name, "libLLVM");
        return 1;
    }
    search->place++;
    return 0;
}

static size_t count_libraries(void)
{
    library_search all = {.address = UINTPTR_MAX};
    dl_iterate_phdr(visit_library, &all);
    return all.place;
}

// A graphics driver may have loaded LLVM before OpenCL's did.
static bool is_a_drivers(const vf_drivers *drivers, const struct sigaction *action)
{
    library_search owner = {.address = (uintptr_t)action->sa_handler};
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN &&
           dl_iterate_phdr(visit_library, &owner) &&
           (owner.is_llvm || (owner.place >= drivers->first && owner.place < drivers->end));
}

void vf_guard_signal_handlers(vf_drivers *drivers, void (*work)(void *data), void *data)
{
    struct sigaction before[NSIG] = {0}, after;
    for (int number = 1; number < NSIG; number++) sigaction(number, NULL, &before[number]);
    const size_t loaded = count_libraries();
    // LLVM also replaces the thread's signal stack, which AddressSanitizer frees as its own.
    stack_t stack;
    const bool has_stack = sigaltstack(NULL, &stack) == 0;
    work(data);
    if (has_stack) sigaltstack(&stack, NULL);
    if (!drivers->are_loaded) *drivers = (vf_drivers){true, loaded, count_libraries()};

    for (int number = 1; number < NSIG; number++)
        if (sigaction(number, NULL, &after) == 0 && after.sa_handler != before[number].sa_handler &&
            is_a_drivers(drivers, &after))
            sigaction(number, &before[number], NULL);
}
#else
void vf_guard_signal_handlers(vf_drivers *drivers, void (*work)(void *data), void *data)
{
    work(data);
    drivers->are_loaded = true;
}
#endif

#ifdef __GLIBC__
// The C++ ABI's atexit takes an argument and can be undone, so it needs no global state.
// NOLINTBEGIN(bugprone-reserved-identifier)
int __cxa_atexit(void (*run)(void *data), void *data, void *owner);
void __cxa_finalize(void *owner);
// NOLINTEND(bugprone-reserved-identifier)

static void run_exit_hook(void *data)
{
    const vf_exit_hook *hook = data;
    if (hook->process == getpid()) hook->run(hook->data); // A forked child has no other threads.
}

void vf_exit_hook_add(vf_exit_hook *hook)
{
    if (hook->process == 0) hook->process = getpid();
    __cxa_atexit(run_exit_hook, hook, hook);
}

void vf_exit_hook_remove(vf_exit_hook *hook)
{
    if (hook->process != 0) __cxa_finalize(hook);
}
#else
void vf_exit_hook_add(vf_exit_hook *hook)
{
    (void)hook;
}

void vf_exit_hook_remove(vf_exit_hook *hook)
{
    (void)hook;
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
