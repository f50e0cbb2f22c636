#include "viewer/render/terrain_pass.h"

#include "viewer/render/embedded.h"

#include <math.h>

enum {
    PATCH_QUADS = 32,
    SKIRTED_QUADS = PATCH_QUADS + 2,
    INDEX_COUNT = 6 * SKIRTED_QUADS * SKIRTED_QUADS,
    HEIGHTS_UNIT = 14, // The last two of the texture units that OpenGL 3.3 promises.
    COLOURS_UNIT,
};

static void fill_indices(void)
{
    static GLushort indices[INDEX_COUNT];
    const int row = SKIRTED_QUADS + 1, corners[] = {0, 1, row + 1, 0, row + 1, row};
    for (int i = 0; i < INDEX_COUNT; i++)
        indices[i] =
            (GLushort)(i / 6 / SKIRTED_QUADS * row + i / 6 % SKIRTED_QUADS + corners[i % 6]);
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

static void bind_texture(GLenum unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

bool terrain_pass_build(terrain_pass *self, io_error *error)
{
    if (!pass_build(&self->horizon, embedded_terrain_glsl, embedded_horizon_vert,
                    embedded_horizon_frag, error) ||
        !pass_build(&self->ground, embedded_terrain_glsl, embedded_ground_vert,
                    embedded_ground_frag, error))
        return false;
    glUniform1i(pass_uniform(&self->ground, "heights"), HEIGHTS_UNIT);
    glUniform1i(pass_uniform(&self->ground, "colours"), COLOURS_UNIT);
    glUniform1i(pass_uniform(&self->ground, "quads"), PATCH_QUADS);
    pass_bind(&self->ground);
    pass_set_attribute(0, 4, GL_FLOAT, 0, 0, 1);
    fill_indices();
    for (size_t i = 0; i < TERRAIN_LEVELS; i++) {
        self->levels[i].heights = pass_create_texture(HEIGHTS_UNIT, GL_LINEAR);
        self->levels[i].colours = pass_create_texture(COLOURS_UNIT, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    return true;
}

void terrain_pass_upload(terrain_pass *self, const terrain_layer *terrain)
{
    for (size_t i = 0; i < TERRAIN_LEVELS; i++) {
        const terrain_level *const level = &terrain->levels[i];
        if (!level->heights || self->levels[i].version == level->grid.version) continue;
        self->levels[i].version = level->grid.version;
        const GLsizei width = (GLsizei)level->grid.width, height = (GLsizei)level->grid.height;
        bind_texture(HEIGHTS_UNIT, self->levels[i].heights);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, width, height, 0, GL_RED, GL_FLOAT, level->heights);
        bind_texture(COLOURS_UNIT, self->levels[i].colours);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     level->colours);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

static void set_three(const render_pass *current, const char *name, vec3 value)
{
    glUniform3f(pass_uniform(current, name), (float)value.x, (float)value.y, (float)value.z);
}

static void begin(const render_pass *current, const terrain_layer *terrain, screen window)
{
    const projection *const view = &terrain->view;
    const box frame = view->view;
    pass_begin(current, window);
    set_three(current, "right", view->right);
    set_three(current, "up", view->up);
    set_three(current, "forward", view->forward);
    set_three(current, "eye", view->eye);
    set_three(
        current, "lens",
        (vec3){(frame.left + frame.right) / 2, (frame.top + frame.bottom) / 2, view->focal_length});
    pass_set_float(current, "flat_depth", view->is_orthographic ? view->distance : 0);
    pass_set_float(current, "visibility",
                   3.5 * view->distance + 0.8 * longer_side(terrain->levels[0].grid.area));
    pass_set_float(current, "sea_level", terrain->sea_level);
}

static void draw_ground(const terrain_pass *self, const terrain_layer *terrain, screen window)
{
    const render_pass *const current = &self->ground;
    const vf_rect world = terrain->levels[0].grid.area;
    begin(current, terrain, window);
    pass_bind(current);
    glUniform2f(pass_uniform(current, "extent"), world.max_x, world.max_y);
    pass_set_float(current, "near", terrain->view.distance / 256);
    for (size_t i = TERRAIN_LEVELS; i-- > 0;) {
        const terrain_level *const level = &terrain->levels[i];
        if (level->patch_count == 0) continue;
        bind_texture(HEIGHTS_UNIT, self->levels[i].heights);
        bind_texture(COLOURS_UNIT, self->levels[i].colours);
        const vf_rect area = level->grid.area;
        glUniform4f(pass_uniform(current, "area"), area.min_x, area.min_y, area.max_x, area.max_y);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(level->patch_count * sizeof *level->patches),
                     level->patches, GL_STREAM_DRAW);
        glDrawElementsInstanced(GL_TRIANGLES, INDEX_COUNT, GL_UNSIGNED_SHORT, NULL,
                                (GLsizei)level->patch_count);
    }
}

void terrain_pass_draw(const terrain_pass *self, const terrain_layer *terrain, screen window)
{
    const box view = terrain->view.view;
    const double density = window.density;
    glScissor((GLint)(view.left * density), window.height - (GLint)ceil(view.bottom * density),
              (GLsizei)((view.right - view.left) * density) + 2,
              (GLsizei)((view.bottom - view.top) * density) + 2);
    glEnable(GL_SCISSOR_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    draw_ground(self, terrain, window);
    glDisable(GL_CULL_FACE);
    if (!terrain->view.is_orthographic) {
        const draw_rgb sea = terrain->sea;
        begin(&self->horizon, terrain, window);
        set_three(&self->horizon, "sea",
                  (vec3){sea.red / 255.0, sea.green / 255.0, sea.blue / 255.0});
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
}
