// GeoJSON that the program wrote, as GEOS reads it.
#ifndef TESTS_CLI_SHAPES_H
#define TESTS_CLI_SHAPES_H

#include "cli/program.h"

#include <geos_c.h>
#include <jansson.h>

typedef struct shapes {
    json_t *root;
    GEOSGeometry **geometries; ///< NULL for a feature that has none.
    size_t count;
} shapes;

/// A group's set-up and tear-down: those of the scratch folder, and GEOS.
int shapes_enter(void **state);
int shapes_leave(void **state);

/// Fails the test unless every geometry is valid.
shapes read_shapes(const char *path);

void free_shapes(shapes all);

json_t *property_of(shapes all, size_t feature, const char *name);

double number_of(shapes all, size_t feature, const char *name);

/// 0 for NULL.
double area_of(const GEOSGeometry *geometry);

bool covers(const GEOSGeometry *geometry, double x, double y);

/// The polygons have no overlap, and together are the shape in this well-known text.
void assert_tiling(shapes pieces, const char *shape);

void assert_near(double value, double expected, double tolerance);

#endif
