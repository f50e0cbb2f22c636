// Nearby queries among units on teams, beside nanoflann.
#include "kd_tree.h"

#include <cstdio>

using namespace bench;

namespace
{

struct Unit {
    vf_point at;
    uint32_t team, friends, enemies, id;
    bool is_active;
};

using Units = std::vector<Unit>;
using Ids = std::vector<uint32_t>;

// Separate armies stand in columns side by side, with a gap as wide as one of them.
Units make_units(size_t count, uint32_t team_count, bool are_separate)
{
    Units units;
    for (vf_point at : make_points(LAYOUT_UNIFORM, count, 1)) {
        const auto id = static_cast<uint32_t>(units.size());
        const uint32_t team = id % team_count;
        if (are_separate)
            at.x = (at.x + static_cast<float>(2 * team * LAYOUT_SIDE)) /
                   static_cast<float>(2 * team_count - 1);
        units.push_back({at, team, 1u << team, ~(1u << team), id, true});
    }
    return units;
}

vf_points points_of(const Units &units)
{
    return {&units.data()->at.x, units.size(), sizeof(Unit)};
}

void set_units(const Diagram &diagram, const Units &units)
{
    const vf_roster roster = {
        VF_COLUMN(units.data(), team), VF_COLUMN(units.data(), is_active), {}, {}};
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
                compare_battle(count, team_count, are_separate, false, count > 2000 ? 3 : 1.5);
    compare_battle(100000, 2, false, true, 3);

    heading("Agents among 10,000 sites");
    compare_search("the 8 nearest, for 1 million agents", 1000000, 8, 10000, 1.5);
    compare_search("100,000 agents, 50% of the sites active", 100000, 1, 5000, 1);
    compare_search("100,000 agents, 1% active", 100000, 1, 100, 1);
    compare_search("100,000 agents, 1 site active", 100000, 1, 1, 1);
    report_memory();
}
