#include "map/followers.h"

vf_flood *flood_to(const maze *built, vf_flood_site site, float radius, uint32_t team)
{
    vf_flood *flood;
    assert_ok(
        vf_flood_create(built->map, &(vf_flood_options){radius, team, .reach = INFINITY}, &flood));
    assert_ok(vf_flood_set_sites(flood, &site, 1));
    return flood;
}

fields fields_at(const vf_flood *flood, vf_point agent)
{
    fields own;
    assert_ok(
        vf_flood_locate(flood, packed(&agent, 1),
                        &(vf_flood_fields){&own.region, &own.cost, &own.direction, &own.link}));
    return own;
}

vf_point place_for(rng *seeded, const maze *built, float radius)
{
    vf_point point = random_end(seeded, &built->cells);
    for (int tries = 0; tries < 50 && vf_map_clearance_at(built->map, point) < radius; tries++)
        point = random_end(seeded, &built->cells);
    return point;
}

bool assert_agree(const maze *built, const vf_flood *flood, vf_route_query query)
{
    const bool has_route = route_for(built->search, query).outcome == VF_OUTCOME_FOUND;
    const fields own = fields_at(flood, query.from);
    const bool can_go = own.cost == 0 || own.link != VF_NO_LINK ||
                        fabsf(hypotf(own.direction.x, own.direction.y) - 1) < 1e-6f;
    if ((own.region == 0) != has_route || (has_route && !can_go))
        fail_msg("a radius of %.9g from (%.9g, %.9g) to (%.9g, %.9g) has %s route, and costs %g",
                 query.clearance, query.from.x, query.from.y, query.to.x, query.to.y,
                 has_route ? "a" : "no", own.cost);
    return has_route;
}

float follow_flow(const maze *built, const vf_flood *flood, vf_route_query query, float stride,
                  const vf_map_link *links)
{
    const double longest = 3 * route_for(built->search, query).length + 10 + built->cells.width;
    float deepest = 0;
    vf_point at = query.from;
    fields own = fields_at(flood, at);
    for (int steps = 0; own.link != VF_NO_LINK || own.direction.x != 0 || own.direction.y != 0;
         steps++, own = fields_at(flood, at)) {
        if (steps * (double)stride > longest)
            fail_msg("a radius of %.9g from (%.9g, %.9g) to (%.9g, %.9g) is stuck at (%.9g, %.9g)",
                     query.clearance, query.from.x, query.from.y, query.to.x, query.to.y, at.x,
                     at.y);
        if (own.link == VF_NO_LINK) {
            at = (vf_point){at.x + stride * own.direction.x, at.y + stride * own.direction.y};
        } else {
            const vf_map_link link = links[own.link];
            at = distance_between(at, link.from) < distance_between(at, link.to) ? link.to
                                                                                 : link.from;
        }
        deepest = fmaxf(deepest, query.clearance - vf_map_clearance_at(built->map, at));
    }
    assert_true(distance_between(at, query.to) < 2.5);
    return deepest;
}
