// What a recorder adds to each kind of call, and how fast it writes and reads.
#include "walkers.h"

#include <algorithm>
#include <cstdio>

using namespace bench;

namespace
{

constexpr double TARGET = 5, ROUND_MILLISECONDS = 12;
constexpr int ROUNDS = 21;
constexpr size_t RING = 64 << 20;

using Recorder = std::unique_ptr<vf_recorder, void (*)(vf_recorder *)>;

Recorder make_recorder(const Context &context)
{
    const vf_recorder_options options = {RING};
    vf_recorder *recorder = nullptr;
    check(vf_recorder_create(context.get(), &options, &recorder));
    return {recorder, vf_recorder_destroy};
}

double median_of(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

// Each round times the same frames of `calls` calls with a new recorder and with none, and the cost
// is the median of the rounds' ratios.
void print_cost(const std::string &name, const std::function<Work(const Context &)> &prepare,
                int calls = 1)
{
    if (!wants(name)) return;
    const Context context = make_context(VF_BACKEND_CPU);
    const Work work = prepare(context);
    uint64_t tick = 0;
    const auto time_of = [&](vf_recorder *recorder, int frames) {
        return milliseconds_for([&] {
            for (int frame = 0; frame < frames; frame++) {
                for (int call = 0; call < calls; call++) work();
                if (recorder) check(vf_recorder_end_frame(recorder, tick++));
            }
        });
    };
    time_of(nullptr, 4);
    const int frames = 2 * static_cast<int>(ROUND_MILLISECONDS / time_of(nullptr, 2) + 1);

    std::vector<double> plain, ratios;
    for (int round = 0; round < ROUNDS; round++) {
        double times[2];
        for (const int side : {round % 2, 1 - round % 2}) {
            // Both sides make a ring, since that empties the caches.
            Recorder recorder = make_recorder(context);
            if (side == 0) recorder.reset();
            time_of(recorder.get(), frames / 4 + 1);
            times[side] = time_of(recorder.get(), frames);
        }
        plain.push_back(times[0] / frames / calls);
        ratios.push_back(times[1] / times[0]);
    }
    const double cost = 100 * (median_of(ratios) - 1);
    std::printf("| %s | %.3g | %.1f%s |\n", name.c_str(), median_of(plain), cost,
                cost > TARGET ? ", missed" : "");
    std::fflush(stdout);
}

struct Unit {
    vf_point at;
    uint8_t team;
    float others[5];
};

// Of each `still + 1` units, one moves in each frame.
struct Army {
    Diagram diagram;
    std::vector<Unit> units;
    float step = 0.25f;

    Army(const Context &context, size_t count) : diagram(make_diagram(context))
    {
        for (const vf_point at : make_points(LAYOUT_UNIFORM, count, 1))
            units.push_back({at, static_cast<uint8_t>(units.size() % 2), {}});
        march();
    }

    void march(size_t still = 0)
    {
        step = -step;
        for (size_t i = 0; i < units.size(); i += still + 1) units[i].at.x += step;
        const vf_roster roster = {VF_COLUMN(units.data(), team), {}, {}, {}};
        check(vf_diagram_set_units(diagram.get(), {&units[0].at.x, units.size(), sizeof(Unit)},
                                   &roster));
    }
};

void print_lookup_cost(size_t sites, size_t count, bool sets_sites)
{
    print_cost((sets_sites ? "set " + with_commas(sites) + " sites and locate " +
                                 with_commas(count) + " agents"
                           : "locate " + with_commas(count) + " agents among " +
                                 with_commas(sites) + " sites that stay"),
               [=](const Context &context) {
                   return [=, army = std::make_shared<Army>(context, sites),
                           agents = make_points(LAYOUT_UNIFORM, count, 2),
                           regions = std::vector<uint32_t>(count)]() mutable {
                       const vf_fields out = {regions.data(), nullptr, nullptr};
                       if (sets_sites) army->march();
                       check(vf_diagram_locate(army->diagram.get(), packed(agents), &out));
                   };
               });
}

void print_diagram_costs()
{
    for (const size_t still : {0u, 99u})
        print_cost(std::string("set 100,000 sites, of which ") + (still ? "1%" : "all") + " move",
                   [=](const Context &context) {
                       return [=, army = std::make_shared<Army>(context, 100000)] {
                           army->march(still);
                       };
                   });
    print_lookup_cost(5000, 5000, true);
    print_lookup_cost(10000, 100000, true);
    print_lookup_cost(10000, 1000000, true);
    print_lookup_cost(10000, 5000, false);
    print_lookup_cost(10000, 1000000, false);
    for (const uint32_t k : {1u, 8u})
        print_cost(std::string(k == 1 ? "the nearest enemy" : "the 8 nearest enemies") +
                       " of 24,000 units, with distances",
                   [=](const Context &context) {
                       return [k, army = std::make_shared<Army>(context, 24000),
                               sites = std::vector<uint32_t>(size_t{24000} * k),
                               distances = std::vector<float>(size_t{24000} * k)]() mutable {
                           const vf_query query = vf_query_among_sites(VF_ENEMIES);
                           check(vf_diagram_nearest(army->diagram.get(), &query, k, sites.data(),
                                                    distances.data()));
                       };
                   });
    print_cost("lists of the 7 or so within reach of 24,000 units", [](const Context &context) {
        return [army = std::make_shared<Army>(context, 24000), starts = std::vector<size_t>(24001),
                sites = std::vector<uint32_t>(400000)]() mutable {
            vf_query query = vf_query_among_sites(VF_OTHERS);
            query.reach = 40;
            size_t count;
            check(vf_diagram_within(army->diagram.get(), &query, starts.data(), sites.data(),
                                    sites.size(), &count));
        };
    });
}

// A map of 512 by 512 with pillars, a flood from 16 sites, and a search.
struct Town {
    Map map;
    Flood flood;
    std::unique_ptr<vf_search, void (*)(vf_search *)> search;
    std::vector<vf_flood_site> sites;
    std::vector<vf_route_query> queries;
    size_t calls = 0;

    static Map make_ground(const Context &context)
    {
        std::vector<uint8_t> walls(size_t{512} * 512);
        for (size_t i = 0; i < walls.size(); i++)
            walls[i] = i % 32 < 12 && (i / 512 + i % 512 / 32 * 11) % 32 < 12;
        return make_map(context, {512, 512, {0, 0}, 8, walls.data(), nullptr});
    }

    explicit Town(const Context &context)
        : map(make_ground(context)), flood(nullptr, vf_flood_destroy),
          search(nullptr, vf_search_destroy)
    {
        const Points places = make_points(LAYOUT_UNIFORM, 256, 3);
        for (size_t i = 0; i < 16; i++) sites.push_back({places[i], {}, 0});
        for (size_t i = 0; i < places.size(); i += 2) {
            queries.push_back(vf_route_query_default());
            queries.back().from = places[i];
            queries.back().to = places[i + 1];
            queries.back().snap = true;
        }
        flood = make_flood(map, sites);
        vf_search *made = nullptr;
        check(vf_map_create_search(map.get(), &made));
        search.reset(made);
    }
};

void print_town_cost(const std::string &name, const std::function<void(Town &)> &work,
                     int calls = 1)
{
    print_cost(
        name,
        [&](const Context &context) {
            return [&, town = std::make_shared<Town>(context)] { work(*town); };
        },
        calls);
}

void print_map_costs()
{
    print_town_cost("move an obstacle, and repair a flood and routes", [](Town &town) {
        const float x = 1000 + 16 * static_cast<float>(town.calls++ % 2);
        place_obstacle(town.map, {x, 2000, x + 24, 2024});
    });
    print_town_cost("flood 512 by 512 cells", [](Town &town) {
        check(vf_flood_set_sites(town.flood.get(), town.sites.data(), town.sites.size()));
    });
    const Points agents = make_points(LAYOUT_UNIFORM, 100000, 2);
    Points directions(agents.size());
    print_town_cost("a flood's directions for 100,000 agents", [&](Town &town) {
        const vf_flood_fields out = {nullptr, nullptr, directions.data(), nullptr};
        check(vf_flood_locate(town.flood.get(), packed(agents), &out));
    });
    std::vector<vf_route> routes(128);
    print_town_cost(
        "one route between walls",
        [&](Town &town) {
            check(vf_search_find(town.search.get(), &town.queries[town.calls++ % routes.size()],
                                 routes.data()));
        },
        32);
    print_town_cost("a batch of 128 routes", [&](Town &town) {
        check(vf_search_find_all(town.search.get(), town.queries.data(), routes.size(),
                                 routes.data()));
    });
}

struct Plaza {
    Scenario plan;
    Simulation run;

    Plaza(const Context &context, size_t count) : plan(cross_plaza(count)), run(context, plan)
    {
    }
};

void print_crowd_costs()
{
    for (const size_t count : {1000u, 20000u})
        print_cost("a step of " + with_commas(count) + " agents", [=](const Context &context) {
            return [plaza = std::make_shared<Plaza>(context, count)] { plaza->run.step(); };
        });
}

void print_throughput()
{
    if (!wants("write and read")) return;
    const Context context = make_context(VF_BACKEND_CPU);
    const Recorder recorder = make_recorder(context);
    Plaza plaza(context, 20000);
    for (uint64_t tick = 0; tick < 40; tick++) {
        plaza.run.step();
        check(vf_recorder_end_frame(recorder.get(), tick));
    }
    std::string bytes;
    const vf_writer writer = {[](void *user, const void *more, size_t size) {
                                  static_cast<std::string *>(user)->append(
                                      static_cast<const char *>(more), size);
                                  return true;
                              },
                              &bytes};
    const std::vector<double> times =
        median_times({[&] {
                          bytes.clear();
                          check(vf_recorder_write(recorder.get(), &writer, nullptr));
                      },
                      [&] {
                          vf_recording *recording = nullptr;
                          check(vf_recording_create(context.get(), &recording));
                          check(vf_recording_append(recording, bytes.data(), bytes.size()));
                          require(vf_recording_frame_count(recording) == 40, "every frame is read");
                          vf_recording_destroy(recording);
                      }});
    const double megabytes = 1e-6 * static_cast<double>(bytes.size());
    std::printf("\n40 steps of 20,000 agents take %.1f MB. They are written to memory at %.1f "
                "GB/s, and read at %.1f.\n",
                megabytes, megabytes / times[0], megabytes / times[1]);
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv);
    std::printf("\n### Recording on the CPU (%u threads)\n\n| call | ms | recorded, %% more |\n| "
                "--- | ---: | ---: |\n",
                threads());
    print_diagram_costs();
    print_map_costs();
    print_crowd_costs();
    print_throughput();
}
