#include "graph/shares/laplacian.h"

#include "shared/floats.h"

#include <string.h>

#define TOLERANCE 0.01

/// The matrix is singular, so the preconditioner's diagonal is raised by this fraction.
#define SHIFT 0x1p-30

// Writes the inverses of the pivots, and 0 for a node with no conductor.
static void factorise(vf_laplacian matrix, double *inverses)
{
    const vf_conductor *end = matrix.conductors + matrix.conductor_count;
    memset(inverses, 0, matrix.node_count * sizeof *inverses);
    for (const vf_conductor *at = matrix.conductors; at < end; at++) {
        inverses[at->low] += (1 + SHIFT) * at->conductance;
        inverses[at->high] += (1 + SHIFT) * at->conductance;
    }
    for (const vf_conductor *at = matrix.conductors; at < end; at++)
        if (at->conductance > 0)
            inverses[at->high] -= at->conductance * at->conductance / inverses[at->low];
    for (size_t i = 0; i < matrix.node_count; i++)
        inverses[i] = inverses[i] > 0 ? 1 / inverses[i] : 0;
}

static void precondition(vf_laplacian matrix, const double *inverses, const double *in, double *out)
{
    const vf_conductor *end = matrix.conductors + matrix.conductor_count;
    for (size_t i = 0; i < matrix.node_count; i++) out[i] = in[i] * inverses[i];
    for (const vf_conductor *at = matrix.conductors; at < end; at++)
        out[at->high] += at->conductance * inverses[at->high] * out[at->low];
    for (const vf_conductor *at = end; at > matrix.conductors;) {
        at--;
        out[at->low] += at->conductance * inverses[at->low] * out[at->high];
    }
}

static void multiply(vf_laplacian matrix, const double *in, double *out)
{
    const vf_conductor *end = matrix.conductors + matrix.conductor_count;
    memset(out, 0, matrix.node_count * sizeof *out);
    for (const vf_conductor *at = matrix.conductors; at < end; at++) {
        const double current = at->conductance * (in[at->low] - in[at->high]);
        out[at->low] += current;
        out[at->high] -= current;
    }
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

static double scaled_square(const double *values, const double *scales, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        if (scales[i] > 0) sum += values[i] * values[i] / (scales[i] * scales[i]);
    return sum;
}

void vf_solve_laplacian(vf_laplacian matrix, double *currents, const double *scales,
                        double *potentials, double *scratch)
{
    const size_t count = matrix.node_count;
    double *inverses = scratch, *direction = inverses + count, *image = direction + count;
    factorise(matrix, inverses);
    memset(potentials, 0, count * sizeof *potentials);
    memset(direction, 0, count * sizeof *direction);

    const double goal = TOLERANCE * TOLERANCE * scaled_square(currents, scales, count);
    double last_energy = 1;
    for (size_t step = 0; step < count && scaled_square(currents, scales, count) > goal; step++) {
        precondition(matrix, inverses, currents, image);
        const double energy = dot(currents, image, count), kept = energy / last_energy;
        for (size_t i = 0; i < count; i++) direction[i] = image[i] + kept * direction[i];
        multiply(matrix, direction, image);
        const double curvature = dot(direction, image, count);
        if (!(energy > 0 && curvature > 0)) return;

        const double length = energy / curvature;
        for (size_t i = 0; i < count; i++) {
            potentials[i] += length * direction[i];
            currents[i] -= length * image[i];
        }
        last_energy = energy;
    }
}
