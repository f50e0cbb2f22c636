#include "bake/ranks.h"

#ifdef BAKE_MPI_MODULE
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The module is beside the program in the build tree, and in the library folder once installed.
static bool load_module(const bake_mpi **mpi, io_error *error)
{
    char folder[PATH_MAX];
    if (!realpath("/proc/self/exe", folder))
        return IO_FAIL(error, "cannot find the program's folder, to load MPI: %s", strerror(errno));
    *strrchr(folder, '/') = '\0';

    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/" BAKE_MPI_MODULE, folder);
    if (access(path, F_OK) != 0)
        snprintf(path, sizeof path, "%s/" BAKE_MPI_FOLDER "/" BAKE_MPI_MODULE, folder);

    // Open MPI's own plug-ins look its symbols up globally.
    void *const module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    *mpi = module ? dlsym(module, "bake_mpi_module") : NULL;
    return *mpi || IO_FAIL(error,
                           "a bake across ranks needs MPI, which cannot be loaded (%s); "
                           "install it, or split the bake with --shard and no launcher",
                           dlerror());
}
#endif

bool bake_join_ranks(bake_ranks *ranks, io_error *error)
{
    *ranks = (bake_ranks){.count = 1};
#ifdef BAKE_MPI_MODULE
    // A launcher sets one of these in each process that it starts.
    if (getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK") || getenv("PMI_RANK")) {
        const bake_mpi *mpi;
        if (!load_module(&mpi, error)) return false;
        *ranks = mpi->join();
        ranks->mpi = mpi;
    }
#else
    (void)error;
#endif
    return true;
}

bool bake_leave_ranks(bake_ranks ranks, bool ok)
{
    return ranks.mpi ? ranks.mpi->leave(ok) : ok;
}
