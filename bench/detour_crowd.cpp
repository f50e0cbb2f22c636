#include "detour_crowd.h"

#include <algorithm>
#include <cmath>

namespace bench
{
namespace
{

// Its proximity grid has 4 entries an agent, and numbers them in 16 bits.
constexpr size_t MOST_AGENTS = UINT16_MAX / 4;
constexpr int LONGEST_CORRIDOR = 255;

float widest_radius(const scenario &plan)
{
    float widest = 0;
    for (size_t i = 0; i < plan.count; i++) widest = std::max(widest, plan.walkers[i].radius);
    return widest;
}

// Open ground becomes a square that reaches twice as far from (0, 0) as the walkers do.
Navmesh mesh_for(const scenario &plan)
{
    if (plan.ground.width > 0) return {plan.ground, plan.walls, widest_radius(plan)};
    float reach = 0;
    for (size_t i = 0; i < plan.count; i++)
        reach = std::max(reach, 2 * std::hypot(plan.walkers[i].at.x, plan.walkers[i].at.y));
    const auto side = static_cast<uint32_t>(2 * reach);
    return {{side, side, {-reach, -reach}, 1, nullptr, nullptr},
            std::vector<uint8_t>(side * side).data(),
            widest_radius(plan)};
}

// Those of Recast's demo. Separation is off, since it keeps dense crowds from arriving.
dtCrowdAgentParams settings_for(const walker &agent)
{
    dtCrowdAgentParams settings = {};
    settings.radius = agent.radius;
    settings.height = 2;
    settings.maxSpeed = agent.speed;
    settings.maxAcceleration = 8;
    settings.collisionQueryRange = 12 * agent.radius;
    settings.pathOptimizationRange = 30 * agent.radius;
    settings.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                           DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    return settings;
}

} // namespace

DetourCrowd::DetourCrowd(Scenario &given, Quality quality)
    : plan(given), navmesh(mesh_for(given)), crowd(dtAllocCrowd(), dtFreeCrowd)
{
    require(plan.count <= MOST_AGENTS &&
                crowd->init(static_cast<int>(plan.count), widest_radius(plan), navmesh.get()),
            "DetourCrowd refused the crowd");
    dtObstacleAvoidanceParams avoidance = *crowd->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = quality.divisions;
    avoidance.adaptiveRings = quality.rings;
    avoidance.adaptiveDepth = quality.depth;
    crowd->setObstacleAvoidanceParams(0, &avoidance);
    for (size_t i = 0; i < plan.count; i++) add(plan.walkers[i]);
}

// The crowd's own queue searches 100 polygons a tick, and would keep most of a large crowd waiting.
void DetourCrowd::add(walker &agent)
{
    const Navmesh::End from = navmesh.end_at(agent.at), to = navmesh.end_at(agent.goal);
    dtPolyRef path[LONGEST_CORRIDOR];
    const int length = navmesh.find_path(from, to, path, LONGEST_CORRIDOR);
    require(length > 0 && path[length - 1] == to.polygon, "Detour has no path for a walker");

    const dtCrowdAgentParams settings = settings_for(agent);
    const int id = crowd->addAgent(from.at, &settings);
    crowd->requestMoveTarget(id, to.polygon, to.at);
    dtCrowdAgent *added = crowd->getEditableAgent(id);
    added->corridor.setCorridor(to.at, path, length);
    added->targetState = DT_CROWDAGENT_TARGET_VALID;
    agent.at = {added->npos[0], added->npos[2]};
}

void DetourCrowd::step()
{
    const int count = static_cast<int>(plan.count);
    for (int id = 0; id < count; id++)
        if (!plan.walkers[id].is_active) crowd->removeAgent(id);
    crowd->update(TICK, nullptr);
    for (int id = 0; id < count; id++) {
        const dtCrowdAgent *moved = crowd->getAgent(id);
        plan.walkers[id].at = {moved->npos[0], moved->npos[2]};
        plan.walkers[id].velocity = {moved->vel[0], moved->vel[2]};
    }
}

} // namespace bench
