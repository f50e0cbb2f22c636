// An OpenCL loader that keeps a record of the calls that it passes on to the system's, and
// misbehaves as it is told to. Its devices claim to be large GPUs.
#ifndef TESTS_BACKEND_FAULTY_LOADER_H
#define TESTS_BACKEND_FAULTY_LOADER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct loader_faults {
    bool has_no_platform;
    bool is_a_cpu;
    bool cannot_build;
    bool garbles_results;
    /// It compiles the kernels with the first of these texts written over by the second.
    const char *miscompiles[2];
    bool rounds_loosely;    ///< It does not offer correctly rounded roots and quotients.
    size_t max_buffer_size; ///< 0 is the device's own.
    size_t max_group_size;  ///< Likewise.
    unsigned compute_units; ///< 0 is an H100's.
    unsigned extra_devices; ///< How many more times it lists its one device.
    const char *platform;   ///< Part of the name of the one platform to show; NULL is the first.
    const char *driver_version; ///< NULL is the driver's own.
    bool hides_loop_limit;      ///< The test for drivers that cut loops short finds none.
    size_t failing_call;        ///< Counted from 1, among those that do work; 0 fails none.
    atomic_bool holds_builds;   ///< Builds wait while it is set.
    const char *watched;        ///< The start of memory whose transfers it counts.
    size_t watched_size;

    atomic_size_t calls, listings, source_builds, binary_builds;
    atomic_size_t launches, most_items, largest_group;
    atomic_size_t bytes_moved, watched_bytes_moved;
    atomic_long live_objects;
} loader_faults;

/// The name of the loader's loader_faults, for dlsym.
#define FAULTS_SYMBOL "faults"

#endif
