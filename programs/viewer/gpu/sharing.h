// An OpenCL queue on the GPU that draws the window, whose buffers OpenGL can draw from, by the
// extension cl_khr_gl_sharing. The loader is opened at run time, as the library's is.
#ifndef PROGRAMS_VIEWER_GPU_SHARING_H
#define PROGRAMS_VIEWER_GPU_SHARING_H

#include "io/error.h"

#include <voroflood/context.h>

typedef struct sharing sharing;

/// Creates a context of the library's on that queue, or returns NULL and says why there is none. It
/// needs a current OpenGL context, which must outlive the result.
sharing *sharing_open(const vf_context_options *options, vf_context **context, io_error *reason);

/// Call it after the library's context is destroyed. Accepts NULL.
void sharing_close(sharing *self);

#endif
