#include "navmesh.h"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>

namespace bench
{
namespace
{

constexpr int UNIT_HEIGHT = 2, UNIT_CLIMB = 1, CORNERS_PER_POLYGON = 6;
constexpr int MERGED_REGION_AREA = 20 * 20, LONGEST_EDGE = 40;
constexpr int VOXELS_PER_CELL = 4;
constexpr float CONTOUR_ERROR = 1.3f;
constexpr int LONGEST_ROUTE = 4096, MOST_NODES = 16384;

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

Owned<rcPolyMesh> make_polygons(const vf_map_options &map, const uint8_t *walls, float radius)
{
    rcContext recast(false);
    const int width = static_cast<int>(map.width), height = static_cast<int>(map.height);
    const int scale = radius > 0 ? VOXELS_PER_CELL : 1;
    const float voxel = 1 / static_cast<float>(scale);
    const int erosion = static_cast<int>(std::ceil(radius / voxel));
    const float low[] = {map.origin.x, 0, map.origin.y},
                high[] = {low[0] + static_cast<float>(width), 8,
                          low[2] + static_cast<float>(height)};
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    require(
        rcCreateHeightfield(&recast, *field, width * scale, height * scale, low, high, voxel, 1),
        "no height field");
    for (int y = 0; y < height * scale; y++)
        for (int x = 0; x < width * scale; x++)
            if (!walls[y / scale * width + x / scale])
                rcAddSpan(&recast, *field, x, y, 0, 1, RC_WALKABLE_AREA, 1);

    const Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(),
                                              rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    require(rcBuildCompactHeightfield(&recast, UNIT_HEIGHT, UNIT_CLIMB, *field, *compact) &&
                (erosion == 0 || rcErodeWalkableArea(&recast, erosion, *compact)) &&
                rcBuildDistanceField(&recast, *compact) &&
                rcBuildRegions(&recast, *compact, 0, 0, MERGED_REGION_AREA) &&
                rcBuildContours(&recast, *compact, CONTOUR_ERROR, LONGEST_EDGE, *contours) &&
                rcBuildPolyMesh(&recast, *contours, CORNERS_PER_POLYGON, *polygons),
            "Recast made no mesh");
    std::fill_n(polygons->flags, polygons->npolys, 1);
    return polygons;
}

} // namespace

Navmesh::Navmesh(const vf_map_options &map, const uint8_t *walls, float radius)
    : mesh(dtAllocNavMesh(), dtFreeNavMesh), query(dtAllocNavMeshQuery(), dtFreeNavMeshQuery),
      polygons(LONGEST_ROUTE), waypoints(3 * LONGEST_ROUTE)
{
    const Owned<rcPolyMesh> made = make_polygons(map, walls, radius);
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
    settings.cs = made->cs;
    settings.ch = made->ch;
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

int Navmesh::find_path(const End &from, const End &to, dtPolyRef *path, int capacity) const
{
    int count = 0;
    query->findPath(from.polygon, to.polygon, from.at, to.at, &filter, path, &count, capacity);
    return count;
}

bool Navmesh::route(const End &from, const End &to)
{
    const int count = find_path(from, to, polygons.data(), LONGEST_ROUTE);
    if (count == 0) return false;
    int waypoint_count = 0;
    query->findStraightPath(from.at, to.at, polygons.data(), count, waypoints.data(), nullptr,
                            nullptr, &waypoint_count, LONGEST_ROUTE);
    return polygons[static_cast<size_t>(count - 1)] == to.polygon;
}

} // namespace bench
