// Takes a line or a polygon from the library's coordinates to the file's.
#ifndef PROGRAMS_CLIP_TRACE_H
#define PROGRAMS_CLIP_TRACE_H

#include "io/frame.h"

/// Makes `traced` one path through the points, which for a ring ends where it starts.
///
/// In degrees a side is curved, and gets vertices along it, the same from either end. Longitudes
/// run on past 180 rather than jump, and a ring round a pole is closed through that pole.
void clip_trace(const io_frame *frame, const vf_point *points, size_t count, bool is_ring,
                io_geometry *traced);

#endif
