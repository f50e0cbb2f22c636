#include "io/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

void io_set_error(io_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);

    // What a message quotes must not break its line, or command the terminal.
    for (char *at = error->message; *at; at++)
        if (iscntrl((unsigned char)*at)) *at = ' ';
}
