// The processes that mpirun has started on one bake. Without MPI there is one.
#ifndef VF_CLI_BAKE_RANKS_H
#define VF_CLI_BAKE_RANKS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct cli_ranks {
    uint32_t own, count;
    bool uses_mpi;
} cli_ranks;

cli_ranks cli_join_ranks(void);

/// Waits for all ranks, and returns whether all were `ok`.
bool cli_leave_ranks(cli_ranks ranks, bool ok);

#endif
