#include "viewer/render/renderer.h"

#include "io/png.h"
#include "viewer/render/embedded.h"

#include <glad/gl.h>

#include <math.h>
#include <stdlib.h>

// Each texture stays bound to the unit of its number, and has this name in the shaders.
typedef enum texture {
    PALETTE,
    RAMP,
    ATLAS,
    IMAGE,
    REGIONS,
    DISTANCES,
    BORDERS,
    WALLS,
    TEXTURE_COUNT
} texture;

static const struct texture_kind {
    const char *name;
    GLint storage;
    GLenum channels, type;
    GLint filter;
} texture_kinds[TEXTURE_COUNT] = {
    {"palette", GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, GL_NEAREST},
    {"ramp", GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, GL_LINEAR},
    {"atlas", GL_R8, GL_RED, GL_UNSIGNED_BYTE, GL_LINEAR},
    {"image", GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, GL_LINEAR},
    {"regions", GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, GL_NEAREST},
    {"distances", GL_R32F, GL_RED, GL_FLOAT, GL_NEAREST},
    {"borders", GL_R32F, GL_RED, GL_FLOAT, GL_NEAREST},
    {"walls", GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, GL_NEAREST},
};

typedef struct pass {
    GLuint program, vertices, buffer;
    uint64_t stamp; // Of what was last uploaded for it.
} pass;

struct painter {
    pass image, field, walls, agents, marks;
    struct {
        GLsizei width, height;
    } sizes[TEXTURE_COUNT];
    size_t mark_count;
    double font_density;
};

static void attach(GLuint program, GLenum kind, const unsigned char *source)
{
    const GLuint shader = glCreateShader(kind);
    const char *const texts[] = {(const char *)embedded_common_glsl, (const char *)source};
    glShaderSource(shader, 2, texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLint uniform(const pass *step, const char *name)
{
    return glGetUniformLocation(step->program, name);
}

static bool build(pass *step, const unsigned char *vertex, const unsigned char *fragment,
                  io_error *error)
{
    step->program = glCreateProgram();
    attach(step->program, GL_VERTEX_SHADER, vertex);
    attach(step->program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(step->program);
    GLint is_linked = 0;
    glGetProgramiv(step->program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[512] = "";
        glGetProgramInfoLog(step->program, sizeof log, NULL, log);
        return IO_FAIL(error, "OpenGL cannot build a shader: %s", log);
    }

    glUseProgram(step->program);
    for (int unit = 0; unit < TEXTURE_COUNT; unit++)
        glUniform1i(uniform(step, texture_kinds[unit].name), unit);
    glGenVertexArrays(1, &step->vertices);
    glGenBuffers(1, &step->buffer);
    return true;
}

static void create_textures(void)
{
    GLuint names[TEXTURE_COUNT];
    glGenTextures(TEXTURE_COUNT, names);
    for (texture unit = 0; unit < TEXTURE_COUNT; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, names[unit]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, texture_kinds[unit].filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture_kinds[unit].filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
}

static void fill(painter *brush, texture unit, const void *pixels, sheet grid)
{
    if (!pixels) return;
    const struct texture_kind kind = texture_kinds[unit];
    const GLsizei width = (GLsizei)grid.width, height = (GLsizei)grid.height;
    glActiveTexture(GL_TEXTURE0 + unit);
    if (brush->sizes[unit].width != width || brush->sizes[unit].height != height)
        glTexImage2D(GL_TEXTURE_2D, 0, kind.storage, width, height, 0, kind.channels, kind.type,
                     NULL);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, kind.channels, kind.type, pixels);
    brush->sizes[unit].width = width;
    brush->sizes[unit].height = height;
}

static void fill_colours(painter *brush)
{
    draw_rgb colours[PALETTE_SIZE];
    const sheet row = {.width = PALETTE_SIZE, .height = 1};
    for (uint32_t i = 0; i < PALETTE_SIZE; i++) colours[i] = draw_distinct_colour(i);
    fill(brush, PALETTE, colours, row);
    for (uint32_t i = 0; i < PALETTE_SIZE; i++)
        colours[i] = draw_ramp_colour((float)i / PALETTE_SIZE);
    fill(brush, RAMP, colours, row);
}

static void bind(const pass *step)
{
    glBindVertexArray(step->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, step->buffer);
}

// The bound buffer only grows, so that a steady frame asks the driver for no new storage.
static void reserve(GLsizeiptr size)
{
    GLint64 room = 0;
    glGetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &room);
    if (room < size) glBufferData(GL_ARRAY_BUFFER, size, NULL, GL_STREAM_DRAW);
}

// Points a shader's input at the bound buffer. `divisor` is 1 for one value an instance.
static void feed(GLuint input, GLint count, GLenum type, GLsizei stride, size_t offset,
                 GLuint divisor)
{
    const void *const start = (const void *)offset; // NOLINT(performance-no-int-to-ptr)
    if (type == GL_FLOAT)
        glVertexAttribPointer(input, count, type, GL_FALSE, stride, start);
    else
        glVertexAttribIPointer(input, count, type, stride, start);
    glVertexAttribDivisor(input, divisor);
    glEnableVertexAttribArray(input);
}

painter *painter_create(io_error *error)
{
    painter *const brush = new_object(sizeof *brush);
    if (!build(&brush->image, embedded_quad_vert, embedded_image_frag, error) ||
        !build(&brush->field, embedded_quad_vert, embedded_field_frag, error) ||
        !build(&brush->walls, embedded_quad_vert, embedded_walls_frag, error) ||
        !build(&brush->agents, embedded_agent_vert, embedded_agent_frag, error) ||
        !build(&brush->marks, embedded_shape_vert, embedded_shape_frag, error)) {
        free(brush);
        return NULL;
    }
    create_textures();
    fill_colours(brush);

    bind(&brush->marks);
    feed(0, 4, GL_FLOAT, sizeof(mark), offsetof(mark, ends), 1);
    feed(1, 4, GL_FLOAT, sizeof(mark), offsetof(mark, detail), 1);
    feed(2, 2, GL_UNSIGNED_INT, sizeof(mark), offsetof(mark, colour), 1);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    return brush;
}

void painter_destroy(painter *brush)
{
    free(brush);
}

static bool takes(pass *step, const void *data, uint64_t stamp)
{
    if (!data || step->stamp == stamp) return false;
    step->stamp = stamp;
    return true;
}

// One buffer has all the points and then all the regions, just as the library read and wrote them.
static void upload_agents(painter *brush, const agent_layer *agents)
{
    const GLsizeiptr points = (GLsizeiptr)(agents->count * sizeof *agents->points);
    const GLsizeiptr regions = (GLsizeiptr)(agents->count * sizeof *agents->regions);
    bind(&brush->agents);
    reserve(points + regions);
    glBufferSubData(GL_ARRAY_BUFFER, 0, points, agents->points);
    glBufferSubData(GL_ARRAY_BUFFER, points, regions, agents->regions);
    feed(0, 2, GL_FLOAT, 0, 0, 0);
    feed(1, 1, GL_UNSIGNED_INT, 0, (size_t)points, 0);
}

static void upload_sketch(painter *brush, const sketch *page)
{
    const font *const letters = &page->letters;
    const sheet atlas = {.width = (uint32_t)letters->side, .height = (uint32_t)letters->side};
    if (brush->font_density != letters->density) fill(brush, ATLAS, letters->atlas.items, atlas);
    brush->font_density = letters->density;

    const GLsizeiptr size = (GLsizeiptr)page->marks.size;
    bind(&brush->marks);
    reserve(size);
    glBufferSubData(GL_ARRAY_BUFFER, 0, size, page->marks.items);
    brush->mark_count = LIST_COUNT(page->marks, mark);
}

bool painter_upload(painter *brush, const picture *layers, const sketch *page, io_error *error)
{
    const field_layer *const field = &layers->field;
    if (takes(&brush->image, layers->image.pixels, layers->image.grid.stamp))
        fill(brush, IMAGE, layers->image.pixels, layers->image.grid);
    if (takes(&brush->field, field->regions, field->grid.stamp)) {
        fill(brush, REGIONS, field->regions, field->grid);
        fill(brush, DISTANCES, field->distances, field->grid);
        fill(brush, BORDERS, field->borders, field->grid);
    }
    if (takes(&brush->walls, layers->walls.cells, layers->walls.grid.stamp))
        fill(brush, WALLS, layers->walls.cells, layers->walls.grid);
    if (takes(&brush->agents, layers->agents.points, layers->agents.stamp))
        upload_agents(brush, &layers->agents);
    upload_sketch(brush, page);

    const GLenum fault = glGetError();
    return fault == GL_NO_ERROR ||
           IO_FAIL(error, "OpenGL cannot hold a layer this large (error 0x%x)", fault);
}

static void set_float(const pass *step, const char *name, double value)
{
    glUniform1f(uniform(step, name), (float)value);
}

static void set_four(const pass *step, const char *name, box values)
{
    glUniform4f(uniform(step, name), (float)values.left, (float)values.top, (float)values.right,
                (float)values.bottom);
}

static void begin(const pass *step, screen window)
{
    glUseProgram(step->program);
    glBindVertexArray(step->vertices);
    glUniform2f(uniform(step, "window"), (float)(window.width / window.density),
                (float)(window.height / window.density));
    set_float(step, "density", window.density);
}

// Only the part in view is drawn, which keeps the shaders' numbers small at any zoom.
static void draw_sheet(const pass *step, sheet grid, const camera *eye)
{
    const box whole = camera_box(eye, grid.area), view = eye->view;
    const box shown = {fmax(whole.left, view.left), fmax(fmin(whole.top, whole.bottom), view.top),
                       fmin(whole.right, view.right),
                       fmin(fmax(whole.top, whole.bottom), view.bottom)};
    if (shown.left >= shown.right || shown.top >= shown.bottom) return;

    const spot scale = {grid.width / (whole.right - whole.left),
                        grid.height / (whole.bottom - whole.top)};
    set_four(step, "corners", shown);
    set_four(step, "cells",
             (box){(shown.left - whole.left) * scale.x, (shown.top - whole.top) * scale.y,
                   (shown.right - whole.left) * scale.x, (shown.bottom - whole.top) * scale.y});
    set_float(step, "cells_per_point", scale.x);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw_field(const pass *step, const field_layer *field, const camera *eye)
{
    set_float(step, "zoom", eye->zoom);
    set_float(step, "brightness", field->brightness);
    set_float(step, "full_scale", field->distances ? field->full_scale : 0);
    set_float(step, "growth", field->growth);
    set_float(step, "glow", field->glow);
    glUniform1i(uniform(step, "has_lines"), field->has_lines);
    glUniform1i(uniform(step, "has_borders"), field->borders != NULL);
    glUniform1ui(uniform(step, "highlight"), field->highlight);
    draw_sheet(step, field->grid, eye);
}

static void draw_agents(const pass *step, const agent_layer *agents, const camera *eye)
{
    const vf_point anchor = {(float)eye->centre_x, (float)eye->centre_y};
    const spot at = camera_spot(eye, anchor);
    set_four(step, "anchor", (box){anchor.x, anchor.y, at.x, at.y});
    glUniform2f(uniform(step, "zoom"), (float)eye->zoom,
                (float)(eye->is_y_down ? eye->zoom : -eye->zoom));

    const double gap = eye->zoom * longer_side(agents->bounds) / sqrt((double)agents->count + 1);
    set_float(step, "size", fmin(fmax(0.3 * gap, 1), 5));
    set_float(step, "opacity", fmin(0.1 + 0.14 * gap, 0.9));
    glDrawArrays(GL_POINTS, 0, (GLsizei)agents->count);
}

void painter_draw(painter *brush, const picture *layers, const camera *eye, screen window)
{
    glViewport(0, 0, window.width, window.height);
    glClearColor(10 / 255.0f, 12 / 255.0f, 18 / 255.0f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (layers->image.pixels) {
        begin(&brush->image, window);
        draw_sheet(&brush->image, layers->image.grid, eye);
    }
    if (layers->field.regions) {
        begin(&brush->field, window);
        draw_field(&brush->field, &layers->field, eye);
    }
    if (layers->walls.cells) {
        begin(&brush->walls, window);
        draw_sheet(&brush->walls, layers->walls.grid, eye);
    }
    if (layers->agents.points) {
        begin(&brush->agents, window);
        draw_agents(&brush->agents, &layers->agents, eye);
    }
    begin(&brush->marks, window);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)brush->mark_count);
    glFinish();
}

bool painter_save(screen window, const char *path, io_error *error)
{
    const size_t width = (size_t)window.width, height = (size_t)window.height;
    draw_rgb *const pixels = new_object(width * height * sizeof *pixels);
    glReadPixels(0, 0, window.width, window.height, GL_RGB, GL_UNSIGNED_BYTE, pixels);

    const io_png_image image = {(uint32_t)width, (uint32_t)height, .is_bottom_up = true};
    io_output output;
    const bool ok = io_output_open(&output, path, error) &&
                    io_output_close(&output, io_write_png(&output, image, pixels, error), error);
    free(pixels);
    return ok;
}
