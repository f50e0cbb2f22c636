/// voroflood answers a game's spatial questions with Voronoi diagrams. This header includes the
/// whole public interface but for opencl.h. Start with context.h, then diagram.h.
///
/// These conventions hold in every header.
///
/// Names. A call is `vf_<object>_<verb>`, or `vf_<object>_<noun>` if it only reads that thing.
/// `locate` answers a batch of agents, and `_at` one point.
///
/// Options. Start a struct from its `_default` or `_from` function. In one that is zeroed or
/// written by hand, a member left at 0 is its default, or else the call refuses it by name. Where 0
/// is a value of its own, such as a reach of 0, the struct has `allows_zeros`. Those functions set
/// it, and every member is then taken as written.
///
/// Failures. A call that fails returns a vf_status, and vf_last_error gives the cause.
///
/// Units. Places, lengths and distances are in world units. A vf_window counts pixels or cells,
/// because it picks the elements of an array.
///
/// Grids. A vf_pixel_grid describes pixels, and a vf_map_options the square cells that units walk
/// on. Both are stored row by row, from the row at the least y.
///
/// Lists. A call that works out a list takes an array and its `capacity` in elements, and sets
/// `*count` to the list's length. A NULL array asks only for that. If the list does not fit, the
/// call sets `*count`, leaves the array alone and returns VF_ERROR_LIMIT. The searches in density.h
/// stop when the array is full instead. Other arrays beside the list, such as each cell's start,
/// are always needed. What an object holds already, such as a route or a
/// terrain's rivers, is lent as const pointers in a struct.
#ifndef VOROFLOOD_VOROFLOOD_H
#define VOROFLOOD_VOROFLOOD_H

#include <voroflood/adjacency.h>
#include <voroflood/capture.h>
#include <voroflood/context.h>
#include <voroflood/crowd.h>
#include <voroflood/density.h>
#include <voroflood/diagram.h>
#include <voroflood/explanation.h>
#include <voroflood/flood.h>
#include <voroflood/formation.h>
#include <voroflood/graph.h>
#include <voroflood/layout.h>
#include <voroflood/map.h>
#include <voroflood/nearby.h>
#include <voroflood/network.h>
#include <voroflood/organic.h>
#include <voroflood/raster.h>
#include <voroflood/raster_graph.h>
#include <voroflood/recorder.h>
#include <voroflood/recording.h>
#include <voroflood/regions.h>
#include <voroflood/request.h>
#include <voroflood/roadmap.h>
#include <voroflood/route.h>
#include <voroflood/shapes.h>
#include <voroflood/sight.h>
#include <voroflood/teams.h>
#include <voroflood/terrain.h>
#include <voroflood/types.h>

#endif
