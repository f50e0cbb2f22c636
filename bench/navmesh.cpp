#include "navmesh.h"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>

namespace bench
{
namespace
{

constexpr int UNIT_HEIGHT = 2, UNIT_CLIMB = 1, CORNERS_PER_POLYGON = 6;
constexpr int MERGED_REGION_AREA = 20 * 20, LONGEST_EDGE = 40;
constexpr float CONTOUR_ERROR = 1.3f;
constexpr int LONGEST_ROUTE = 4096, MOST_NODES = 16384;

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

Owned<rcPolyMesh> make_polygons(const vf_map_options &map, const uint8_t *walls)
{
    rcContext recast(false);
    const int width = static_cast<int>(map.width), height = static_cast<int>(map.height);
    const float low[] = {0, 0, 0},
                high[] = {static_cast<float>(width), 8, static_cast<float>(height)};
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    require(rcCreateHeightfield(&recast, *field, width, height, low, high, 1, 1),
            "no height field");
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (!walls[y * width + x]) rcAddSpan(&recast, *field, x, y, 0, 1, RC_WALKABLE_AREA, 1);

    const Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(),
                                              rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    require(rcBuildCompactHeightfield(&recast, UNIT_HEIGHT, UNIT_CLIMB, *field, *compact) &&
                rcBuildDistanceField(&recast, *compact) &&
                rcBuildRegions(&recast, *compact, 0, 0, MERGED_REGION_AREA) &&
                rcBuildContours(&recast, *compact, CONTOUR_ERROR, LONGEST_EDGE, *contours) &&
                rcBuildPolyMesh(&recast, *contours, CORNERS_PER_POLYGON, *polygons),
            "Recast made no mesh");
    std::fill_n(polygons->flags, polygons->npolys, 1);
    return polygons;
}

} // namespace

Navmesh::Navmesh(const vf_map_options &map, const uint8_t *walls)
    : mesh(dtAllocNavMesh(), dtFreeNavMesh), query(dtAllocNavMeshQuery(), dtFreeNavMeshQuery),
      polygons(LONGEST_ROUTE), waypoints(3 * LONGEST_ROUTE)
{
    const Owned<rcPolyMesh> made = make_polygons(map, walls);
    dtNavMeshCreateParams settings = {};
    settings.verts = made->verts;
    settings.vertCount = made->nverts;
    settings.polys = made->polys;
    settings.polyAreas = made->areas;
    settings.polyFlags = made->flags;
    settings.polyCount = made->npolys;
    settings.nvp = made->nvp;
    settings.walkableHeight = UNIT_HEIGHT;
    settings.walkableClimb = UNIT_CLIMB;
    settings.cs = settings.ch = 1;
    settings.buildBvTree = true;
    rcVcopy(settings.bmin, made->bmin);
    rcVcopy(settings.bmax, made->bmax);

    unsigned char *data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&settings, &data, &size) &&
                dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)) &&
                dtStatusSucceed(query->init(mesh.get(), MOST_NODES)),
            "Detour refused the mesh");
}

Navmesh::End Navmesh::end_at(vf_point point) const
{
    const float wanted[] = {point.x, 1, point.y}, reach[] = {4, 4, 4};
    End end = {};
    query->findNearestPoly(wanted, reach, &filter, &end.polygon, end.at);
    return end;
}

bool Navmesh::route(const End &from, const End &to)
{
    int count = 0, waypoint_count = 0;
    query->findPath(from.polygon, to.polygon, from.at, to.at, &filter, polygons.data(), &count,
                    LONGEST_ROUTE);
    if (count == 0) return false;
    query->findStraightPath(from.at, to.at, polygons.data(), count, waypoints.data(), nullptr,
                            nullptr, &waypoint_count, LONGEST_ROUTE);
    return polygons[static_cast<size_t>(count - 1)] == to.polygon;
}

} // namespace bench
