// The editor takes types and defaults from the registered class, so the XML needs only the prose.
#include "help.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// With no text, it only counts.
typedef struct page {
    char *text;
    size_t length, capacity;
} page;

static void print(page *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *end = out->text ? out->text + out->length : NULL;
    out->length += (size_t)vsnprintf(end, end ? out->capacity - out->length : 0, format, arguments);
    va_end(arguments);
}

static void print_class(page *out, const gd_class *class)
{
    print(out, "<class name='%s' inherits='RefCounted'>", class->name);
    print(out, "<brief_description>%s</brief_description>", class->summary);
    print(out, "<description>%s</description><methods>", class->help);
    for (const gd_method *each = class->methods; each->name; each++)
        print(out, "<method name='%s'><description>%s</description></method>", each->name,
              each->help);
    print(out, "</methods><members>");
    for (const gd_property *each = class->properties; each->name; each++)
        print(out, "<member name='%s' type=''>%s</member>", each->name, each->help);
    print(out, "</members><constants>");
    for (const gd_constant *each = class->constants; each->name; each++)
        print(out, "<constant name='%s' value=''>%s</constant>", each->name, each->help);
    print(out, "</constants></class>");
}

void gd_load_help(const gd_class *class)
{
    page measured = {0};
    print_class(&measured, class);
    page xml = {.text = malloc(measured.length + 1), .capacity = measured.length + 1};
    if (!xml.text) return;
    print_class(&xml, class);
    godot.editor_help_load_xml_from_utf8_chars(xml.text);
    free(xml.text);
}
