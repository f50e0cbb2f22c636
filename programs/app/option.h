// An option of the command line, and the kinds of value that options take. Each option is defined
// beside the code that uses it, and a command lists those that it takes.
#ifndef PROGRAMS_APP_OPTION_H
#define PROGRAMS_APP_OPTION_H

#include "io/error.h"

#include <stddef.h>

typedef struct app_option app_option;

typedef struct app_value {
    bool is_given;
    char *text;           ///< As it was typed.
    double numbers[4];    ///< What the option's parser made of it, if that is numbers,
    const char *words[2]; ///< or words.
} app_value;

/// Parses a value's text, or sets `reason` to what it must be, such as "must be a number".
typedef bool app_parser(const app_option *option, app_value *value, io_error *reason);

typedef enum app_file_use {
    APP_NO_FILE,
    APP_READS_FILE,
    APP_WRITES_FILE,
} app_file_use;

struct app_option {
    const char *name;
    char letter;
    const char *placeholder; ///< Stands for the value in the help, as "N" does; NULL for a switch.
    const char *help;
    app_parser *parse; ///< NULL takes any text.
    double min, max;
    app_file_use file; ///< What is done with the file that its value names.
};

/// One of the words in a placeholder such as "auto|cpu". The number is its index.
app_parser app_parse_choice;

/// A whole number from `min` to `max`.
app_parser app_parse_whole;

/// Numbers from `min` to `max` between commas, as many as the placeholder shows.
app_parser app_parse_numbers;

/// A raster's width and height, such as 1024x768.
app_parser app_parse_size;

#endif
