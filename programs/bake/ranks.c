#include "bake/ranks.h"

#include "io/number.h"

#include <stdio.h>
#include <stdlib.h>

// Slurm numbers its own steps from here, such as a batch script and the shell of salloc.
#define FIRST_RESERVED_STEP 0xFFFFFFF0u

#ifdef BAKE_MPI_MODULE
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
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

static uint32_t variable_or(const char *name, uint32_t fallback)
{
    const char *text = getenv(name);
    uint64_t value = 0;
    return text && io_parse_whole(io_text_of(text), &value) && value <= UINT32_MAX ? (uint32_t)value
                                                                                   : fallback;
}

// A command that is typed into the shell of srun --pty runs once, whatever the step's size. The
// tasks of an srun that is typed there may inherit the variable, but have no terminal.
static bool is_in_slurm_shell(void)
{
    FILE *const terminal = getenv("SLURM_PTY_PORT") ? fopen("/dev/tty", "r") : NULL;
    if (!terminal) return false;
    fclose(terminal);
    return true;
}

// A batch script has SLURM_PROCID and SLURM_NTASKS too, but runs once. Only srun counts a step's
// tasks. The count is 0 for any other process.
static bake_ranks slurm_tasks(void)
{
    const bake_ranks tasks = {.own = variable_or("SLURM_PROCID", UINT32_MAX),
                              .count = variable_or("SLURM_STEP_NUM_TASKS", 0),
                              .local = variable_or("SLURM_LOCALID", 0)};
    const bool is_task = tasks.own < tasks.count &&
                         variable_or("SLURM_STEP_ID", 0) < FIRST_RESERVED_STEP &&
                         !is_in_slurm_shell();
    return is_task ? tasks : (bake_ranks){.count = 0};
}

bool bake_join_ranks(bool has_shard, bake_ranks *ranks, io_error *error)
{
    // Open MPI and MPICH start a daemon on each node with srun, whose variables the ranks inherit.
    const bool is_under_mpirun = getenv("OMPI_COMM_WORLD_SIZE") || getenv("MPI_LOCALNRANKS");
    const bake_ranks tasks = slurm_tasks();
    const bool is_under_srun = tasks.count > 0 && !is_under_mpirun;
    *ranks = is_under_srun && !has_shard ? tasks : (bake_ranks){.count = 1};
#ifdef BAKE_MPI_MODULE
    if (!is_under_srun && (is_under_mpirun || getenv("PMIX_RANK") || getenv("PMI_RANK"))) {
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
