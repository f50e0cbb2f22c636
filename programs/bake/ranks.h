// The processes that mpirun has started on one bake. Without MPI there is one.
#ifndef PROGRAMS_BAKE_RANKS_H
#define PROGRAMS_BAKE_RANKS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct bake_ranks {
    uint32_t own, count;
    bool uses_mpi;
} bake_ranks;

bake_ranks bake_join_ranks(void);

/// Waits for all ranks, and returns whether all were `ok`.
bool bake_leave_ranks(bake_ranks ranks, bool ok);

#endif
