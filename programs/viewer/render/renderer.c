#include "viewer/render/renderer.h"

#include "io/png.h"
#include "viewer/render/embedded.h"
#include "viewer/render/terrain_pass.h"

#include <math.h>
#include <stdlib.h>

// Each texture stays bound to the unit of its number, and has this name in the shaders.
typedef enum texture {
    PALETTE,
    RAMP,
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
    {"regions", GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, GL_NEAREST},
    {"distances", GL_R32F, GL_RED, GL_FLOAT, GL_NEAREST},
    {"borders", GL_R32F, GL_RED, GL_FLOAT, GL_NEAREST},
    {"walls", GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, GL_NEAREST},
};

static struct {
    terrain_pass terrain;
    render_pass field, walls, agents, items;
    struct {
        GLsizei width, height;
    } sizes[TEXTURE_COUNT];
    agent_buffers uploaded;
    size_t shape_count;
} gl;

static bool build(render_pass *current, const unsigned char *vertex, const unsigned char *fragment,
                  io_error *error)
{
    if (!pass_build(current, NULL, vertex, fragment, error)) return false;
    for (int unit = 0; unit < TEXTURE_COUNT; unit++)
        glUniform1i(pass_uniform(current, texture_kinds[unit].name), unit);
    return true;
}

static void fill(texture unit, const void *pixels, texture_grid grid)
{
    if (!pixels) return;
    const struct texture_kind kind = texture_kinds[unit];
    const GLsizei width = (GLsizei)grid.width, height = (GLsizei)grid.height;
    glActiveTexture(GL_TEXTURE0 + unit);
    if (gl.sizes[unit].width != width || gl.sizes[unit].height != height)
        glTexImage2D(GL_TEXTURE_2D, 0, kind.storage, width, height, 0, kind.channels, kind.type,
                     NULL);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, kind.channels, kind.type, pixels);
    gl.sizes[unit].width = width;
    gl.sizes[unit].height = height;
}

static void fill_colours(void)
{
    draw_rgb colours[PALETTE_SIZE];
    const texture_grid row = {.width = PALETTE_SIZE, .height = 1};
    for (uint32_t i = 0; i < PALETTE_SIZE; i++) colours[i] = draw_distinct_colour(i);
    fill(PALETTE, colours, row);
    for (uint32_t i = 0; i < PALETTE_SIZE; i++)
        colours[i] = draw_ramp_colour((float)i / PALETTE_SIZE);
    fill(RAMP, colours, row);
}

bool renderer_start(io_error *error)
{
    if (!terrain_pass_build(&gl.terrain, error) ||
        !build(&gl.field, embedded_quad_vert, embedded_field_frag, error) ||
        !build(&gl.walls, embedded_quad_vert, embedded_walls_frag, error) ||
        !build(&gl.agents, embedded_agent_vert, embedded_agent_frag, error) ||
        !build(&gl.items, embedded_shape_vert, embedded_shape_frag, error))
        return false;
    for (texture unit = 0; unit < TEXTURE_COUNT; unit++)
        pass_create_texture(unit, texture_kinds[unit].filter);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    fill_colours();
    gl.uploaded = renderer_create_buffers(NULL, 0);

    pass_bind(&gl.items);
    pass_set_attribute(0, 4, GL_FLOAT, sizeof(overlay_shape), offsetof(overlay_shape, ends), 1);
    pass_set_attribute(1, 2, GL_FLOAT, sizeof(overlay_shape), offsetof(overlay_shape, radius), 1);
    pass_set_attribute(2, 1, GL_UNSIGNED_INT, sizeof(overlay_shape),
                       offsetof(overlay_shape, colour), 1);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    return true;
}

static bool needs_upload(render_pass *current, const void *data, uint64_t version)
{
    if (!data || current->version == version) return false;
    current->version = version;
    return true;
}

// A buffer only grows, so that a steady frame asks the driver for no new storage.
static void fill_buffer(GLuint buffer, const void *data, size_t size)
{
    GLint64 capacity = 0;
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glGetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &capacity);
    if ((size_t)capacity < size)
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_DRAW);
    if (data) glBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)size, data);
}

static void fill_agents(agent_buffers to, const vf_point *points, const uint32_t *regions,
                        size_t count)
{
    fill_buffer(to.points, points, count * sizeof *points);
    fill_buffer(to.regions, regions, count * sizeof *regions);
}

agent_buffers renderer_create_buffers(const vf_point *points, size_t count)
{
    agent_buffers made;
    glGenBuffers(1, &made.points);
    glGenBuffers(1, &made.regions);
    fill_agents(made, points, NULL, count);
    return made;
}

void renderer_destroy_buffers(agent_buffers buffers)
{
    glDeleteBuffers(2, (GLuint[]){buffers.points, buffers.regions});
}

void renderer_finish(void)
{
    glFinish();
}

static void upload_agents(const agent_layer *agents)
{
    const agent_buffers from = agents->shared.points ? agents->shared : gl.uploaded;
    if (!agents->shared.points && needs_upload(&gl.agents, agents->points, agents->version))
        fill_agents(from, agents->points, agents->regions, agents->count);
    glBindVertexArray(gl.agents.vertices);
    glBindBuffer(GL_ARRAY_BUFFER, from.points);
    pass_set_attribute(0, 2, GL_FLOAT, 0, 0, 0);
    glBindBuffer(GL_ARRAY_BUFFER, from.regions);
    pass_set_attribute(1, 1, GL_UNSIGNED_INT, 0, 0, 0);
}

bool renderer_upload(const scene_layers *layers, const overlay *shapes, io_error *error)
{
    const field_layer *const field = &layers->field;
    terrain_pass_upload(&gl.terrain, &layers->terrain);
    if (needs_upload(&gl.field, field->regions, field->grid.version)) {
        fill(REGIONS, field->regions, field->grid);
        fill(DISTANCES, field->distances, field->grid);
        fill(BORDERS, field->borders, field->grid);
    }
    if (needs_upload(&gl.walls, layers->walls.cells, layers->walls.grid.version))
        fill(WALLS, layers->walls.cells, layers->walls.grid);
    upload_agents(&layers->agents);
    fill_buffer(gl.items.buffer, shapes->items.items, shapes->items.size);
    gl.shape_count = LIST_COUNT(shapes->items, overlay_shape);

    const GLenum fault = glGetError();
    return fault == GL_NO_ERROR ||
           IO_FAIL(error, "OpenGL cannot hold a layer this large (error 0x%x)", fault);
}

static void set_four(const render_pass *current, const char *name, box values)
{
    glUniform4f(pass_uniform(current, name), (float)values.left, (float)values.top,
                (float)values.right, (float)values.bottom);
}

// Only the part in view is drawn, which keeps the shaders' numbers small at any zoom.
static void draw_grid(const render_pass *current, texture_grid grid, const camera *cam)
{
    const box whole = camera_box(cam, grid.area), shown = camera_clip(cam, grid.area);
    if (shown.left >= shown.right || shown.top >= shown.bottom) return;

    const screen_point scale = {grid.width / (whole.right - whole.left),
                                grid.height / (whole.bottom - whole.top)};
    set_four(current, "corners", shown);
    set_four(current, "cells",
             (box){(shown.left - whole.left) * scale.x, (shown.top - whole.top) * scale.y,
                   (shown.right - whole.left) * scale.x, (shown.bottom - whole.top) * scale.y});
    pass_set_float(current, "cells_per_point", scale.x);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void render_field(const render_pass *current, const field_layer *field, const camera *cam)
{
    pass_set_float(current, "zoom", cam->zoom);
    pass_set_float(current, "brightness", field->brightness);
    pass_set_float(current, "full_scale", field->distances ? field->full_scale : 0);
    pass_set_float(current, "growth", field->growth);
    pass_set_float(current, "glow", field->glow);
    glUniform1i(pass_uniform(current, "has_lines"), field->has_lines);
    glUniform1i(pass_uniform(current, "has_borders"), field->borders != NULL);
    glUniform1ui(pass_uniform(current, "highlight"), field->highlight);
    draw_grid(current, field->grid, cam);
}

static void draw_agents(const render_pass *current, const agent_layer *agents, const camera *cam)
{
    const vf_point anchor = {(float)cam->centre_x, (float)cam->centre_y};
    const screen_point at = camera_to_screen(cam, anchor);
    set_four(current, "anchor", (box){anchor.x, anchor.y, at.x, at.y});
    glUniform2f(pass_uniform(current, "zoom"), (float)cam->zoom,
                (float)(cam->is_y_down ? cam->zoom : -cam->zoom));

    if (agents->radius > 0) {
        const double diameter = 2 * agents->radius * cam->zoom;
        pass_set_float(current, "diameter", fmax(diameter, 1));
        pass_set_float(current, "opacity", fmin(0.2 + diameter, 1));
    } else {
        const double gap =
            cam->zoom * longer_side(agents->bounds) / sqrt((double)agents->count + 1);
        pass_set_float(current, "diameter", fmin(fmax(0.27 * gap, 1), 4.5));
        pass_set_float(current, "opacity", fmin(0.1 + 0.14 * gap, 0.9));
    }
    glDrawArrays(GL_POINTS, 0, (GLsizei)agents->count);
}

void renderer_draw(const scene_layers *layers, const camera *cam, screen window)
{
    glViewport(0, 0, window.width, window.height);
    glClearColor(10 / 255.0f, 12 / 255.0f, 18 / 255.0f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (layers->terrain.levels[0].heights) terrain_pass_draw(&gl.terrain, &layers->terrain, window);
    if (layers->field.regions) {
        pass_begin(&gl.field, window);
        render_field(&gl.field, &layers->field, cam);
    }
    if (layers->walls.cells) {
        pass_begin(&gl.walls, window);
        draw_grid(&gl.walls, layers->walls.grid, cam);
    }
    if (layers->agents.points) {
        pass_begin(&gl.agents, window);
        draw_agents(&gl.agents, &layers->agents, cam);
    }
    pass_begin(&gl.items, window);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)gl.shape_count);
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
