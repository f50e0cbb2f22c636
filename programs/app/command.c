#include "app/command.h"

#include "io/platform.h"

#include <popt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool app_is_typo_of(io_text typed, const char *word)
{
    if (typed.length < 3) return false; // A shorter text would match too many words.

    // Strip the common prefix and suffix, and see what differs.
    io_text meant = io_text_of(word);
    while (typed.length > 0 && meant.length > 0 && typed.start[0] == meant.start[0]) {
        typed = io_skip(typed, 1);
        meant = io_skip(meant, 1);
    }
    if (typed.length == 0) return true;
    while (typed.length > 0 && meant.length > 0 &&
           typed.start[typed.length - 1] == meant.start[meant.length - 1]) {
        typed.length--;
        meant.length--;
    }
    if (typed.length <= 1 && meant.length <= 1) return true;
    return typed.length == 2 && meant.length == 2 && typed.start[0] == meant.start[1] &&
           typed.start[1] == meant.start[0];
}

// popt reports an option by a code above 0. Ours is its index in the command's list, plus 1.
enum {
    HELP_CODE = APP_MAX_OPTIONS + 1
};

// The command's options, then --help, then the zeros that end the table.
typedef struct popt_table {
    struct poptOption rows[APP_MAX_OPTIONS + 2];
} popt_table;

static popt_table describe_options(const app_command *command)
{
    popt_table table = {{POPT_TABLEEND}};
    int count = 0;
    for (; count < APP_MAX_OPTIONS && command->options[count]; count++) {
        const app_option *const option = command->options[count];
        table.rows[count] = (struct poptOption){
            .longName = option->name,
            .shortName = option->letter,
            .argInfo = option->placeholder ? POPT_ARG_STRING : POPT_ARG_NONE,
            .val = count + 1,
            .descrip = option->help,
            .argDescrip = option->placeholder,
        };
    }
    table.rows[count] = (struct poptOption){
        .longName = "help", .shortName = 'h', .val = HELP_CODE, .descrip = "show this help"};
    return table;
}

static char name_separator(const app_command *command)
{
    return command->is_a_program ? '-' : ' ';
}

static void print_help(const app_command *command, poptContext parser)
{
    char usage[256];
    snprintf(usage, sizeof usage, "voroflood%c%s %s\n\n%s.\n", name_separator(command),
             command->name, command->synopsis, command->summary);
    poptSetOtherOptionHelp(parser, usage);
    poptPrintHelp(parser, stdout, 0);
    printf("\nExample:\n  %s\n", command->example);
}

// Takes ownership of `text`. If an option is given twice, the last value wins.
static bool take_option(app_call *call, int index, char *text)
{
    const app_option *const option = call->command->options[index];
    app_value *const value = &call->values[index];
    free(value->text);
    *value = (app_value){.is_given = true, .text = text};

    io_error reason;
    if (!option->parse || option->parse(option, value, &reason)) return true;
    return APP_USAGE_ERROR(call, "--%s \"%s\" %s", option->name, text, reason.message);
}

static bool take_operands(app_call *call, poptContext parser)
{
    const app_command *const command = call->command;
    size_t count = 0;
    while (count < command->max_operands && poptPeekArg(parser))
        call->operands[count++] = poptGetArg(parser);

    if (poptPeekArg(parser))
        return APP_USAGE_ERROR(call, "\"%s\" is one word too many for: voroflood%c%s %s",
                               poptPeekArg(parser), name_separator(command), command->name,
                               command->synopsis);
    if (count < command->min_operands)
        return APP_USAGE_ERROR(call, "a file is missing from: voroflood%c%s %s",
                               name_separator(command), command->name, command->synopsis);
    return true;
}

static bool refuse_option(app_call *call, const char *word, int code)
{
    io_text rest = io_text_of(word + strspn(word, "-"));
    const io_text name = io_take_item(&rest, '=');
    const app_command *const command = call->command;
    for (size_t i = 0; code == POPT_ERROR_BADOPT && i < APP_MAX_OPTIONS && command->options[i]; i++)
        if (app_is_typo_of(name, command->options[i]->name))
            return APP_USAGE_ERROR(call, "%s: %s; did you mean --%s?", word, poptStrerror(code),
                                   command->options[i]->name);
    return APP_USAGE_ERROR(call, "%s: %s; see voroflood%c%s --help", word, poptStrerror(code),
                           name_separator(command), command->name);
}

// One file may have several names, and standard input may be that file.
static bool check_input(app_call *call, const char *path, size_t output_index)
{
    const char *const output_path = call->values[output_index].text;
    io_file_status input, output;
    if (!path || strcmp(output_path, "-") == 0 || !io_get_path_status(output_path, &output) ||
        !output.is_regular)
        return true;
    const bool is_found = strcmp(path, "-") == 0 ? io_get_stream_status(stdin, &input)
                                                 : io_get_path_status(path, &input);
    return !is_found || !io_is_same_file(input, output) ||
           APP_USAGE_ERROR(call, "--%s \"%s\" would overwrite an input; give it another name",
                           call->command->options[output_index]->name, output_path);
}

static bool uses_file(const app_call *call, size_t index, app_file_use use)
{
    return call->values[index].is_given && call->command->options[index]->file == use;
}

static bool check_outputs(app_call *call)
{
    for (size_t output = 0; output < APP_MAX_OPTIONS; output++) {
        if (!uses_file(call, output, APP_WRITES_FILE)) continue;
        for (size_t i = 0; i < APP_MAX_OPERANDS; i++)
            if (!check_input(call, call->operands[i], output)) return false;
        for (size_t i = 0; i < APP_MAX_OPTIONS; i++)
            if (uses_file(call, i, APP_READS_FILE) &&
                !check_input(call, call->values[i].text, output))
                return false;
    }
    return true;
}

static bool parse_and_run(app_call *call, poptContext parser)
{
    for (int code = poptGetNextOpt(parser); code != -1; code = poptGetNextOpt(parser)) {
        if (code == HELP_CODE) {
            print_help(call->command, parser);
            return true;
        }
        if (code < 0) return refuse_option(call, poptBadOption(parser, 0), code);
        if (!take_option(call, code - 1, poptGetOptArg(parser))) return false;
    }
    return take_operands(call, parser) && check_outputs(call) && call->command->run(call);
}

app_exit_status app_run(const app_command *command, int count, const char **words)
{
    const popt_table table = describe_options(command);
    poptContext parser = poptGetContext(NULL, count, words, table.rows, POPT_CONTEXT_KEEP_FIRST);

    app_call call = {.command = command, .failure = APP_FAILED};
    const bool ok = parse_and_run(&call, parser);
    if (!ok) fprintf(stderr, "voroflood: %s\n", call.error.message);

    for (size_t i = 0; i < APP_MAX_OPTIONS; i++) free(call.values[i].text);
    poptFreeContext(parser);
    return ok ? APP_DONE : call.failure;
}

const app_value *app_given(const app_call *call, const app_option *option)
{
    for (size_t i = 0; i < APP_MAX_OPTIONS; i++)
        if (call->command->options[i] == option && call->values[i].is_given)
            return &call->values[i];
    return NULL;
}

const char *app_text_or(const app_call *call, const app_option *option, const char *fallback)
{
    const app_value *const value = app_given(call, option);
    return value ? value->text : fallback;
}

double app_number_or(const app_call *call, const app_option *option, double fallback)
{
    const app_value *const value = app_given(call, option);
    return value ? value->numbers[0] : fallback;
}

bool app_check_standard_input(app_call *call, const char *path, const char *other_path)
{
    if (!path || !other_path || strcmp(path, "-") != 0 || strcmp(other_path, "-") != 0) return true;
    return APP_USAGE_ERROR(call, "only one of the files can be standard input");
}

void app_warn(const char *format, ...)
{
    io_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "voroflood: warning: %s\n", warning.message);
    fflush(stderr);
}
