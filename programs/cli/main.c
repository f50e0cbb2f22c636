#include "app/command.h"
#include "cli/commands.h"
#include "io/platform.h"

#include <voroflood/voroflood.h>

#include <stdio.h>
#include <string.h>

static const app_command *const commands[] = {
    &cli_locate, &cli_raster, &cli_sites, &cli_graph, &cli_density, &cli_path, &cli_flood,
    &cli_sight,  &cli_crowd,  &cli_bake,  &cli_diff,  &cli_devices, &cli_demo, NULL};

static void print_overview(FILE *stream)
{
    fputs("Usage: voroflood COMMAND [OPTION...]\n\n"
          "Exact Voronoi lookups and rasters, on OpenCL or the CPU.\n\nCommands:\n",
          stream);
    for (size_t i = 0; commands[i]; i++)
        fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nExamples:\n", stream);
    for (size_t i = 0; commands[i]; i++) fprintf(stream, "  %s\n", commands[i]->example);
    fputs("\nvoroflood COMMAND --help lists a command's options, and voroflood --version the "
          "version.\n",
          stream);
}

static void refuse_command(io_text word)
{
    fprintf(stderr, "voroflood: \"%s\" is not a command; ", io_excerpt_of(word).string);
    for (size_t i = 0; commands[i]; i++) {
        if (!app_is_typo_of(word, commands[i]->name)) continue;
        fprintf(stderr, "did you mean %s?\n", commands[i]->name);
        return;
    }
    fputs("start with one of:", stderr);
    for (size_t i = 0; commands[i]; i++) fprintf(stderr, " %s", commands[i]->name);
    fputs("\n", stderr);
}

static app_exit_status dispatch(int argc, const char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return APP_WRONG_USAGE;
    }
    const char *const word = argv[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        print_overview(stdout);
        return APP_DONE;
    }
    if (strcmp(word, "--version") == 0) {
        printf("voroflood %s\n", vf_version());
        return APP_DONE;
    }
    for (size_t i = 0; commands[i]; i++)
        if (strcmp(word, commands[i]->name) == 0) return app_run(commands[i], argc - 2, argv + 2);

    refuse_command(io_text_of(word));
    return APP_WRONG_USAGE;
}

int main(int argc, const char **argv)
{
    io_set_up_standard_streams();
    const app_exit_status status = dispatch(argc, argv);
    if (status != APP_DONE || (fflush(stdout) == 0 && !ferror(stdout))) return (int)status;
    io_end_on_closed_pipe();
    fprintf(stderr, "voroflood: cannot write standard output: %s\n", io_errno_text());
    return APP_FAILED;
}
