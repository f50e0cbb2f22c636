// Solves a graph's Laplacian by conjugate gradients, with an incomplete Cholesky preconditioner.
#ifndef VF_GRAPH_SHARES_LAPLACIAN_H
#define VF_GRAPH_SHARES_LAPLACIAN_H

#include <stddef.h>
#include <stdint.h>

typedef struct vf_conductor {
    uint32_t low, high; ///< Two nodes.
    double conductance;
} vf_conductor;

typedef struct vf_laplacian {
    const vf_conductor *conductors; ///< In order of `low`.
    size_t conductor_count, node_count;
} vf_laplacian;

/// The doubles of scratch memory for each node.
#define VF_LAPLACIAN_VECTORS 3

/// Finds the potentials at which these currents, which add up to 0, flow into the nodes. It stops
/// when the residual, with each node's over its scale, is a hundredth of theirs. That is left in
/// `currents`.
void vf_solve_laplacian(vf_laplacian matrix, double *currents, const double *scales,
                        double *potentials, double *scratch);

#endif
