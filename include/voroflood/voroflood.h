/// voroflood answers a game's spatial questions with Voronoi diagrams. This header includes the
/// whole public interface but for opencl.h. Start with context.h, then diagram.h.
#ifndef VOROFLOOD_VOROFLOOD_H
#define VOROFLOOD_VOROFLOOD_H

#include <voroflood/adjacency.h>
#include <voroflood/capture.h>
#include <voroflood/context.h>
#include <voroflood/density.h>
#include <voroflood/diagram.h>
#include <voroflood/flood.h>
#include <voroflood/graph.h>
#include <voroflood/layout.h>
#include <voroflood/map.h>
#include <voroflood/nearby.h>
#include <voroflood/network.h>
#include <voroflood/organic.h>
#include <voroflood/raster.h>
#include <voroflood/raster_graph.h>
#include <voroflood/regions.h>
#include <voroflood/request.h>
#include <voroflood/roadmap.h>
#include <voroflood/route.h>
#include <voroflood/shapes.h>
#include <voroflood/teams.h>
#include <voroflood/terrain.h>
#include <voroflood/types.h>
#include <voroflood/walls.h>

#endif
