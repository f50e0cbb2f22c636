#include "viewer/render/pass.h"

#include "viewer/render/embedded.h"

static void attach(GLuint program, GLenum kind, const unsigned char *shared,
                   const unsigned char *source)
{
    const GLuint shader = glCreateShader(kind);
    const char *const texts[] = {(const char *)embedded_common_glsl,
                                 shared ? (const char *)shared : "", (const char *)source};
    glShaderSource(shader, 3, texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLint pass_uniform(const render_pass *current, const char *name)
{
    return glGetUniformLocation(current->program, name);
}

bool pass_build(render_pass *current, const unsigned char *shared, const unsigned char *vertex,
                const unsigned char *fragment, io_error *error)
{
    current->program = glCreateProgram();
    attach(current->program, GL_VERTEX_SHADER, shared, vertex);
    attach(current->program, GL_FRAGMENT_SHADER, shared, fragment);
    glLinkProgram(current->program);
    GLint is_linked = 0;
    glGetProgramiv(current->program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[512] = "";
        glGetProgramInfoLog(current->program, sizeof log, NULL, log);
        return IO_FAIL(error, "OpenGL cannot build a shader: %s", log);
    }

    glUseProgram(current->program);
    glGenVertexArrays(1, &current->vertices);
    glGenBuffers(1, &current->buffer);
    return true;
}

void pass_bind(const render_pass *current)
{
    glBindVertexArray(current->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, current->buffer);
}

void pass_set_attribute(GLuint input, GLint count, GLenum type, GLsizei stride, size_t offset,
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

void pass_set_float(const render_pass *current, const char *name, double value)
{
    glUniform1f(pass_uniform(current, name), (float)value);
}

void pass_begin(const render_pass *current, screen window)
{
    glUseProgram(current->program);
    glBindVertexArray(current->vertices);
    glUniform2f(pass_uniform(current, "window"), (float)(window.width / window.density),
                (float)(window.height / window.density));
    pass_set_float(current, "density", window.density);
}

GLuint pass_create_texture(GLenum unit, GLint filter)
{
    GLuint name;
    glGenTextures(1, &name);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return name;
}
