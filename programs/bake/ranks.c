#include "bake/ranks.h"

#ifdef CLI_HAS_MPI
#include <mpi.h>
#include <stdlib.h>
#endif

bake_ranks bake_join_ranks(void)
{
#ifdef CLI_HAS_MPI
    // With no launcher, MPI would start a daemon for the one process.
    if (getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK") || getenv("PMI_RANK")) {
        int level, own, count;
        MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &level);
        MPI_Comm_rank(MPI_COMM_WORLD, &own);
        MPI_Comm_size(MPI_COMM_WORLD, &count);
        return (bake_ranks){(uint32_t)own, (uint32_t)count, true};
    }
#endif
    return (bake_ranks){0, 1, false};
}

bool bake_leave_ranks(bake_ranks ranks, bool ok)
{
    if (!ranks.uses_mpi) return ok;
#ifdef CLI_HAS_MPI
    MPI_Allreduce(MPI_IN_PLACE, &ok, 1, MPI_C_BOOL, MPI_LAND, MPI_COMM_WORLD);
    MPI_Finalize();
#endif
    return ok;
}
