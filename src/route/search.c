// vf_search: creating one, and answering queries at once, in time slices or in batches.
#include "base/numbers.h"
#include "base/tasks.h"
#include "route/pathfinder.h"
#include "route/records.h"

enum {
    QUERY_GRAIN = 4
};

struct vf_search {
    const vf_world *world;
    vf_pathfinder *finders; ///< One a thread. Single queries use the first.

    bool has_begun;
    uint64_t saved_budget; ///< The sum of the sliced query's budgets.
    uint64_t last_attempt; ///< The budget of the last slice that caught up.

    vf_buffer points, ids; ///< Those of all the routes of a batch. The ids are regions or links.
};

vf_route_query vf_route_query_default(void)
{
    return (vf_route_query){.from_region = VF_NO_REGION,
                            .to_region = VF_NO_REGION,
                            .stretch = 1.5f,
                            .allows_zeros = true};
}

const char *vf_outcome_text(vf_outcome outcome)
{
    switch (outcome) {
    case VF_OUTCOME_FOUND: return "found";
    case VF_OUTCOME_SEARCHING: return "still searching";
    case VF_OUTCOME_NO_ROUTE: return "the goal cannot be reached from the start";
    case VF_OUTCOME_START_OUTSIDE: return "the start is outside the world";
    case VF_OUTCOME_GOAL_OUTSIDE: return "the goal is outside the world";
    case VF_OUTCOME_START_BLOCKED: return "the start is in an obstacle, or too near one";
    case VF_OUTCOME_GOAL_BLOCKED: return "the goal is in an obstacle, or too near one";
    case VF_OUTCOME_BAD_QUERY: return "the query makes no sense";
    }
    return "unknown outcome";
}

vf_status vf_search_create(const vf_world *world, vf_search **search)
{
    if (search) *search = NULL;
    if (!world) return VF_FAIL_NULL("network or roadmap");
    const vf_host *host = world->host;
    if (!search) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the search is NULL");

    vf_search *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->world = world;
    made->finders = vf_allocate(host, host->threads * sizeof(vf_pathfinder));
    const vf_status status =
        made->finders ? vf_pathfinder_prepare(made->finders, world) : VF_ERROR_MEMORY;
    if (status == VF_OK)
        *search = made;
    else
        vf_search_destroy(made);
    return status;
}

void vf_search_destroy(vf_search *search)
{
    if (!search) return;

    const vf_host *host = search->world->host;
    for (uint32_t i = 0; search->finders && i < host->threads; i++)
        vf_pathfinder_release(&search->finders[i], host);
    vf_release(host, search->finders, host->threads * sizeof(vf_pathfinder));
    vf_buffer_release(host, &search->points);
    vf_buffer_release(host, &search->ids);
    vf_release(host, search, sizeof *search);
}

static vf_status check_world(const vf_search *search)
{
    const vf_world *world = search->world;
    if (!world->graph || world->graph->revision == world->graph_revision) return VF_OK;
    return VF_FAIL(search->world->host, VF_ERROR_ARGUMENT,
                   "the graph has changed: update the network or the roadmap before searching it");
}

static vf_status check_query(const vf_search *search, const vf_route_query *query)
{
    VF_TRY(check_world(search));
    const char *error = query ? vf_query_error(search->world, query) : "it is NULL";
    if (!error) return VF_OK;
    return VF_FAIL(search->world->host, VF_ERROR_ARGUMENT, "cannot answer a query: %s", error);
}

vf_status vf_search_begin(vf_search *search, const vf_route_query *query)
{
    if (!search) return VF_FAIL_NULL("search");
    VF_TRY(check_query(search, query));
    VF_TRY(vf_pathfinder_prepare(search->finders, search->world));
    vf_pathfinder_begin(search->finders, query, search->world->host);
    search->has_begun = true;
    search->saved_budget = search->last_attempt = 0;
    return VF_OK;
}

static vf_status resume(vf_search *search, uint64_t budget, vf_route *route)
{
    if (!route)
        return VF_FAIL(search->world->host, VF_ERROR_ARGUMENT, "the place for the route is NULL");
    vf_pathfinder_run(search->finders, budget);
    if (search->finders->arrays.has_overflowed) return VF_ERROR_MEMORY;
    *route = vf_pathfinder_result(search->finders);
    return VF_OK;
}

// After an edit, a search starts again. Each time that its budgets have added up to twice as much,
// it spends them all at once. So it finishes in at most twice as many slices as without edits.
static uint64_t start_again(vf_search *search, uint32_t budget)
{
    vf_pathfinder_restart(search->finders);
    if (search->saved_budget < 2 * search->last_attempt) return budget;
    return search->last_attempt = search->saved_budget;
}

static void begin_call(vf_draft *draft, const vf_search *search)
{
    vf_begin_call(draft, search->world->host, VF_CALL_FIND_ROUTES, search->world->map);
}

static vf_status end_call(vf_draft *draft, vf_status status, const vf_route_query *queries,
                          const vf_route *routes, size_t count)
{
    if (draft->recorder && status == VF_OK) vf_add_routes(draft, queries, routes, count);
    return vf_end_call(draft, status);
}

vf_status vf_search_continue(vf_search *search, uint32_t budget, vf_route *route)
{
    if (!search) return VF_FAIL_NULL("search");
    if (!search->has_begun)
        return VF_FAIL(search->world->host, VF_ERROR_ARGUMENT,
                       "there is no query to continue: call vf_search_begin first");
    VF_TRY(check_query(search, &search->finders->asked));
    vf_pathfinder *finder = search->finders;
    VF_TRY(vf_pathfinder_prepare(finder, search->world));
    search->saved_budget += budget;
    const bool is_stale = finder->revision != search->world->revision && !finder->survives_edits;
    const bool must_restart = is_stale || finder->arrays.has_overflowed;
    vf_draft draft;
    begin_call(&draft, search);
    const vf_status status =
        resume(search, must_restart ? start_again(search, budget) : budget, route);
    return end_call(&draft, status, &finder->asked, route, 1);
}

vf_status vf_search_find(vf_search *search, const vf_route_query *query, vf_route *route)
{
    VF_TRY(vf_search_begin(search, query));
    vf_draft draft;
    begin_call(&draft, search);
    return end_call(&draft, resume(search, UINT64_MAX, route), query, route, 1);
}

// A batch runs in rounds. Workers cannot allocate, so a round ends early when one fills an array,
// and the calling thread enlarges it. A route that is not yet answered is VF_OUTCOME_SEARCHING.
typedef struct batch {
    vf_search *search;
    const vf_route_query *queries;
    vf_route *routes;
    size_t count;
    size_t capacity;    ///< For waypoints.
    atomic_size_t used; ///< Above the capacity after an overflow.
    atomic_bool has_overflowed;
} batch;

static bool store_route(batch *work, vf_route *route)
{
    const size_t first = atomic_fetch_add(&work->used, route->count);
    if (first + route->count > work->capacity) return false;

    vf_point *points = (vf_point *)work->search->points.data + first;
    uint32_t *ids = (uint32_t *)work->search->ids.data + first;
    route->points = memcpy(points, route->points, route->count * sizeof *points);
    if (route->regions) route->regions = memcpy(ids, route->regions, route->count * sizeof *ids);
    if (route->links) route->links = memcpy(ids, route->links, route->count * sizeof *ids);
    return true;
}

static void answer_range(void *data, vf_range range)
{
    batch *work = data;
    vf_pathfinder *finder = &work->search->finders[range.worker];
    for (size_t i = range.begin; i < range.end && !atomic_load(&work->has_overflowed); i++) {
        if (work->routes[i].outcome != VF_OUTCOME_SEARCHING) continue;
        vf_pathfinder_begin(finder, &work->queries[i], NULL);
        vf_pathfinder_run(finder, UINT64_MAX);
        vf_route route = vf_pathfinder_result(finder);
        if (!finder->arrays.has_overflowed && store_route(work, &route))
            work->routes[i] = route;
        else
            atomic_store(&work->has_overflowed, true);
    }
}

// Any worker may get any query, so each gets the largest capacity that any has needed.
static vf_status reserve_for_workers(vf_search *search, uint32_t workers)
{
    for (uint32_t worker = 0; worker < workers; worker++)
        VF_TRY(vf_pathfinder_prepare(&search->finders[worker], search->world));

    for (size_t i = 0; i < VF_SEARCH_ARRAY_COUNT; i++) {
        size_t capacity = 0;
        for (uint32_t worker = 0; worker < workers; worker++) {
            vf_array *array = vf_pathfinder_array(&search->finders[worker], i);
            capacity = vf_larger(capacity, vf_larger(array->capacity, array->wanted_capacity));
            array->wanted_capacity = 0;
        }
        for (uint32_t worker = 0; worker < workers; worker++)
            VF_TRY(vf_pathfinder_reserve(&search->finders[worker], i, capacity));
    }
    return VF_OK;
}

// Copies the finished routes into larger arrays.
static vf_status enlarge_results(batch *work, size_t capacity)
{
    vf_search *search = work->search;
    const vf_host *host = search->world->host;
    vf_buffer old_points = search->points, old_ids = search->ids;
    search->points = search->ids = (vf_buffer){0};
    vf_status status = vf_buffer_reserve(host, &search->ids, capacity, sizeof(uint32_t));
    if (status == VF_OK)
        status = vf_buffer_reserve(host, &search->points, capacity, sizeof(vf_point));

    work->capacity = capacity;
    atomic_store(&work->used, 0);
    for (size_t i = 0; i < work->count && status == VF_OK; i++)
        if (work->routes[i].points) store_route(work, &work->routes[i]);
    vf_buffer_release(host, &old_points);
    vf_buffer_release(host, &old_ids);
    return status;
}

static vf_status find_all(vf_search *search, const vf_route_query *queries, size_t count,
                          vf_route *routes)
{
    const vf_host *host = search->world->host;
    search->has_begun = false;
    for (size_t i = 0; i < count; i++) {
        const bool is_bad = vf_query_error(search->world, &queries[i]) != NULL;
        routes[i] = (vf_route){.outcome = is_bad ? VF_OUTCOME_BAD_QUERY : VF_OUTCOME_SEARCHING};
    }

    batch work = {search, queries, routes, count, search->points.size / sizeof(vf_point), 0, false};
    do {
        const size_t used = atomic_load(&work.used);
        if (used > work.capacity || work.capacity == 0)
            VF_TRY(enlarge_results(&work, 2 * used + count + 1));
        VF_TRY(reserve_for_workers(search, vf_worker_count(host, count, QUERY_GRAIN)));
        vf_parallel_for(host, count, QUERY_GRAIN, answer_range, &work);
    } while (atomic_exchange(&work.has_overflowed, false));
    return VF_OK;
}

vf_status vf_search_find_all(vf_search *search, const vf_route_query *queries, size_t count,
                             vf_route *routes)
{
    if (!search) return VF_FAIL_NULL("search");
    if (count > 0 && (!queries || !routes))
        return VF_FAIL(search->world->host, VF_ERROR_ARGUMENT,
                       "there are %zu queries, but the %s are NULL", count,
                       queries ? "routes" : "queries");
    VF_TRY(check_world(search));
    vf_draft draft;
    begin_call(&draft, search);
    return end_call(&draft, find_all(search, queries, count, routes), queries, routes, count);
}
