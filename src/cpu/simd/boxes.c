// Fits the tree's boxes from the leaves up, and the team tree's with its teams, depths and sizes.
#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/index.h"
#include "cpu/simd/packet_walk.h"
#include "cpu/simd/variant.h"

enum {
    BRANCH_GRAIN = 1024
};

// The sites so far of the last stack, by team.
typedef struct stack {
    uint32_t counts[VF_MAX_TEAMS];
    /// Their greatest sizes, largest first. Only enough are kept to tell whether a site is deeper
    /// than a packet's ranks.
    float sizes[VF_MAX_TEAMS][VF_PACKET_RANKS + 1];
} stack;

typedef struct fitting {
    vf_tree tree; ///< With the nodes below.
    vf_node *nodes;
    vf_tree_level level;
    uint32_t first; ///< The level's branches before this one are left as they are.

    // For the team tree.
    const uint8_t *site_teams;
    vf_block_teams *block_teams;
    vf_contents *contents;
    stack *stacked;          ///< NULL if there are no stacks.
    const float *site_sizes; ///< NULL if there are none.
    float *sizes;
    vf_minima *minima;
} fitting;

// Calls `task` for the level's branches from the first, on to the end of its last node.
static void fit_level(const vf_host *threads, vf_task *task, fitting *work)
{
    vf_parallel_for(threads, vf_round_up(work->level.count, VF_LANES) - work->first, BRANCH_GRAIN,
                    task, work);
}

// Blanks are left out.
VF_INLINE vf_rect box_of_sites(vf_point_lanes sites)
{
    const vf_point_lanes max = vf_select_points(vf_are_real(sites), sites, vf_no_boxes().max);
    return vf_box_around((vf_box_lanes){sites, max});
}

VF_INLINE void set_box(vf_node *nodes, uint32_t branch, vf_rect box)
{
    vf_node *parent = &nodes[vf_parent(branch)];
    const uint32_t lane = vf_lane_in_parent(branch);
    parent->min_x[lane] = box.min_x;
    parent->min_y[lane] = box.min_y;
    parent->max_x[lane] = box.max_x;
    parent->max_y[lane] = box.max_y;
}

static void fit_branches(void *data, vf_range range)
{
    const fitting *work = data;
    const vf_tree *tree = &work->tree;
    for (size_t i = work->first + range.begin; i < work->first + range.end; i++) {
        const uint32_t branch = work->level.first + (uint32_t)i;
        vf_rect box = vf_no_box();
        if (i < work->level.count && !vf_is_leaf(tree, branch))
            box = vf_box_around(vf_child_boxes(tree, branch));
        else if (i < work->level.count)
            box = box_of_sites(work->contents ? vf_all_points(tree, &tree->blocks[i])
                                              : vf_block_points(&tree->blocks[i]));
        set_box(work->nodes, branch, box);
    }
}

void VF_VARIANT(vf_fit_boxes)(const vf_host *threads, const vf_tree *tree, uint32_t first_block,
                              vf_node *nodes)
{
    fitting work = {
        .tree = *tree, .nodes = nodes, .level = vf_leaves(tree->shape), .first = first_block};
    for (; work.level.first > 0; work.level = vf_level_above(work.level), work.first /= VF_LANES)
        fit_level(threads, fit_branches, &work);
}

// What one branch adds to its parent's vf_contents.
typedef struct summary {
    uint32_t teams, count, least_depth;
} summary;

VF_INLINE summary with(summary a, summary b)
{
    return (summary){a.teams | b.teams, a.count + b.count,
                     (uint32_t)vf_smaller(a.least_depth, b.least_depth)};
}

static const summary nothing = {0, 0, UINT32_MAX};

// Returns the site's depth.
static uint32_t join_stack(const fitting *work, vf_site site, uint32_t team)
{
    stack *last = work->stacked;
    if (!vf_is_repeat(site)) {
        memset(last->counts, 0, sizeof last->counts);
        if (work->tree.radii) return 0; // It is first for its radius, and may have any id.
    }
    const uint32_t count = last->counts[team]++, capacity = VF_COUNT_OF(last->sizes[team]);
    if (!work->site_sizes) return count;

    float *sizes = last->sizes[team];
    const float size = work->site_sizes[site.id];
    uint32_t depth = (uint32_t)vf_smaller(count, capacity);
    for (; depth > 0 && sizes[depth - 1] < size; depth--)
        if (depth < capacity) sizes[depth] = sizes[depth - 1];
    if (depth < capacity) sizes[depth] = size;
    return depth;
}

// Also fills in the block's teams.
static summary summarize_block(const fitting *work, size_t block)
{
    summary all = nothing;
    vf_block_teams found;
    for (uint32_t lane = 0; lane < VF_LANES; lane++) {
        const vf_site site = vf_slot_site(work->tree.blocks, block * VF_LANES + lane);
        uint32_t team = 0, depth = UINT32_MAX;
        if (site.id != VF_NO_REGION) {
            team = work->site_teams[site.id];
            depth = work->stacked ? join_stack(work, site, team) : 0;
            all = with(all, (summary){1u << team, 1, depth});
        }
        found.teams[lane] = (uint8_t)team;
        found.depths[lane] = (uint8_t)vf_smaller(depth, UINT8_MAX);
    }
    work->block_teams[block] = found;
    return all;
}

static summary summarize_node(const vf_contents *below)
{
    summary all = nothing;
    for (uint32_t i = 0; i < VF_LANES; i++)
        all = with(all, (summary){below->teams[i], below->counts[i], below->least_depths[i]});
    return all;
}

VF_INLINE vf_minima minima_of_site(const fitting *work, uint32_t id)
{
    return (vf_minima){id == VF_NO_REGION ? VF_MAX_COORDINATE : work->site_sizes[id], id};
}

// For a leaf, this also fills in its slots.
static void fit_sizes(const fitting *work, uint32_t branch, bool is_used)
{
    const bool is_leaf = vf_is_leaf(&work->tree, branch);
    float greatest = 0;
    vf_minima least = minima_of_site(work, VF_NO_REGION);
    for (uint32_t lane = 0; is_used && lane < VF_LANES; lane++) {
        const uint32_t child = vf_child(branch, lane);
        const vf_minima own =
            is_leaf ? minima_of_site(work, vf_leaf_block(&work->tree, branch)->id[lane])
                    : work->minima[child];
        if (is_leaf) work->sizes[child] = own.id == VF_NO_REGION ? 0 : own.size;
        greatest = vf_greater(greatest, work->sizes[child]);
        least =
            (vf_minima){vf_lesser(least.size, own.size), (uint32_t)vf_smaller(least.id, own.id)};
    }
    work->sizes[branch] = greatest;
    work->minima[branch] = least;
}

static void fit_team_branches(void *data, vf_range range)
{
    const fitting *work = data;
    fit_branches(data, range);
    for (size_t i = range.begin; i < range.end; i++) {
        const uint32_t branch = work->level.first + (uint32_t)i, lane = vf_lane_in_parent(branch);
        summary all = nothing;
        if (i < work->level.count)
            all = vf_is_leaf(&work->tree, branch) ? summarize_block(work, i)
                                                  : summarize_node(&work->contents[branch]);
        vf_contents *parent = &work->contents[vf_parent(branch)];
        parent->teams[lane] = all.teams;
        parent->counts[lane] = all.count;
        parent->least_depths[lane] = all.least_depth;
        if (work->site_sizes) fit_sizes(work, branch, i < work->level.count);
    }
}

void VF_VARIANT(vf_fit_teams)(vf_snapshot *snapshot)
{
    // A stack is counted from its first site on, so by one thread.
    const vf_cpu_index *index = snapshot->cpu;
    const bool has_stacks = atomic_load(&index->has_repeats);
    stack stacked;
    fitting work = {.tree = vf_cpu_team_tree(snapshot).tree,
                    .nodes = index->team_nodes.data,
                    .level = vf_leaves(index->shape),
                    .site_teams = snapshot->teams.data,
                    .block_teams = index->block_teams.data,
                    .contents = index->contents.data,
                    .stacked = has_stacks ? &stacked : NULL,
                    .site_sizes = vf_cpu_team_tree(snapshot).site_sizes,
                    .sizes = index->sizes.data,
                    .minima = index->minima.data};
    for (; work.level.first > 0; work.level = vf_level_above(work.level))
        fit_level(has_stacks ? NULL : vf_threads_under_lock(snapshot->host), fit_team_branches,
                  &work);
}
