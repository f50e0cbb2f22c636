// What the benchmarks share. Each is a program that times voroflood beside a peer, and prints
// Markdown tables:
//
//   bench_NAME [--threads N] [WORDS]      only the cases with WORDS in their names, if given
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "support/layouts.h"

#include <voroflood/voroflood.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench
{

using Work = std::function<void()>;
using Points = std::vector<vf_point>;
using Context = std::unique_ptr<vf_context, void (*)(vf_context *)>;
using Diagram = std::unique_ptr<vf_diagram, void (*)(vf_diagram *)>;
using Map = std::unique_ptr<vf_map, void (*)(vf_map *)>;
using Flood = std::unique_ptr<vf_flood, void (*)(vf_flood *)>;

/// Reads the command line. Call it first. Unless told otherwise, there is a thread for each core.
void start(int argc, char **argv, unsigned usual_threads = 0);

/// How many threads both sides get.
unsigned threads();

/// Whether the command line asks for a case.
bool wants(const std::string &name);

/// Ends the program unless the status is VF_OK.
void check(vf_status status);

/// Ends the program, since a time means nothing if the work was not done.
void require(bool holds, const std::string &what);

/// The memory that a context holds, the most that it has held, and how often it has asked.
struct Meter {
    size_t bytes = 0, peak = 0, allocations = 0;
};

/// With the threads that the command line asks for, and a log.
vf_context_options context_options(vf_backend backend);
Context make_context(vf_backend backend, Meter *meter = nullptr, unsigned own_threads = threads());

/// Its bounds are the layouts' square.
Diagram make_diagram(const Context &context, vf_warp warp = {});

/// Sets the sites as if they had all moved. A diagram does nothing for those that it already has.
void set_afresh(vf_diagram *diagram, vf_points sites, const vf_roster *roster = nullptr);

Map make_map(const Context &context, const vf_map_options &options);
Flood make_flood(const Map &map, const std::vector<vf_flood_site> &sites, float radius = 0);
void place_obstacle(const Map &map, vf_rect area, uint32_t id = 0);
void remove_obstacle(const Map &map, uint32_t id = 0);

Points make_points(layout kind, size_t count, uint64_t seed);
vf_points packed(const Points &points);

/// Gives each thread ranges of the steps below `count`, as a game would to share a peer's queries.
void in_parallel(size_t count, const std::function<void(size_t begin, size_t end)> &work,
                 size_t share = 1024);

double milliseconds_for(const Work &work);

/// Runs the works in turn, at least three times and for over a second, and returns the median time
/// of each in milliseconds.
std::vector<double> median_times(const std::vector<Work> &works);

/// In milliseconds.
struct Times {
    double median;
    double slowest; ///< The 99th percentile, which is the greatest if there were under 100 rounds.
};

/// Runs one work again and again, as a game would, by the same rule.
Times times_alone(const Work &work);

/// Starts a table of comparisons.
void heading(const std::string &title);

/// Times both sides and prints a row. `target` is how many times as fast ours should be, or 0.
void compare(const std::string &name, const Work &ours, const std::string &peer_name,
             const Work &peer, double target);

/// Prints that row from times in milliseconds.
void print_comparison(const std::string &name, double ours, const std::string &peer_name,
                      double peer, double target);

/// Starts a table with a column for scattered sites, and one for each formation.
void formations_heading(const std::string &title);

/// Prints a row of that table: the time for scattered sites, and how many times as long each
/// formation takes. `prepare` returns the work for a layout, which owns what it needs.
void compare_formations(const std::string &name, const std::function<Work(layout)> &prepare);

/// Starts a table with a column for sites with no radii, and one for each kind of radii.
void radii_heading(const std::string &title);

/// Prints a row of that table, for scattered sites. `ask` is timed with setting them.
void compare_radii(const std::string &name, size_t site_count, vf_warp warp,
                   const std::function<vf_status(vf_diagram *)> &ask);

/// Such as "10,000".
std::string with_commas(size_t number);

} // namespace bench

#endif
