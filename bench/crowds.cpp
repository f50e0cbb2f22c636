// Crowds beside DetourCrowd: four scenarios under one brute-force check, and the cost of a tick.
// Then larger crowds than it can hold, and group orders.
#include "detour_crowd.h"

extern "C" {
#include "io/map.h"
}

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <set>

using namespace bench;

namespace
{

using Search = std::unique_ptr<vf_search, void (*)(vf_search *)>;

float distance_between(vf_point a, vf_point b)
{
    return std::hypot(a.x - b.x, a.y - b.y);
}

// Berlin if the build has a data folder, and else blocks between streets, with a park in one
// corner.
scenario empty_city(size_t capacity)
{
    constexpr uint32_t side = 256, block = 32, street = 12;
    scenario plan = scenario_new(capacity, side, side);
    if (std::string(DATA_DIR).empty()) {
        for (uint32_t y = 0; y < side; y++)
            for (uint32_t x = 0; x < side; x++)
                plan.walls[y * side + x] =
                    std::min(x % block, y % block) >= street && std::max(x, y) >= 3 * block;
        return plan;
    }
    io_map map = {};
    io_error error = {};
    require(io_read_map(DATA_DIR "/maps/Berlin_0_256.map", &map, &error), error.message);
    require(map.grid.width == side && map.grid.height == side, "Berlin has another size");
    std::copy_n(map.walls, side * side, plan.walls);
    io_free_map(&map);
    return plan;
}

vf_point most_open_point(const Map &map, const vf_map_options &ground)
{
    vf_point best = {};
    float greatest = 0;
    for (uint32_t y = 0; y < ground.height; y++) {
        for (uint32_t x = 0; x < ground.width; x++) {
            const vf_point at = {static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f};
            const float clearance = vf_map_clearance_at(map.get(), at);
            if (clearance > greatest) best = at;
            greatest = std::max(greatest, clearance);
        }
    }
    return best;
}

// Walkers start where a wider one could reach the goal, so that Recast's one mesh serves them all.
scenario cross_city()
{
    constexpr float radii[] = {0.3f, 0.5f, 1}, wider = 1.5f;
    scenario plan = empty_city(2000);
    plan.uses_floods = plan.avoids_queues = true;
    const Context context = make_context(VF_BACKEND_CPU);
    const Map map = make_map(context, plan.ground);
    const vf_point goal = most_open_point(map, plan.ground);
    const Flood flood = make_flood(map, {{goal, {}, 0}}, wider);
    const auto side = static_cast<float>(plan.ground.width);
    for (rng seeded = {1}; plan.count < plan.capacity;) {
        const vf_point at = rng_point(&seeded, {0, 0, side, side});
        const float radius = radii[plan.count % std::size(radii)];
        uint32_t region = VF_NO_REGION;
        const vf_flood_fields out = {&region, nullptr, nullptr, nullptr};
        check(vf_flood_locate(flood.get(), {&at.x, 1, 0}, &out));
        if (region != VF_NO_REGION && has_room(&plan, at, radius))
            add_walker(&plan, at, goal)->radius = radius;
    }
    return plan;
}

// Counts the walkers outside a disc round their goal, which they would fill to two fifths.
size_t count_outside_cluster(scenario *plan)
{
    const walker *begin = plan->walkers, *end = begin + plan->count;
    float squares = 0;
    for (const walker *agent = begin; agent < end; agent++)
        squares += agent->radius * agent->radius;
    const float reach = std::sqrt(squares / 0.4f);
    return static_cast<size_t>(std::count_if(begin, end, [&](const walker &agent) {
        return distance_between(agent.at, agent.goal) > reach;
    }));
}

// The seconds that the walker with the longest route would take alone.
double longest_walk(const simulation &run)
{
    vf_search *made = nullptr;
    if (run.map) check(vf_map_create_search(run.map, &made));
    const Search search(made, vf_search_destroy);
    double longest = 0;
    for (size_t i = 0; i < run.plan->count; i++) {
        const walker &agent = run.plan->walkers[i];
        vf_route_query query = vf_route_query_default();
        query.from = agent.at;
        query.to = agent.goal;
        query.clearance = agent.radius;
        vf_route route = {};
        if (search) check(vf_search_find(search.get(), &query, &route));
        const double length = search ? route.length : distance_between(agent.at, agent.goal);
        longest = std::max(longest, length / agent.speed);
    }
    return longest;
}

struct Trial {
    std::string name;
    scenario (*make)();
    size_t (*count_under_way)(scenario *);
    double limit; ///< In seconds of the game's time.
};

// Plays until all have arrived or the time is up, and prints the rest of a row.
void play(const Trial &trial, Scenario &plan, const Work &step)
{
    breaches found = {};
    size_t under_way = plan.count;
    double ticks = 0, spent = 0;
    std::string most_at = "never";
    const auto now = [&] { return std::to_string(std::lround(ticks * TICK)); };
    while (under_way > 0 && ticks * TICK < trial.limit) {
        const std::vector<walker> before(plan.walkers, plan.walkers + plan.count);
        spent += milliseconds_for(step);
        ticks++;
        check_promise(&plan, before.data(), TICK, &found);
        under_way = trial.count_under_way(&plan);
        if (under_way <= plan.count / 10 && most_at == "never") most_at = now();
    }
    std::printf("%s | %s | %s | %s | %s%s | %.3f |\n", with_commas(found.overlaps).c_str(),
                with_commas(found.wall_entries).c_str(),
                with_commas(plan.count - under_way).c_str(), most_at.c_str(),
                under_way > 0 ? "over " : "", now().c_str(), spent / ticks);
}

// Both sides have one thread.
void compare_scenario(const Trial &trial)
{
    const Context context = make_context(VF_BACKEND_CPU, nullptr, 1);
    Scenario ours(trial.make()), theirs(trial.make());
    Simulation run(context, ours);
    std::printf("| %s | %.0f | ours | ", trial.name.c_str(), longest_walk(run));
    play(trial, ours, [&] { run.step(); });
    DetourCrowd peer(theirs, DetourCrowd::HIGH);
    std::printf("| | | DetourCrowd | ");
    play(trial, theirs, [&] { peer.step(); });
}

void compare_scenarios()
{
    const Trial trials[] = {
        {"250 swap across a circle", [] { return swap_across_circle(250, 60); }, count_walking,
         360},
        {"1,000 cross in a corridor", [] { return cross_in_corridor(25, 20, 1.5f, 30); },
         count_walking, 300},
        {"1,000 leave by a door", [] { return leave_by_door(1000, 4); }, count_walking, 750},
        {"2,000 cross a city", cross_city, count_outside_cluster, 750},
    };
    const auto is_wanted = [](const Trial &trial) { return wants("scenarios: " + trial.name); };
    if (std::none_of(std::begin(trials), std::end(trials), is_wanted)) return;
    std::printf("\n| scenario | longest walk alone, s | moved by | overlaps | wall entries | "
                "arrived | nine in ten, s | all, s | a tick, ms |\n"
                "| --- | ---: | --- | ---: | ---: | ---: | ---: | ---: | ---: |\n");
    for (const Trial &trial : trials)
        if (is_wanted(trial)) compare_scenario(trial);
}

// The mean speed shows that the crowd was walking while it was timed.
void print_tick(const std::string &name, const Scenario &plan, double time, double baseline)
{
    double speeds = 0;
    for (size_t i = 0; i < plan.count; i++)
        speeds += distance_between(plan.walkers[i].velocity, {});
    std::printf("| %s | %.2f | %.1f | %.2f |\n", name.c_str(), time, baseline / time,
                speeds / static_cast<double>(plan.count));
}

void compare_ticks()
{
    constexpr size_t count = 10000;
    std::printf("\n| 10,000 agents | a tick, ms | times as fast | mean speed |\n| --- | ---: | "
                "---: | ---: |\n");
    double baseline = 0;
    for (const DetourCrowd::Quality quality : {DetourCrowd::HIGH, DetourCrowd::LOW}) {
        Scenario plan(cross_plaza(count));
        DetourCrowd peer(plan, quality);
        const double time = median_tick([&] { peer.step(); });
        if (baseline == 0) baseline = time;
        print_tick(std::string("DetourCrowd, ") + quality.name + " quality", plan, time, baseline);
    }
    for (const unsigned own_threads : std::set{1u, threads()}) {
        const Context context = make_context(VF_BACKEND_CPU, nullptr, own_threads);
        Scenario plan(cross_plaza(count));
        Simulation run(context, plan);
        print_tick("ours, " + std::to_string(own_threads) +
                       (own_threads == 1 ? " thread" : " threads"),
                   plan, median_tick([&] { run.step(); }), baseline);
    }
}

// The bytes are those that steps add to the map's and the flood's.
void print_scaling()
{
    std::printf("\n| agents | a tick, ms | ns an agent | bytes an agent | allocations once warm |\n"
                "| ---: | ---: | ---: | ---: | ---: |\n");
    for (const size_t count : {10000u, 100000u, 1000000u}) {
        Meter meter;
        const Context context = make_context(VF_BACKEND_CPU, &meter);
        Scenario plan(cross_plaza(count));
        Simulation run(context, plan);
        const size_t before = meter.peak = meter.bytes;
        run.step();
        meter.allocations = 0;
        const double time = median_tick([&] { run.step(); }), agents = static_cast<double>(count);
        std::printf("| %s | %.2f | %.0f | %.0f | %zu |\n", with_commas(count).c_str(), time,
                    1e6 * time / agents, static_cast<double>(meter.peak - before) / agents,
                    meter.allocations);
    }
}

void print_orders()
{
    const Context context = make_context(VF_BACKEND_CPU);
    Scenario plan(cross_plaza(10000));
    Simulation run(context, plan);
    vf_crowd crowd = crowd_of(&run, plan.walkers);
    vf_formation_options order = vf_formation_options_default();
    order.goal = plan.walkers[0].goal;
    std::printf("\n| agents in a group order | blob, ms | line, ms | box, ms |\n| ---: | ---: | "
                "---: | ---: |\n");
    for (const size_t count : {10u, 1000u, 10000u}) {
        crowd.count = count;
        std::printf("| %s |", with_commas(count).c_str());
        for (const vf_formation_shape shape :
             {VF_FORMATION_BLOB, VF_FORMATION_LINE, VF_FORMATION_BOX}) {
            order.shape = shape;
            const Work give = [&] {
                check(vf_crowd_form_up(context.get(), &crowd, nullptr, crowd.count, &order));
            };
            std::printf(" %.3g |", times_alone(give).median);
        }
        std::printf("\n");
    }
}

// Walkers on open ground, 1.5 apart or as dense as that, who are all bound the same way.
std::shared_ptr<Scenario> march(layout kind, size_t count)
{
    const Points places = make_points(kind, count, 1);
    const float gap =
        std::min(distance_between(places[0], places[1]), distance_between(places[0], places[2]));
    const bool has_spacing = kind != LAYOUT_UNIFORM && gap > 0;
    const float scale =
        1.5f / (has_spacing ? gap : LAYOUT_SIDE / std::sqrt(static_cast<float>(count)));
    auto plan = std::make_shared<Scenario>(scenario_new(count, 0, 0));
    for (const vf_point place : places)
        add_walker(plan.get(), {place.x * scale, place.y * scale},
                   {place.x * scale + 300, place.y * scale + 400});
    return plan;
}

void compare_marches()
{
    const Context context = make_context(VF_BACKEND_CPU);
    formations_heading("2,000 agents in formation");
    compare_formations("a first tick", [&](layout kind) -> Work {
        const auto plan = march(kind, 2000);
        const auto run = std::make_shared<Simulation>(context, *plan);
        return
            [plan, run, first = std::vector<walker>(plan->walkers, plan->walkers + plan->count)] {
                std::copy(first.begin(), first.end(), plan->walkers);
                run->step();
            };
    });
    compare_formations("a group order", [&](layout kind) -> Work {
        const auto plan = march(kind, 2000);
        const auto run = std::make_shared<Simulation>(context, *plan);
        return [plan, run, &context] {
            const vf_crowd crowd = crowd_of(run.get(), plan->walkers);
            vf_formation_options order = vf_formation_options_default();
            order.goal = {-300, -400};
            check(vf_crowd_form_up(context.get(), &crowd, nullptr, crowd.count, &order));
        };
    });
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv);
    compare_scenarios();
    if (wants("ticks")) compare_ticks();
    if (wants("scaling")) print_scaling();
    if (wants("orders")) print_orders();
    compare_marches();
}
