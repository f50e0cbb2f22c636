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
    {"image", GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, GL_LINEAR},
    {"regions", GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, GL_NEAREST},
    {"distances", GL_R32F, GL_RED, GL_FLOAT, GL_NEAREST},
    {"borders", GL_R32F, GL_RED, GL_FLOAT, GL_NEAREST},
    {"walls", GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, GL_NEAREST},
};

typedef struct render_pass {
    GLuint program, vertices, buffer;
    uint64_t version; // Of the data that were last uploaded.
} render_pass;

struct renderer {
    render_pass image, field, walls, agents, items;
    struct {
        GLsizei width, height;
    } sizes[TEXTURE_COUNT];
    size_t shape_count;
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

static GLint uniform(const render_pass *current, const char *name)
{
    return glGetUniformLocation(current->program, name);
}

static bool build(render_pass *current, const unsigned char *vertex, const unsigned char *fragment,
                  io_error *error)
{
    current->program = glCreateProgram();
    attach(current->program, GL_VERTEX_SHADER, vertex);
    attach(current->program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(current->program);
    GLint is_linked = 0;
    glGetProgramiv(current->program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[512] = "";
        glGetProgramInfoLog(current->program, sizeof log, NULL, log);
        return IO_FAIL(error, "OpenGL cannot build a shader: %s", log);
    }

    glUseProgram(current->program);
    for (int unit = 0; unit < TEXTURE_COUNT; unit++)
        glUniform1i(uniform(current, texture_kinds[unit].name), unit);
    glGenVertexArrays(1, &current->vertices);
    glGenBuffers(1, &current->buffer);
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

static void fill(renderer *self, texture unit, const void *pixels, texture_grid grid)
{
    if (!pixels) return;
    const struct texture_kind kind = texture_kinds[unit];
    const GLsizei width = (GLsizei)grid.width, height = (GLsizei)grid.height;
    glActiveTexture(GL_TEXTURE0 + unit);
    if (self->sizes[unit].width != width || self->sizes[unit].height != height)
        glTexImage2D(GL_TEXTURE_2D, 0, kind.storage, width, height, 0, kind.channels, kind.type,
                     NULL);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, kind.channels, kind.type, pixels);
    self->sizes[unit].width = width;
    self->sizes[unit].height = height;
}

static void fill_colours(renderer *self)
{
    draw_rgb colours[PALETTE_SIZE];
    const texture_grid row = {.width = PALETTE_SIZE, .height = 1};
    for (uint32_t i = 0; i < PALETTE_SIZE; i++) colours[i] = draw_distinct_colour(i);
    fill(self, PALETTE, colours, row);
    for (uint32_t i = 0; i < PALETTE_SIZE; i++)
        colours[i] = draw_ramp_colour((float)i / PALETTE_SIZE);
    fill(self, RAMP, colours, row);
}

static void bind(const render_pass *current)
{
    glBindVertexArray(current->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, current->buffer);
}

// The bound buffer only grows, so that a steady frame asks the driver for no new storage.
static void reserve(GLsizeiptr size)
{
    GLint64 capacity = 0;
    glGetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &capacity);
    if (capacity < size) glBufferData(GL_ARRAY_BUFFER, size, NULL, GL_STREAM_DRAW);
}

// Points a shader's input at the bound buffer. `divisor` is 1 for one value an instance.
static void set_attribute(GLuint input, GLint count, GLenum type, GLsizei stride, size_t offset,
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

renderer *renderer_create(io_error *error)
{
    renderer *const self = new_object(sizeof *self);
    if (!build(&self->image, embedded_quad_vert, embedded_image_frag, error) ||
        !build(&self->field, embedded_quad_vert, embedded_field_frag, error) ||
        !build(&self->walls, embedded_quad_vert, embedded_walls_frag, error) ||
        !build(&self->agents, embedded_agent_vert, embedded_agent_frag, error) ||
        !build(&self->items, embedded_shape_vert, embedded_shape_frag, error)) {
        free(self);
        return NULL;
    }
    create_textures();
    fill_colours(self);

    bind(&self->items);
    set_attribute(0, 4, GL_FLOAT, sizeof(overlay_shape), offsetof(overlay_shape, ends), 1);
    set_attribute(1, 2, GL_FLOAT, sizeof(overlay_shape), offsetof(overlay_shape, radius), 1);
    set_attribute(2, 2, GL_UNSIGNED_INT, sizeof(overlay_shape), offsetof(overlay_shape, colour), 1);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    return self;
}

void renderer_destroy(renderer *self)
{
    free(self);
}

static bool needs_upload(render_pass *current, const void *data, uint64_t version)
{
    if (!data || current->version == version) return false;
    current->version = version;
    return true;
}

// One buffer has all the points and then all the regions, just as the library read and wrote them.
static void upload_agents(renderer *self, const agent_layer *agents)
{
    const GLsizeiptr points = (GLsizeiptr)(agents->count * sizeof *agents->points);
    const GLsizeiptr regions = (GLsizeiptr)(agents->count * sizeof *agents->regions);
    bind(&self->agents);
    reserve(points + regions);
    glBufferSubData(GL_ARRAY_BUFFER, 0, points, agents->points);
    glBufferSubData(GL_ARRAY_BUFFER, points, regions, agents->regions);
    set_attribute(0, 2, GL_FLOAT, 0, 0, 0);
    set_attribute(1, 1, GL_UNSIGNED_INT, 0, (size_t)points, 0);
}

static void upload_overlay(renderer *self, const overlay *shapes)
{
    const GLsizeiptr size = (GLsizeiptr)shapes->items.size;
    bind(&self->items);
    reserve(size);
    glBufferSubData(GL_ARRAY_BUFFER, 0, size, shapes->items.items);
    self->shape_count = LIST_COUNT(shapes->items, overlay_shape);
}

bool renderer_upload(renderer *self, const scene_layers *layers, const overlay *shapes,
                     io_error *error)
{
    const field_layer *const field = &layers->field;
    if (needs_upload(&self->image, layers->image.pixels, layers->image.grid.version))
        fill(self, IMAGE, layers->image.pixels, layers->image.grid);
    if (needs_upload(&self->field, field->regions, field->grid.version)) {
        fill(self, REGIONS, field->regions, field->grid);
        fill(self, DISTANCES, field->distances, field->grid);
        fill(self, BORDERS, field->borders, field->grid);
    }
    if (needs_upload(&self->walls, layers->walls.cells, layers->walls.grid.version))
        fill(self, WALLS, layers->walls.cells, layers->walls.grid);
    if (needs_upload(&self->agents, layers->agents.points, layers->agents.version))
        upload_agents(self, &layers->agents);
    upload_overlay(self, shapes);

    const GLenum fault = glGetError();
    return fault == GL_NO_ERROR ||
           IO_FAIL(error, "OpenGL cannot hold a layer this large (error 0x%x)", fault);
}

static void set_float(const render_pass *current, const char *name, double value)
{
    glUniform1f(uniform(current, name), (float)value);
}

static void set_four(const render_pass *current, const char *name, box values)
{
    glUniform4f(uniform(current, name), (float)values.left, (float)values.top, (float)values.right,
                (float)values.bottom);
}

static void begin(const render_pass *current, screen window)
{
    glUseProgram(current->program);
    glBindVertexArray(current->vertices);
    glUniform2f(uniform(current, "window"), (float)(window.width / window.density),
                (float)(window.height / window.density));
    set_float(current, "density", window.density);
}

// Only the part in view is drawn, which keeps the shaders' numbers small at any zoom.
static void draw_grid(const render_pass *current, texture_grid grid, const camera *cam)
{
    const box whole = camera_box(cam, grid.area), view = cam->view;
    const box shown = {fmax(whole.left, view.left), fmax(fmin(whole.top, whole.bottom), view.top),
                       fmin(whole.right, view.right),
                       fmin(fmax(whole.top, whole.bottom), view.bottom)};
    if (shown.left >= shown.right || shown.top >= shown.bottom) return;

    const screen_point scale = {grid.width / (whole.right - whole.left),
                                grid.height / (whole.bottom - whole.top)};
    set_four(current, "corners", shown);
    set_four(current, "cells",
             (box){(shown.left - whole.left) * scale.x, (shown.top - whole.top) * scale.y,
                   (shown.right - whole.left) * scale.x, (shown.bottom - whole.top) * scale.y});
    set_float(current, "cells_per_point", scale.x);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void render_field(const render_pass *current, const field_layer *field, const camera *cam)
{
    set_float(current, "zoom", cam->zoom);
    set_float(current, "brightness", field->brightness);
    set_float(current, "full_scale", field->distances ? field->full_scale : 0);
    set_float(current, "growth", field->growth);
    set_float(current, "glow", field->glow);
    glUniform1i(uniform(current, "has_lines"), field->has_lines);
    glUniform1i(uniform(current, "has_borders"), field->borders != NULL);
    glUniform1ui(uniform(current, "highlight"), field->highlight);
    draw_grid(current, field->grid, cam);
}

static void draw_agents(const render_pass *current, const agent_layer *agents, const camera *cam)
{
    const vf_point anchor = {(float)cam->centre_x, (float)cam->centre_y};
    const screen_point at = camera_to_screen(cam, anchor);
    set_four(current, "anchor", (box){anchor.x, anchor.y, at.x, at.y});
    glUniform2f(uniform(current, "zoom"), (float)cam->zoom,
                (float)(cam->is_y_down ? cam->zoom : -cam->zoom));

    if (agents->radius > 0) {
        const double diameter = 2 * agents->radius * cam->zoom;
        set_float(current, "diameter", fmax(diameter, 1));
        set_float(current, "opacity", fmin(0.2 + diameter, 1));
    } else {
        const double gap =
            cam->zoom * longer_side(agents->bounds) / sqrt((double)agents->count + 1);
        set_float(current, "diameter", fmin(fmax(0.27 * gap, 1), 4.5));
        set_float(current, "opacity", fmin(0.1 + 0.14 * gap, 0.9));
    }
    glDrawArrays(GL_POINTS, 0, (GLsizei)agents->count);
}

void renderer_draw(renderer *self, const scene_layers *layers, const camera *cam, screen window)
{
    glViewport(0, 0, window.width, window.height);
    glClearColor(10 / 255.0f, 12 / 255.0f, 18 / 255.0f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (layers->image.pixels) {
        begin(&self->image, window);
        draw_grid(&self->image, layers->image.grid, cam);
    }
    if (layers->field.regions) {
        begin(&self->field, window);
        render_field(&self->field, &layers->field, cam);
    }
    if (layers->walls.cells) {
        begin(&self->walls, window);
        draw_grid(&self->walls, layers->walls.grid, cam);
    }
    if (layers->agents.points) {
        begin(&self->agents, window);
        draw_agents(&self->agents, &layers->agents, cam);
    }
    begin(&self->items, window);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)self->shape_count);
    ui_render();
    glFinish();
}

bool renderer_save(screen window, const char *path, io_error *error)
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
