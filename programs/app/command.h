// Parses a command's arguments with popt, runs it, and reports how it failed.
#ifndef PROGRAMS_APP_COMMAND_H
#define PROGRAMS_APP_COMMAND_H

#include "app/option.h"
#include "io/text.h"

enum {
    APP_MAX_OPERANDS = 2,
    APP_MAX_OPTIONS = 40
};

typedef enum app_exit_status {
    APP_DONE = 0,
    APP_FAILED = 1,
    APP_WRONG_USAGE = 2,
    APP_NO_ROUTE = 3,
} app_exit_status;

typedef struct app_call app_call;

typedef struct app_command {
    const char *name;
    bool is_a_program;    ///< It is run as voroflood-NAME.
    const char *synopsis; ///< What follows the name, such as "SITES AGENTS".
    const char *summary;
    const char *example;
    size_t min_operands, max_operands;
    const app_option *options[APP_MAX_OPTIONS]; ///< In the order of the help.
    /// Every option's value has been checked. On failure the call's error says why.
    bool (*run)(app_call *call);
} app_command;

struct app_call {
    const app_command *command;
    const char *operands[APP_MAX_OPERANDS]; ///< NULL where an optional one was left out.
    app_value values[APP_MAX_OPTIONS];      ///< One for each of the command's options.
    char cache_folder[1024];                ///< Where the options of its context point.
    io_error error;
    app_exit_status failure; ///< The status if the command fails.
};

/// Parses the arguments after a command's name, runs it, and reports any failure.
app_exit_status app_run(const app_command *command, int count, const char **words);

/// An option's value, or NULL if it was not given.
const app_value *app_given(const app_call *call, const app_option *option);

const char *app_text_or(const app_call *call, const app_option *option, const char *fallback);

double app_number_or(const app_call *call, const app_option *option, double fallback);

/// Refuses two paths that are both "-". Either may be NULL.
bool app_check_standard_input(app_call *call, const char *path, const char *other_path);

/// Prints one line on standard error.
IO_PRINTF(1) void app_warn(const char *format, ...);

/// As IO_FAIL, for a mistake in what was typed.
#define APP_USAGE_ERROR(call, ...)                                                                 \
    ((call)->failure = APP_WRONG_USAGE, IO_FAIL(&(call)->error, __VA_ARGS__))

/// Whether `typed` is a prefix of `word`, or is one insertion, deletion, substitution or
/// transposition away from it.
bool app_is_typo_of(io_text typed, const char *word);

#endif
