// By bindings/generate, from the public headers.
// clang-format off
#ifndef GD_GENERATED_H
#define GD_GENERATED_H

#define GD_DIAGRAM_OPTIONS(offset) \
    {"bounds", GD_RECT, (offset) + offsetof(vf_diagram_options, bounds), "The world: rasters cover it, and lookups are fastest inside it. Sites and agents outside still count and still get the true answer. From (0, 0) to (1024, 1024) by default.", false}, \
    {"warp_amplitude", GD_FLOAT, (offset) + offsetof(vf_diagram_options, warp.amplitude), "The most that a point moves along each axis; 0, the default, is no warp.", false}, \
    {"warp_wavelength", GD_FLOAT, (offset) + offsetof(vf_diagram_options, warp.wavelength), "The size of the largest bends in world units; 64 by default.", false}, \
    {"warp_octaves", GD_INT, (offset) + offsetof(vf_diagram_options, warp.octaves), "Layers of noise, each half as large as the last; 3 by default.", false}, \
    {"warp_seed", GD_BITS, (offset) + offsetof(vf_diagram_options, warp.seed), "Picks the bends.", false}

#define GD_ROUTE_QUERY(offset) \
    {"kind", GD_ENUM("VfSearch.RouteKind"), (offset) + offsetof(vf_route_query, kind), "Which route to find.", false}, \
    {"clearance", GD_FLOAT, (offset) + offsetof(vf_route_query, clearance), "How far the route stays from every wall. A gap of exactly twice this is open.", false}, \
    {"stretch", GD_FLOAT, (offset) + offsetof(vf_route_query, stretch), "A patrol is at most this many times as long as the shortest; 1.5 by default.", false}, \
    {"seed", GD_BITS, (offset) + offsetof(vf_route_query, seed), "Picks the patrol.", false}, \
    {"team", GD_INT, (offset) + offsetof(vf_route_query, team), "Decides which of a map's links the route may take. 0 by default.", false}, \
    {"snap", GD_BOOL, (offset) + offsetof(vf_route_query, snap), "Moves an end that is blocked or off the map to the nearest point that fits.", false}, \
    {"approach", GD_BOOL, (offset) + offsetof(vf_route_query, approach), "Where there is no route, asks for one to the nearest point that can be reached. That can take a search of all the ground that can be reached.", false}

#define GD_ROUTE(offset) \
    {"outcome", GD_ENUM("VfSearch.Outcome"), (offset) + offsetof(vf_route, outcome), "How the last search ended.", true}, \
    {"length", GD_DOUBLE, (offset) + offsetof(vf_route, length), "Of the last route, in world units.", true}, \
    {"cost", GD_DOUBLE, (offset) + offsetof(vf_route, cost), "Of the last route's ground and links.", true}

#define GD_FLOOD_OPTIONS(offset) \
    {"radius", GD_FLOAT, (offset) + offsetof(vf_flood_options, radius), "Of its units, as a route's clearance is. 0 by default.", false}, \
    {"team", GD_INT, (offset) + offsetof(vf_flood_options, team), "Decides which links its units may take. 0 by default.", false}, \
    {"reach", GD_FLOAT, (offset) + offsetof(vf_flood_options, reach), "Cells that would cost more than this are out of reach. Infinite by default. A dear cell beside a diagonal step is kept all the same, as agents cross it: its cost is above the reach, and is that of a straight step back.", false}, \
    {"is_double_buffered", GD_BOOL, (offset) + offsetof(vf_flood_options, is_double_buffered), "Changes then show only after [method submit] and [method swap]. By default a flood is up to date whenever a call returns.", false}

#define GD_FORMATION_OPTIONS(offset) \
    {"formation_shape", GD_ENUM("VfCrowd.FormationShape"), (offset) + offsetof(vf_formation_options, shape), "A blob by default.", false}, \
    {"formation_facing", GD_POINT, (offset) + offsetof(vf_formation_options, facing), "A vector of any length. (0, 0), the default, is from the selection's centroid to the goal.", false}, \
    {"formation_gap", GD_FLOAT, (offset) + offsetof(vf_formation_options, gap), "The least room between two agents, over their mean radius. 0.5 by default.", false}, \
    {"formation_team", GD_INT, (offset) + offsetof(vf_formation_options, team), "Decides which of the map's links lead to the goal. 0 by default.", false}

#define GD_DIAGRAM_CONSTANTS \
    {"", "NO_REGION", (int32_t)VF_NO_REGION, "The answer where there is no site to name."}, \
    {"", "NO_TEAM", VF_NO_TEAM, "The owner of ground that is out of everyone's reach."}, \
    {"", "ALL_TEAMS", VF_ALL_TEAMS, "A set of teams has the bit [code]1 &lt;&lt; team[/code] for each. This one has them all."}, \
    {"", "MAX_TEAMS", VF_MAX_TEAMS, "Teams are numbered from 0 to 31."}

#define GD_MAP_CONSTANTS \
    {"", "NO_LINK", (int32_t)VF_NO_LINK, "The answer where there is no link to name."}

#define GD_SEARCH_CONSTANTS \
    {"RouteKind", "ROUTE_SHORTEST", VF_ROUTE_SHORTEST, "A taut line at any angle, though not always the shortest of all. On a map with costs or links it costs about as little as a flood's walk."}, \
    {"RouteKind", "ROUTE_PATROL", VF_ROUTE_PATROL, "A seeded detour, wherever [constant ROUTE_SHORTEST] works. If none fits it is that route."}, \
    {"Outcome", "OUTCOME_FOUND", VF_OUTCOME_FOUND, "The route leads from the start to the goal."}, \
    {"Outcome", "OUTCOME_NO_ROUTE", VF_OUTCOME_NO_ROUTE, "It has waypoints only if the query asked to approach the goal."}, \
    {"Outcome", "OUTCOME_START_OUTSIDE", VF_OUTCOME_START_OUTSIDE, "The start is off the map, or not finite."}, \
    {"Outcome", "OUTCOME_GOAL_OUTSIDE", VF_OUTCOME_GOAL_OUTSIDE, "The goal is off the map, or not finite."}, \
    {"Outcome", "OUTCOME_START_BLOCKED", VF_OUTCOME_START_BLOCKED, "The start is in a wall, or nearer to one than the clearance."}, \
    {"Outcome", "OUTCOME_GOAL_BLOCKED", VF_OUTCOME_GOAL_BLOCKED, "The goal is in a wall, or nearer to one than the clearance."}, \
    {"Outcome", "OUTCOME_BAD_QUERY", VF_OUTCOME_BAD_QUERY, "A property is out of range, and an error names it."}

#define GD_CROWD_CONSTANTS \
    {"FormationShape", "FORMATION_BLOB", VF_FORMATION_BLOB, "A disc, packed as a honeycomb."}, \
    {"FormationShape", "FORMATION_LINE", VF_FORMATION_LINE, "One rank, abreast. Between walls it forms more."}, \
    {"FormationShape", "FORMATION_BOX", VF_FORMATION_BOX, "A square of ranks and files. Only the rear rank may be short."}

#endif
