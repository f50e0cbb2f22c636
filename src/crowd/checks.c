#include "crowd/checks.h"

#include "flood/field.h"

const char *const vf_crowd_column_names[VF_CROWD_COLUMN_COUNT] = {
    "positions", "velocities",   "radii",         "speeds",   "wanted velocities",
    "goals",     "active flags", "holding flags", "flood ids"};

static vf_status check_columns(const vf_host *host, const vf_crowd *crowd)
{
    if (crowd->count > VF_MAX_CROWD)
        return VF_FAIL(host, VF_ERROR_LIMIT, "%zu agents are more than a crowd's limit of %u",
                       crowd->count, VF_MAX_CROWD);
    if (crowd->count > 0 && (!crowd->positions.first || !crowd->velocities.first))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "there are %zu agents, but their %s are left out",
                       crowd->count, crowd->positions.first ? "velocities" : "positions");
    if (crowd->count > 0 && !crowd->speeds.first && crowd->speed == 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the crowd has neither speeds nor a speed");

    for (vf_crowd_column i = 0; i < VF_CROWD_COLUMN_COUNT; i++)
        VF_TRY(vf_check_column(host, vf_crowd_column_names[i], vf_column_of(crowd, i)));
    return VF_OK;
}

static vf_walls walls_of(const vf_map_cells *cells)
{
    const uint32_t *words = cells->bits.data;
    const float size = (float)cells->transform.scale;
    const float coarse = vf_bits_float(vf_float_bits(size) & ~(2 * VF_MAX_MAP_SIDE - 1));
    return (vf_walls){
        {vf_round_to_point(cells->transform.origin), coarse, size - coarse, 1 / size, cells->width,
         cells->height, (uint32_t)(cells->lines[VF_NORTH].words - words),
         (uint32_t)(cells->lines[VF_SOUTH].words - words), (uint32_t)cells->lines[VF_NORTH].stride},
        words};
}

static vf_status find_guides(const vf_host *host, const vf_crowd *crowd, vf_guide *guides)
{
    if (crowd->flood_count > VF_MAX_CROWD_FLOODS)
        return VF_FAIL(host, VF_ERROR_LIMIT, "%zu floods are more than a crowd's limit of %u",
                       crowd->flood_count, VF_MAX_CROWD_FLOODS);
    for (size_t i = 0; i < crowd->flood_count; i++) {
        if (!crowd->floods || !crowd->floods[i])
            return VF_FAIL(host, VF_ERROR_ARGUMENT, "the crowd's flood %zu is NULL", i);
        if (vf_map_of(crowd->floods[i]) != crowd->map)
            return VF_FAIL(host, VF_ERROR_ARGUMENT, "flood %zu is not of the crowd's map", i);
        guides[i] = vf_guide_of(crowd->floods[i]);
    }
    return VF_OK;
}

vf_status vf_check_crowd(const vf_context *context, const vf_crowd *crowd, double time,
                         float seconds, vf_guide *guides, vf_crowd_ground *ground)
{
    const vf_host *host = &context->host;
    if (!isfinite(time)) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the time is %g", time);
    if (seconds != 0 && !(seconds >= VF_MIN_CROWD_SCALE && seconds <= VF_MAX_CROWD_SCALE))
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the step is %g seconds, not 0 or from 2^-20 to 2^20", seconds);
    VF_TRY(check_columns(host, crowd));
    VF_TRY(find_guides(host, crowd, guides));

    vf_map *map = crowd->map;
    *ground = (vf_crowd_ground){0};
    if (!map) return VF_OK;
    if (map->context != context)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the crowd's map belongs to another context");
    *ground = (vf_crowd_ground){&map->context->host,
                                walls_of(&map->cells),
                                map->cells.bits.size / sizeof(uint32_t),
                                &map->on_device,
                                guides,
                                (uint32_t)crowd->flood_count};
    return VF_OK;
}

vf_status vf_refuse_agent(const vf_host *host, size_t id, vf_agent_fault fault)
{
    static const char *const causes[VF_AGENT_FAULT_COUNT] = {
        [VF_BAD_POSITION] = "position that is not finite, or is beyond the limit of 2^50",
        [VF_BAD_VELOCITY] = "velocity that is not finite, or is beyond the limit of 2^50",
        [VF_BAD_WANTED] = "wanted velocity that is not finite, or is beyond the limit of 2^50",
        [VF_BAD_GOAL] = "goal that is not finite, or is beyond the limit of 2^50",
        [VF_BAD_RADIUS] = "radius that is not from 2^-20 to 2^20",
        [VF_BAD_SPEED] = "speed that is not from 0 to 2^20",
    };
    return VF_FAIL(host, VF_ERROR_ARGUMENT, "agent %zu has a %s", id, causes[fault]);
}
