// The MPI processes that share one bake. Without a launcher such as mpirun there is one.
#ifndef PROGRAMS_BAKE_RANKS_H
#define PROGRAMS_BAKE_RANKS_H

#include "io/error.h"

#include <stdint.h>

typedef struct bake_mpi bake_mpi;

typedef struct bake_ranks {
    uint32_t own, count;
    uint32_t local;      ///< This rank's index among the ranks on its own machine.
    const bake_mpi *mpi; ///< NULL without MPI.
} bake_ranks;

/// What the MPI module exports. Only that module links MPI, so the program starts without it.
struct bake_mpi {
    bake_ranks (*join)(void);
    bool (*leave)(bool ok);
};

/// Under a launcher, loads the MPI module and starts MPI. Fails if the module cannot be loaded.
bool bake_join_ranks(bake_ranks *ranks, io_error *error);

/// Waits for all ranks, and returns whether all were `ok`.
bool bake_leave_ranks(bake_ranks ranks, bool ok);

#endif
