// The only code that links MPI. It is built as a module, which ranks.c loads with dlopen.
#include "bake/ranks.h"

#include <mpi.h>
#include <stddef.h>

static bake_ranks join(void)
{
    int level, own, count, local;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &own);
    MPI_Comm_size(MPI_COMM_WORLD, &count);

    MPI_Comm machine;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, own, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local);
    MPI_Comm_free(&machine);
    return (bake_ranks){.own = (uint32_t)own, .count = (uint32_t)count, .local = (uint32_t)local};
}

static bool leave(bool ok)
{
    MPI_Allreduce(MPI_IN_PLACE, &ok, 1, MPI_C_BOOL, MPI_LAND, MPI_COMM_WORLD);
    MPI_Finalize();
    return ok;
}

const bake_mpi bake_mpi_module = {join, leave};
