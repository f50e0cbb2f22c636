// Nearby queries among units on teams, beside nanoflann.
#include "kd_tree.h"

#include <cstdio>
#include <numeric>

using namespace bench;

namespace
{

struct Unit {
    vf_point at;
    uint32_t team, friends, enemies, id;
    bool is_active;
    float size;
};

using Units = std::vector<Unit>;
using Ids = std::vector<uint32_t>;

// Separate armies stand in columns side by side, with a gap as wide as one of them.
Units make_units(size_t count, uint32_t team_count, bool are_separate, layout kind = LAYOUT_UNIFORM)
{
    Units units;
    for (vf_point at : make_points(kind, count, 1)) {
        const auto id = static_cast<uint32_t>(units.size());
        const uint32_t team = id % team_count;
        if (are_separate)
            at.x = (at.x + static_cast<float>(2 * team * LAYOUT_SIDE)) /
                   static_cast<float>(2 * team_count - 1);
        units.push_back({at, team, 1u << team, ~(1u << team), id, true,
                         static_cast<float>(1 + id * 7 / 5 % 3)});
    }
    return units;
}

vf_points points_of(const Units &units)
{
    return {&units.data()->at.x, units.size(), sizeof(Unit)};
}

void set_units(const Diagram &diagram, const Units &units, bool has_sizes = false)
{
    vf_roster roster = {VF_COLUMN(units.data(), team), VF_COLUMN(units.data(), is_active), {}, {}};
    if (has_sizes) roster.sizes = VF_FLOAT_COLUMN(units.data(), size);
    set_afresh(diagram.get(), points_of(units), &roster);
}

// The peer's tree of one team's active units.
struct Team {
    Points points;
    Ids ids;
    Cloud cloud{points};
    std::unique_ptr<KdTree> tree;
};

std::vector<Team> build_trees(const Units &units, uint32_t team_count)
{
    std::vector<Team> teams(team_count);
    for (const Unit &unit : units) {
        if (!unit.is_active) continue;
        teams[unit.team].points.push_back(unit.at);
        teams[unit.team].ids.push_back(unit.id);
    }
    in_parallel(
        team_count,
        [&](size_t begin, size_t end) {
            for (size_t i = begin; i < end; i++)
                teams[i].tree = std::make_unique<KdTree>(2, teams[i].cloud);
        },
        units.size() > 10000 ? 1 : team_count);
    return teams;
}

void fight_with_nanoflann(const Units &units, uint32_t team_count, bool is_sorted, Ids &enemies,
                          Ids &friends)
{
    const std::vector<Team> teams = build_trees(units, team_count);
    for_each_query(
        units.size(), is_sorted, [&](size_t i) { return units[i].at; },
        [&](size_t i) {
            uint32_t found[2] = {0, 0};
            float squares[2] = {0, 0}, least = INFINITY;
            for (uint32_t t = 0; t < team_count; t++) {
                const bool is_own = t == units[i].team;
                teams[t].tree->knnSearch(&units[i].at.x, is_own ? 2 : 1, found, squares);
                if (is_own) {
                    friends[i] = teams[t].ids[found[teams[t].ids[found[0]] == i]];
                } else if (squares[0] < least) {
                    least = squares[0];
                    enemies[i] = teams[t].ids[found[0]];
                }
            }
        });
}

template <class Place>
void require_alike(const std::string &name, const Ids &ours, const Ids &theirs, const Units &sites,
                   Place agent_of)
{
    for (size_t i = 0; i < ours.size(); i++)
        if (!are_equally_far(agent_of(i), sites[ours[i]].at, sites[theirs[i]].at))
            require(false, name + ": the answers differ");
}

void compare_battle(size_t count, uint32_t team_count, bool are_separate, bool uses_columns,
                    double target)
{
    const std::string name = with_commas(count) + " units, " + std::to_string(team_count) +
                             (are_separate ? " separate teams" : " mixed teams") +
                             (uses_columns ? ", asked as agents with columns" : "");
    if (!wants(name)) return;
    const Units units = make_units(count, team_count, are_separate);
    vf_query for_enemies = vf_query_among_sites(VF_ENEMIES);
    vf_query for_friends = vf_query_among_sites(VF_FRIENDS);
    if (uses_columns) {
        for_enemies = for_friends = vf_query_from(points_of(units));
        for_enemies.agent_teams = VF_COLUMN(units.data(), enemies);
        for_friends.agent_teams = VF_COLUMN(units.data(), friends);
        for_friends.skips = VF_COLUMN(units.data(), id);
    }

    const Context context = make_context(VF_BACKEND_CPU);
    const Diagram diagram = make_diagram(context);
    Ids enemies(count), friends(count), their_enemies(count), their_friends(count);
    const auto fight = [&] {
        set_units(diagram, units);
        check(vf_diagram_nearest(diagram.get(), &for_enemies, 1, enemies.data(), nullptr));
        check(vf_diagram_nearest(diagram.get(), &for_friends, 1, friends.data(), nullptr));
    };
    compare_with_nanoflann(
        name, fight,
        [&](bool is_sorted) {
            fight_with_nanoflann(units, team_count, is_sorted, their_enemies, their_friends);
        },
        target);
    require_alike(name, enemies, their_enemies, units, [&](size_t i) { return units[i].at; });
    require_alike(name, friends, their_friends, units, [&](size_t i) { return units[i].at; });
}

void compare_search(const std::string &name, size_t agent_count, uint32_t k, size_t active_count,
                    double target)
{
    if (!wants(name)) return;
    Units sites = make_units(10000, 1, false);
    for (Unit &site : sites) site.is_active = site.id < active_count;
    const Points agents = make_points(LAYOUT_UNIFORM, agent_count, 2);
    const vf_query query = vf_query_from(packed(agents));

    const Context context = make_context(VF_BACKEND_CPU);
    const Diagram diagram = make_diagram(context);
    Ids ours(agent_count * k), theirs(agent_count * k);
    std::vector<float> distances(agent_count * k);
    const auto search = [&] {
        set_units(diagram, sites);
        check(vf_diagram_nearest(diagram.get(), &query, k, ours.data(), distances.data()));
    };
    const auto search_with_nanoflann = [&](bool is_sorted) {
        const std::vector<Team> all = build_trees(sites, 1);
        for_each_query(
            agent_count, is_sorted, [&](size_t i) { return agents[i]; },
            [&](size_t i) {
                all[0].tree->knnSearch(&agents[i].x, k, &theirs[i * k], &distances[i * k]);
            });
    };
    compare_with_nanoflann(name, search, search_with_nanoflann, target);
    require_alike(name, ours, theirs, sites, [&](size_t i) { return agents[i / k]; });
}

enum class Task {
    fight,
    six_nearest,
    counts,
    lists,
    pairs,
    contacts
};

constexpr float usual_reach = 20; // About 7 others, among 100,000 that are scattered.
constexpr size_t most_found = 32; // For one unit.

// Two teams, and room for their answers.
struct Battle {
    Units units;
    float reach = usual_reach;
    bool has_sizes = false;
    Context context = make_context(VF_BACKEND_CPU);
    Diagram diagram = make_diagram(context);
    Ids ids = Ids(units.size() * most_found);
    std::vector<size_t> starts = std::vector<size_t>(units.size() + 1);
    std::vector<vf_site_pair> pairs = std::vector<vf_site_pair>(ids.size());
    size_t found = 0;

    void run(Task task)
    {
        set_units(diagram, units, has_sizes);
        vf_diagram *const sites = diagram.get();
        vf_query query = vf_query_among_sites(VF_OTHERS);
        if (task == Task::six_nearest)
            return check(vf_diagram_nearest(sites, &query, 6, ids.data(), nullptr));
        if (task == Task::fight) {
            for (const vf_relation relation : {VF_ENEMIES, VF_FRIENDS}) {
                query.relation = relation;
                check(vf_diagram_nearest(sites, &query, 1, ids.data(), nullptr));
            }
            return;
        }
        query.reach = reach;
        if (task == Task::contacts) query.reaches = VF_FLOAT_COLUMN(units.data(), size);
        if (task == Task::counts)
            check(vf_diagram_count_within(sites, &query, ids.data()));
        else if (task == Task::lists)
            check(vf_diagram_within(sites, &query, starts.data(), ids.data(), ids.size(), &found));
        else
            check(vf_diagram_pairs_within(sites, &query, pairs.data(), pairs.size(), &found));
    }
};

// nanoflann's fastest form: each unit's ids go unsorted into a row of a fixed length.
struct RadiusResults {
    const Units &units;
    Task task;
    uint32_t agent;
    float square;
    uint32_t *row;
    size_t count = 0;

    size_t size() const
    {
        return count;
    }

    static bool full()
    {
        return true;
    }

    float worstDist() const // NOLINT(readability-identifier-naming): nanoflann's name.
    {
        return square;
    }

    bool addPoint(float to_site, uint32_t id) // NOLINT(readability-identifier-naming): likewise.
    {
        if (task >= Task::pairs ? id <= agent : id == agent) return true;
        if (task == Task::contacts && std::sqrt(to_site) > units[agent].size + units[id].size)
            return true;
        if (task != Task::counts) row[count] = id;
        return ++count < most_found;
    }
};

void compare_radius(const std::string &name, Task task)
{
    if (!wants(name)) return;
    Battle battle = {make_units(100000, 1, false)};
    battle.has_sizes = task == Task::contacts;
    const Units &units = battle.units;
    float greatest = 0;
    for (const Unit &unit : units) greatest = std::max(greatest, unit.size);

    Ids counts(units.size()), rows(units.size() * most_found);
    const auto search_with_nanoflann = [&](bool is_sorted) {
        const std::vector<Team> all = build_trees(units, 1);
        for_each_query(
            units.size(), is_sorted, [&](size_t i) { return units[i].at; },
            [&](size_t i) {
                const float reach = battle.has_sizes ? units[i].size + greatest : battle.reach;
                RadiusResults results = {units, task, units[i].id, reach * reach,
                                         &rows[i * most_found]};
                counts[i] = static_cast<uint32_t>(
                    all[0].tree->radiusSearchCustomCallback(&units[i].at.x, results));
            });
    };
    compare_with_nanoflann(
        name, [&] { battle.run(task); }, search_with_nanoflann, 1.5);

    // The two round differently on the rim.
    const double ours = task == Task::counts
                            ? std::accumulate(battle.ids.begin(), battle.ids.end(), 0.0)
                            : static_cast<double>(battle.found);
    require(std::abs(std::accumulate(counts.begin(), counts.end(), 0.0) - ours) < 10,
            name + ": the answers differ");
}

void compare_sizes(const std::string &name, size_t count, Task task, float giant)
{
    if (!wants(name)) return;
    Battle sized = {make_units(count, 2, false)}, plain = {sized.units};
    sized.has_sizes = true;
    sized.units[0].size += giant;
    compare(
        name, [&] { sized.run(task); }, "without sizes", [&] { plain.run(task); }, 0.5);
}

// The time for pairs follows their number. So each formation gets the reach at which half of its
// units have 7 others, and the stacks, which would have a billion pairs, are of 8 units each.
void even_out_pairs(Battle &battle, layout kind)
{
    Units &units = battle.units;
    if (kind == LAYOUT_STACKS) {
        const Points spots = make_points(LAYOUT_UNIFORM, units.size(), 1);
        for (Unit &unit : units) unit.at = spots[unit.id / 8];
    }
    constexpr uint32_t k = 7;
    std::vector<float> distances(units.size() * k), reaches;
    const vf_query query = vf_query_among_sites(VF_OTHERS);
    set_units(battle.diagram, units);
    check(vf_diagram_nearest(battle.diagram.get(), &query, k, nullptr, distances.data()));
    for (size_t i = k - 1; i < distances.size(); i += k) reaches.push_back(distances[i]);
    std::sort(reaches.begin(), reaches.end());
    battle.reach = reaches[reaches.size() / 2];
}

void compare_in_formation(const std::string &name, size_t count, Task task)
{
    compare_formations(name, [&](layout kind) {
        const auto battle = std::make_shared<Battle>(Battle{make_units(count, 2, false, kind)});
        if (task == Task::pairs) even_out_pairs(*battle, kind);
        return [=] { battle->run(task); };
    });
}

void report_memory()
{
    constexpr size_t count = 1000000;
    if (!wants("memory")) return;
    Units units = make_units(count, 8, false);
    units[0].is_active = false;
    Meter meter;
    const Context context = make_context(VF_BACKEND_CPU, &meter);
    const Diagram diagram = make_diagram(context);
    check(vf_diagram_set_sites(diagram.get(), points_of(units)));
    const size_t plain = meter.bytes;

    set_units(diagram, units);
    const vf_query query = vf_query_among_sites(VF_ENEMIES);
    check(vf_diagram_nearest(diagram.get(), &query, 1, Ids(count).data(), nullptr));
    std::printf("\nTeams and active flags add %.1f bytes a site. The target is 16.\n",
                static_cast<double>(meter.bytes - plain) / count);
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv);
    heading("Each unit's nearest enemy and nearest other friend");
    for (const size_t count : {100000u, 2000u})
        for (const uint32_t team_count : {2u, 8u})
            for (const bool are_separate : {false, true})
                compare_battle(count, team_count, are_separate, false,
                               count == 2000                      ? 1.5
                               : team_count == 2 && !are_separate ? 6
                                                                  : 3);
    compare_battle(100000, 2, false, true, 3);

    heading("Agents among 10,000 sites");
    compare_search("the 8 nearest, for 1 million agents", 1000000, 8, 10000, 1.5);
    compare_search("100,000 agents, 50% of the sites active", 100000, 1, 5000, 1);
    compare_search("100,000 agents, 1% active", 100000, 1, 100, 1);
    compare_search("100,000 agents, 1 site active", 100000, 1, 1, 1);

    heading("100,000 units within reach of each other");
    compare_radius("radius: counts", Task::counts);
    compare_radius("radius: lists", Task::lists);
    compare_radius("radius: pairs", Task::pairs);
    compare_radius("radius: bodies of three sizes that touch", Task::contacts);

    heading("Units of three sizes");
    compare_sizes("sizes: nearest enemy and friend of 100,000", 100000, Task::fight, 0);
    compare_sizes("sizes: the same with a giant", 100000, Task::fight, 300);
    compare_sizes("sizes: the 6 nearest of 24,000", 24000, Task::six_nearest, 0);

    formations_heading("Armies in formation");
    compare_in_formation("nearest enemy and friend of 100,000", 100000, Task::fight);
    compare_in_formation("the 6 nearest of 24,000", 24000, Task::six_nearest);
    compare_in_formation("counts within reach of 100,000", 100000, Task::counts);
    compare_in_formation("pairs within reach of 100,000", 100000, Task::pairs);
    report_memory();
}
