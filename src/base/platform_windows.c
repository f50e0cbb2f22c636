#include "base/platform.h"

#include "shared/floats.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <malloc.h>
#include <process.h>
#include <string.h>

uint32_t vf_core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

long vf_process_id(void)
{
    return (long)GetCurrentProcessId();
}

static unsigned __stdcall enter_thread(void *argument)
{
    const vf_thread *thread = argument;
    thread->main(thread->data);
    return 0;
}

bool vf_thread_start(vf_thread *thread)
{
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    return thread->handle != NULL;
}

void vf_thread_join(vf_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

bool vf_thread_is_current(const vf_thread *thread)
{
    return GetThreadId(thread->handle) == GetCurrentThreadId();
}

void vf_thread_yield(void)
{
    SwitchToThread();
}

void vf_mutex_init(vf_mutex *mutex)
{
    InitializeSRWLock((SRWLOCK *)mutex);
}

void vf_mutex_destroy(vf_mutex *mutex)
{
    (void)mutex;
}

void vf_mutex_lock(vf_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void vf_mutex_unlock(vf_mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void vf_condition_init(vf_condition *condition)
{
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void vf_condition_destroy(vf_condition *condition)
{
    (void)condition;
}

void vf_condition_wait(vf_condition *condition, vf_mutex *held)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)held, INFINITE, 0);
}

void vf_condition_wake_all(vf_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void *vf_system_allocate(size_t size, size_t alignment)
{
    return _aligned_malloc(size, alignment);
}

void vf_system_release(void *memory)
{
    _aligned_free(memory);
}

double vf_nanoseconds(void)
{
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return 1e9 * (double)ticks.QuadPart / (double)frequency.QuadPart;
}

void vf_make_folder(const char *path)
{
    CreateDirectoryA(path, NULL);
}

void vf_guard_signal_handlers(vf_drivers *drivers, void (*work)(void *data), void *data)
{
    work(data);
    drivers->are_loaded = true;
}

void vf_exit_hook_add(vf_exit_hook *hook)
{
    (void)hook;
}

void vf_exit_hook_remove(vf_exit_hook *hook)
{
    (void)hook;
}

// A bare name is not looked for in the current folder, where a download could have put such a file.
void *vf_library_open(const char *file)
{
    return LoadLibraryExA(file, NULL, strpbrk(file, "/\\") ? 0 : LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

vf_symbol *vf_library_symbol(void *library, const char *name)
{
    return (vf_symbol *)GetProcAddress(library, name);
}
