// Reading a table of a million points, beside numpy.loadtxt.
#include "harness.h"

extern "C" {
#include "io/points.h"
}

#include <cstdio>
#include <filesystem>
#include <unistd.h>

using namespace bench;

namespace
{

constexpr size_t row_count = 1000000;

struct Style {
    const char *name, *header, *row;
    const char *peer_options;
};

struct Reading {
    double milliseconds, sum;
};

void write_table(const std::string &path, const Style &style)
{
    FILE *const file = std::fopen(path.c_str(), "wb");
    require(file != nullptr, "a table can be written");
    std::fputs(style.header, file);
    for (const vf_point point : make_points(LAYOUT_UNIFORM, row_count, 1))
        std::fprintf(file, style.row, point.x / 3.0, point.y / 3.0);
    require(std::fclose(file) == 0, "a table can be written");
}

Reading read_with_voroflood(const std::string &path)
{
    io_points points = {};
    const Times times = times_alone([&] {
        io_error error = {};
        io_free_points(&points);
        const bool ok = io_read_points(path.c_str(), IO_SITES, nullptr, &points, &error);
        require(ok, error.message);
    });
    double sum = 0;
    for (size_t i = 0; i < points.count; i++) sum += points.at[i].x - points.at[i].y;
    io_free_points(&points);
    return {times.median, sum};
}

// Python times the call itself, so that starting it and importing NumPy do not count.
Reading read_with_numpy(const std::string &path, const Style &style)
{
    const std::string command =
        PYTHON " -c 'import numpy, sys, timeit; read = lambda: numpy.loadtxt(sys.argv[1], " +
        std::string(style.peer_options) +
        "); a = read(); print(1000 * numpy.median(timeit.repeat(read, number=1, repeat=3)), "
        "(a[:, 0] - a[:, 1]).cumsum()[-1])' '" +
        path + "'";
    FILE *const python = popen(command.c_str(), "r");
    char line[128] = "", *rest = nullptr;
    require(python && std::fgets(line, sizeof line, python) && pclose(python) == 0, "NumPy runs");
    const double milliseconds = std::strtod(line, &rest);
    return {milliseconds, std::strtod(rest, nullptr)};
}

} // namespace

int main(int argc, char **argv)
{
    start(argc, argv, 1);
    const Style styles[] = {
        {"whole numbers", "x,y\n", "%.0f,%.0f\n", R"(delimiter=",", skiprows=1)"},
        {"three decimals", "x,y\n", "%.3f,%.3f\n", R"(delimiter=",", skiprows=1)"},
        {"17 digits, CRLF", "x,y\r\n", "%.17g,%.17g\r\n", R"(delimiter=",", skiprows=1)"},
        {"as numpy.savetxt writes", "", "%.18e %.18e\n", "delimiter=None"},
        {"after a quoted name", "name,x,y\n", "\"North gate, upper\",%.3f,%.3f\n",
         R"(delimiter=",", skiprows=1, usecols=(1, 2), quotechar=chr(34))"},
    };
    const std::string path =
        std::filesystem::temp_directory_path() / ("voroflood-" + std::to_string(getpid()) + ".csv");
    heading("Reading a table of " + with_commas(row_count) + " rows");
    for (const Style &style : styles) {
        if (!wants(style.name)) continue;
        write_table(path, style);
        const Reading ours = read_with_voroflood(path), peer = read_with_numpy(path, style);
        std::remove(path.c_str());
        require(ours.sum == peer.sum, "both read the same numbers");
        print_comparison(style.name, ours.milliseconds, "numpy.loadtxt", peer.milliseconds, 1);
    }
}
