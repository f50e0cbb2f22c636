#include "cli/command.h"

#include "cli/spelling.h"

#include <popt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// popt reports an option by a code above 0. Ours is its index in the command's list, plus 1.
enum {
    HELP_CODE = CLI_MAX_OPTIONS + 1
};

// The command's options, then --help, then the zeros that end the table.
typedef struct popt_table {
    struct poptOption rows[CLI_MAX_OPTIONS + 2];
} popt_table;

static popt_table describe_options(const cli_command *command)
{
    popt_table table = {{POPT_TABLEEND}};
    int count = 0;
    for (; count < CLI_MAX_OPTIONS && command->options[count]; count++) {
        const cli_option *const option = command->options[count];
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

static char joiner(const cli_command *command)
{
    return command->is_a_program ? '-' : ' ';
}

static void print_help(const cli_command *command, poptContext parser)
{
    char usage[256];
    snprintf(usage, sizeof usage, "voroflood%c%s %s\n\n%s.\n", joiner(command), command->name,
             command->synopsis, command->summary);
    poptSetOtherOptionHelp(parser, usage);
    poptPrintHelp(parser, stdout, 0);
    printf("\nExample:\n  %s\n", command->example);
}

// Takes `text` over. Of an option that is given twice, the last value holds.
static bool take_option(cli_call *call, int index, char *text)
{
    const cli_option *const option = call->command->options[index];
    cli_value *const value = &call->values[index];
    free(value->text);
    *value = (cli_value){.is_given = true, .text = text};

    io_error complaint;
    if (!option->parse || option->parse(option, value, &complaint)) return true;
    return CLI_MISUSE(call, "--%s \"%s\" %s", option->name, text, complaint.message);
}

static bool take_operands(cli_call *call, poptContext parser)
{
    const cli_command *const command = call->command;
    size_t count = 0;
    while (count < command->most_operands && poptPeekArg(parser))
        call->operands[count++] = poptGetArg(parser);

    if (poptPeekArg(parser))
        return CLI_MISUSE(call, "\"%s\" is one word too many for: voroflood%c%s %s",
                          poptPeekArg(parser), joiner(command), command->name, command->synopsis);
    if (count < command->least_operands)
        return CLI_MISUSE(call, "a file is missing from: voroflood%c%s %s", joiner(command),
                          command->name, command->synopsis);
    return true;
}

static bool refuse_option(cli_call *call, const char *word, int code)
{
    io_text rest = io_text_of(word + strspn(word, "-"));
    const io_text name = io_take_item(&rest, '=');
    const cli_command *const command = call->command;
    for (size_t i = 0; code == POPT_ERROR_BADOPT && i < CLI_MAX_OPTIONS && command->options[i]; i++)
        if (cli_is_slip_for(name, command->options[i]->name))
            return CLI_MISUSE(call, "%s: %s; did you mean --%s?", word, poptStrerror(code),
                              command->options[i]->name);
    return CLI_MISUSE(call, "%s: %s; see voroflood%c%s --help", word, poptStrerror(code),
                      joiner(command), command->name);
}

static bool parse_and_run(cli_call *call, poptContext parser)
{
    for (int code = poptGetNextOpt(parser); code != -1; code = poptGetNextOpt(parser)) {
        if (code == HELP_CODE) {
            print_help(call->command, parser);
            return true;
        }
        if (code < 0) return refuse_option(call, poptBadOption(parser, 0), code);
        if (!take_option(call, code - 1, poptGetOptArg(parser))) return false;
    }
    return take_operands(call, parser) && call->command->run(call);
}

cli_exit_status cli_run(const cli_command *command, int count, const char **words)
{
    const popt_table table = describe_options(command);
    poptContext parser = poptGetContext(NULL, count, words, table.rows, POPT_CONTEXT_KEEP_FIRST);

    cli_call call = {.command = command, .failure = CLI_FAILED};
    const bool ok = parse_and_run(&call, parser);
    if (!ok) fprintf(stderr, "voroflood: %s\n", call.error.message);

    for (size_t i = 0; i < CLI_MAX_OPTIONS; i++) free(call.values[i].text);
    poptFreeContext(parser);
    return ok ? CLI_DONE : call.failure;
}

const cli_value *cli_given(const cli_call *call, const cli_option *option)
{
    for (size_t i = 0; i < CLI_MAX_OPTIONS; i++)
        if (call->command->options[i] == option && call->values[i].is_given)
            return &call->values[i];
    return NULL;
}

const char *cli_text_or(const cli_call *call, const cli_option *option, const char *fallback)
{
    const cli_value *const value = cli_given(call, option);
    return value ? value->text : fallback;
}

double cli_number_or(const cli_call *call, const cli_option *option, double fallback)
{
    const cli_value *const value = cli_given(call, option);
    return value ? value->numbers[0] : fallback;
}

void cli_warn(const char *format, ...)
{
    io_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "voroflood: warning: %s\n", warning.message);
}
