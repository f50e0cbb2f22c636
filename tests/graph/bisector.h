// The part of two sites' bisector that is their border, worked out in fractions.
#ifndef TESTS_GRAPH_BISECTOR_H
#define TESTS_GRAPH_BISECTOR_H

#include "graph/big.h"

/// A position on the bisector: its distance past the sites' midpoint, in halves of their
/// separation, with the first site on the left. A denominator of 0 means infinity.
typedef struct fraction {
    big numerator, denominator;
} fraction;

typedef struct bisector {
    vf_point a, b;
    fraction start, end;
    bool is_shut_out; ///< By a limit that runs beside it.
} bisector;

typedef struct true_point {
    double x, y;
} true_point;

bisector bisector_of(vf_point a, vf_point b);

/// Keeps the part that is no nearer to another site.
void bisector_cut_by_site(bisector *line, vf_point other);
void bisector_cut_by_bounds(bisector *line, vf_rect bounds);
bool bisector_has_length(const bisector *line);

/// These are right to a few ulp of a double.
true_point bisector_point(const bisector *line, fraction place);
double bisector_distance(const bisector *line, fraction place);
double bisector_clearance(const bisector *line);

#endif
