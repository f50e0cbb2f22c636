// The processes that share one bake: the ranks of mpirun, or the tasks of Slurm's srun. Without a
// launcher there is one.
#ifndef PROGRAMS_BAKE_RANKS_H
#define PROGRAMS_BAKE_RANKS_H

#include "io/error.h"

#include <stdint.h>

typedef struct bake_mpi bake_mpi;

typedef struct bake_ranks {
    uint32_t own, count;
    uint32_t local;      ///< This rank's index among the ranks on its own machine.
    const bake_mpi *mpi; ///< NULL without MPI, and then no rank waits for another.
} bake_ranks;

/// What the MPI module exports. Only that module links MPI, so the program starts without it.
struct bake_mpi {
    bake_ranks (*join)(void);
    bool (*leave)(bool ok);
};

/// Under an MPI launcher, loads the MPI module and starts MPI. Fails if the module cannot be
/// loaded. A task of srun that `has_shard` of its own is not given another.
bool bake_join_ranks(bool has_shard, bake_ranks *ranks, io_error *error);

/// With MPI, waits for all ranks. Returns whether all that it waited for were `ok`.
bool bake_leave_ranks(bake_ranks ranks, bool ok);

#endif
