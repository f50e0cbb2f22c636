/// The classes that GDScript sees, and what each needs of the others.
#ifndef GD_CLASSES_H
#define GD_CLASSES_H

#include "call.h"

#define GD_MAP GD_OBJECT("VfMap")
#define GD_AGENTS GD_REQUIRED("agents", GD_POINTS)
#define GD_TEAMS GD_PRESET("teams", VF_ALL_TEAMS, GD_BITS)

typedef struct gd_map {
    gd_instance base;
    vf_map *handle;
    gd_size size;
    vf_point origin;
    float cell_size;
} gd_map;

typedef struct gd_flood {
    gd_instance base;
    vf_flood *handle;
    const gd_map *map;
    vf_flood_options options;
    gd_value sites; ///< The bytes of vf_flood_sites, for a rebuild.
} gd_flood;

extern const gd_class gd_diagram_class, gd_map_class, gd_search_class, gd_flood_class,
    gd_crowd_class;

/// These are methods of a map.
vf_status gd_create_search(gd_call *call);
vf_status gd_create_flood(gd_call *call);

#endif
