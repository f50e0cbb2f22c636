// An OpenCL loader that passes calls on to the system's, and misbehaves as it is told to. Its
// one device claims to be a GPU.
#ifndef TESTS_BACKEND_FAULTY_LOADER_H
#define TESTS_BACKEND_FAULTY_LOADER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct loader_faults {
    bool has_no_platform;
    bool is_a_cpu;
    bool cannot_build;
    bool garbles_results;
    bool rounds_loosely;    ///< It does not offer correctly rounded roots and quotients.
    size_t max_buffer_size; ///< 0 is the device's own.
    size_t failing_call;    ///< Counted from 1, among those that do work; 0 fails none.

    size_t calls, launches;
    long live_objects;
} loader_faults;

/// The name of the loader's loader_faults, for dlsym.
#define FAULTS_SYMBOL "faults"

#endif
