// Recast's navigation mesh of a grid of walls, and Detour's routes on it.
#ifndef BENCH_NAVMESH_H
#define BENCH_NAVMESH_H

#include "harness.h"

#include <DetourNavMeshQuery.h>

namespace bench
{

class Navmesh
{
  public:
    /// A point, and the polygon that it has been found on.
    struct End {
        float at[3];
        dtPolyRef polygon;
    };

    /// Uses the settings of Recast's demo, on cells of 1. They go straight into the height field
    /// and no detail mesh is made, which spares Recast two of its steps. With a radius, each cell
    /// is 4 voxels wide, and the ground is eroded.
    Navmesh(const vf_map_options &map, const uint8_t *walls, float radius = 0);

    dtNavMesh *get() const
    {
        return mesh.get();
    }

    End end_at(vf_point point) const;

    /// Runs findPath, and returns how many polygons it wrote to `path`.
    int find_path(const End &from, const End &to, dtPolyRef *path, int capacity) const;

    /// Runs findPath and findStraightPath, and says whether the route arrives.
    bool route(const End &from, const End &to);

  private:
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh *)> mesh;
    std::unique_ptr<dtNavMeshQuery, void (*)(dtNavMeshQuery *)> query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> polygons;
    std::vector<float> waypoints;
};

} // namespace bench

#endif
