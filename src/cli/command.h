// A command of the program, and one call of it. To add a command, define it in a file of its own
// and list it here and in main.c.
#ifndef VF_CLI_COMMAND_H
#define VF_CLI_COMMAND_H

#include "cli/option.h"

enum {
    CLI_MAX_OPERANDS = 2,
    CLI_MAX_OPTIONS = 32
};

typedef enum cli_exit_status {
    CLI_DONE = 0,
    CLI_FAILED = 1,
    CLI_WRONG_USAGE = 2,
    CLI_NO_ROUTE = 3,
} cli_exit_status;

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;
    bool is_a_program;    ///< It is run as voroflood-NAME.
    const char *synopsis; ///< What follows the name, such as "SITES AGENTS".
    const char *summary;
    const char *example;
    size_t least_operands, most_operands;
    const cli_option *options[CLI_MAX_OPTIONS]; ///< In the order of the help.
    /// Every option's value has been checked. On failure the call's error says why.
    bool (*run)(cli_call *call);
} cli_command;

struct cli_call {
    const cli_command *command;
    const char *operands[CLI_MAX_OPERANDS]; ///< NULL where an optional one was left out.
    cli_value values[CLI_MAX_OPTIONS];      ///< One for each of the command's options.
    io_error error;
    cli_exit_status failure; ///< The status if the command fails.
};

extern const cli_command cli_locate, cli_raster, cli_devices, cli_demo;
extern const cli_command cli_path, cli_flood;
extern const cli_command cli_bake;
extern const cli_command cli_sites, cli_graph, cli_density;

/// Parses the words after a command's name, runs it, and reports any failure.
cli_exit_status cli_run(const cli_command *command, int count, const char **words);

/// An option's value, or NULL if it was not given.
const cli_value *cli_given(const cli_call *call, const cli_option *option);

const char *cli_text_or(const cli_call *call, const cli_option *option, const char *fallback);

double cli_number_or(const cli_call *call, const cli_option *option, double fallback);

/// Prints one line on standard error.
IO_PRINTF(1) void cli_warn(const char *format, ...);

/// As IO_FAIL, for a mistake in what was typed.
#define CLI_MISUSE(call, ...)                                                                      \
    ((call)->failure = CLI_WRONG_USAGE, IO_FAIL(&(call)->error, __VA_ARGS__))

#endif
