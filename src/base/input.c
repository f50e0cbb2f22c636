#include "base/input.h"

#include "shared/plane.h"

vf_status vf_check_points(const vf_host *host, const char *name, vf_points points, size_t limit)
{
    if (points.count > limit)
        return VF_FAIL(host, VF_ERROR_LIMIT, "%zu %s are more than the limit of %zu", points.count,
                       name, limit);
    if (points.count > 0 && !points.xy)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "there are %zu %s, but their xy is NULL",
                       points.count, name);
    if (points.stride > 0 && points.stride < sizeof(vf_point))
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the stride of the %s is %zu, but it counts bytes and a point takes 8", name,
                       points.stride);
    return VF_OK;
}

vf_status vf_check_column(const vf_host *host, const char *name, vf_column column)
{
    const size_t size = column.size;
    if (!column.first) return VF_OK;
    if (size != 1 && size != 2 && size != 4 && size != 8)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the %s are %zu bytes each, not 1, 2, 4 or 8", name,
                       size);
    if (column.stride > 0 && column.stride < size)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the stride of the %s is %zu, but it counts bytes and each takes %zu", name,
                       column.stride, size);
    return VF_OK;
}

vf_status vf_check_zero(const vf_host *host, const char *name, double value, bool allows_zeros,
                        const char *maker)
{
    if (value != 0 || allows_zeros) return VF_OK;
    return VF_FAIL(host, VF_ERROR_ARGUMENT,
                   "%s is 0, which is not its default: start from %s, even if 0 is meant", name,
                   maker);
}

vf_status vf_check_query_zeros(const vf_host *host, const vf_query *query)
{
    const char *maker = "a function such as vf_query_from";
    VF_TRY(vf_check_zero(host, "reach", query->reach, query->allows_zeros, maker));
    return vf_check_zero(host, "teams", query->teams, query->allows_zeros, maker);
}

vf_status vf_check_reach(const vf_host *host, float reach, float *canonical)
{
    if (!(reach >= 0))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the reach is %g, but must be 0 or more", reach);
    *canonical = reach < VF_MIN_COORDINATE ? 0 : vf_lesser(reach, VF_MAX_REACH);
    return VF_OK;
}

static const char *fault_of(vf_rect rect)
{
    if (!vf_is_in_range(rect.min_x) || !vf_is_in_range(rect.min_y) || !vf_is_in_range(rect.max_x) ||
        !vf_is_in_range(rect.max_y))
        return "each side must be finite and within 2^50 of 0";
    if (vf_canonical(rect.min_x) >= vf_canonical(rect.max_x) ||
        vf_canonical(rect.min_y) >= vf_canonical(rect.max_y))
        return "each minimum must be less than its maximum";
    return NULL;
}

vf_status vf_check_rect(const vf_host *host, const char *name, vf_rect rect)
{
    const char *fault = fault_of(rect);
    if (!fault) return VF_OK;
    return VF_FAIL(host, VF_ERROR_ARGUMENT, "%s from (%.9g, %.9g) to (%.9g, %.9g): %s", name,
                   rect.min_x, rect.min_y, rect.max_x, rect.max_y, fault);
}
