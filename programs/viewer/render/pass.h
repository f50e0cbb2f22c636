// A pair of shaders, with the vertices that they draw.
#ifndef PROGRAMS_VIEWER_RENDER_PASS_H
#define PROGRAMS_VIEWER_RENDER_PASS_H

#include "io/error.h"
#include "viewer/render/layers.h"

#include <glad/gl.h>

typedef struct render_pass {
    GLuint program, vertices, buffer;
    uint64_t version; ///< Of the data that were last uploaded.
} render_pass;

/// Each shader follows common.glsl and then `shared`, which may be NULL. The program is left in
/// use.
bool pass_build(render_pass *current, const unsigned char *shared, const unsigned char *vertex,
                const unsigned char *fragment, io_error *error);

/// Binds its vertices and their buffer.
void pass_bind(const render_pass *current);

/// Points a shader's input at the bound buffer. `divisor` is 1 for one value an instance.
void pass_set_attribute(GLuint input, GLint count, GLenum type, GLsizei stride, size_t offset,
                        GLuint divisor);

/// Gets ready to draw.
void pass_begin(const render_pass *current, screen window);

GLint pass_uniform(const render_pass *current, const char *name);
void pass_set_float(const render_pass *current, const char *name, double value);

/// It is left bound to the unit.
GLuint pass_create_texture(GLenum unit, GLint filter);

#endif
