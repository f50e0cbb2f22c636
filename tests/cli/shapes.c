#include "cli/shapes.h"

#include <math.h>
#include <stdlib.h>

int shapes_enter(void **state)
{
    initGEOS(NULL, print_error);
    return scratch_enter(state);
}

int shapes_leave(void **state)
{
    finishGEOS();
    return scratch_leave(state);
}

shapes read_shapes(const char *path)
{
    shapes all = {.root = json_load_file(path, JSON_REJECT_DUPLICATES, NULL)};
    assert_non_null(all.root);
    const json_t *const features = json_object_get(all.root, "features");
    all.count = json_array_size(features);
    all.geometries = calloc(all.count + 1, sizeof(GEOSGeometry *));

    GEOSGeoJSONReader *const reader = GEOSGeoJSONReader_create();
    for (size_t i = 0; i < all.count; i++) {
        const json_t *const geometry = json_object_get(json_array_get(features, i), "geometry");
        if (json_is_null(geometry)) continue;
        char *const text = json_dumps(geometry, 0);
        all.geometries[i] = GEOSGeoJSONReader_readGeometry(reader, text);
        if (!all.geometries[i] || GEOSisValid(all.geometries[i]) != 1)
            fail_msg("invalid: %s", text);
        free(text);
    }
    GEOSGeoJSONReader_destroy(reader);
    return all;
}

void free_shapes(shapes all)
{
    for (size_t i = 0; i < all.count; i++) GEOSGeom_destroy(all.geometries[i]);
    free(all.geometries);
    json_decref(all.root);
}

json_t *property_of(shapes all, size_t feature, const char *name)
{
    const json_t *const item = json_array_get(json_object_get(all.root, "features"), feature);
    json_t *const value = json_object_get(json_object_get(item, "properties"), name);
    if (!value) fail_msg("feature %zu has no %s", feature, name);
    return value;
}

double number_of(shapes all, size_t feature, const char *name)
{
    return json_number_value(property_of(all, feature, name));
}

double area_of(const GEOSGeometry *geometry)
{
    double area = 0;
    assert_true(!geometry || GEOSArea(geometry, &area));
    return area;
}

bool covers(const GEOSGeometry *geometry, double x, double y)
{
    GEOSGeometry *const point = GEOSGeom_createPointFromXY(x, y);
    const bool is_covered = geometry && GEOSIntersects(geometry, point) == 1;
    GEOSGeom_destroy(point);
    return is_covered;
}

void assert_tiling(shapes pieces, const char *shape)
{
    GEOSGeometry **const copies = calloc(pieces.count + 1, sizeof(GEOSGeometry *));
    unsigned count = 0;
    double total = 0;
    for (size_t i = 0; i < pieces.count; i++) {
        total += area_of(pieces.geometries[i]);
        if (pieces.geometries[i]) copies[count++] = GEOSGeom_clone(pieces.geometries[i]);
    }
    GEOSGeometry *const all = GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, copies, count);
    GEOSGeometry *const united = GEOSUnaryUnion(all), *const whole = GEOSGeomFromWKT(shape);
    GEOSGeometry *const difference = GEOSSymDifference(united, whole);
    assert_near(total / area_of(whole), 1, 1e-9);
    assert_near(area_of(difference) / area_of(whole), 0, 1e-9);
    GEOSGeometry *const made[] = {all, united, whole, difference};
    for (size_t i = 0; i < COUNT_OF(made); i++) GEOSGeom_destroy(made[i]);
    free(copies);
}

void assert_near(double value, double expected, double tolerance)
{
    if (!(fabs(value - expected) <= tolerance))
        fail_msg("%.15g is not within %g of %.15g", value, tolerance, expected);
}
