#include "viewer/core/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const app_option agent_count_option = {
    .name = "agents",
    .placeholder = "N",
    .help = "how many agents move in the crowd and the flow",
    .parse = app_parse_whole,
    .most = 100000000,
};

const app_option site_count_option = {
    .name = "sites",
    .placeholder = "N",
    .help = "how many sites a scene makes up",
    .parse = app_parse_whole,
    .most = 10000000,
};

bool desk_charge(desk *table, stage charged, vf_status status)
{
    stopwatch_split(&table->watch, charged);
    return status == VF_OK;
}

uint64_t desk_stamp(desk *table)
{
    return ++table->last_stamp;
}

void desk_fact(desk *table, const char *label, ink colour, const char *format, ...)
{
    fact *const row = &LIST_PUSH(table->facts, fact);
    row->colour = colour;
    snprintf(row->label, sizeof row->label, "%s", label);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->text, sizeof row->text, format, arguments);
    va_end(arguments);
}

void desk_notify(desk *table, const char *format, ...)
{
    table->is_bad_news = false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(table->notice.message, sizeof table->notice.message, format, arguments);
    va_end(arguments);
}

void desk_complain(desk *table)
{
    const io_error *const error = &table->call->error;
    if (strcmp(table->notice.message, error->message) != 0)
        fprintf(stderr, "voroflood: %s\n", error->message);
    table->notice = *error;
    table->is_bad_news = true;
}

void desk_backend_control(desk *table, form *panel)
{
    static const char *const names[] = {"CPU", "OpenCL"};
    int is_opencl = vf_context_backend(table->context).backend == VF_BACKEND_OPENCL;
    if (!form_choice(panel, 'o', names, COUNT_OF(names), &is_opencl)) return;

    vf_context_options setup = app_context_options(table->call);
    setup.backend = is_opencl ? VF_BACKEND_OPENCL : VF_BACKEND_CPU;
    vf_context *other = table->spare_context;
    if (!other && vf_context_create(&setup, &other) != VF_OK) {
        desk_complain(table);
        return;
    }
    table->spare_context = table->context;
    table->context = other;
}

void desk_close(desk *table)
{
    list_free(&table->facts);
    sketch_free(&table->page);
    vf_context_destroy(table->spare_context);
    vf_context_destroy(table->context);
}
