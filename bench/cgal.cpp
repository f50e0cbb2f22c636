#include "cgal.h"

#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <boost/iterator/transform_iterator.hpp>

namespace bench
{
namespace
{

using Mesh = CGAL::Delaunay_triangulation_2<CGAL::Exact_predicates_inexact_constructions_kernel>;

Mesh::Point converted(vf_point point)
{
    return {point.x, point.y};
}

} // namespace

struct Cgal::State {
    Mesh mesh;
    std::vector<Mesh::Vertex_handle> vertices;
};

Cgal::Cgal(const Points &sites) : state(std::make_unique<State>())
{
    state->mesh.insert(boost::make_transform_iterator(sites.begin(), converted),
                       boost::make_transform_iterator(sites.end(), converted));
}

Cgal::~Cgal() = default;

size_t Cgal::triangle_count() const
{
    return state->mesh.number_of_faces();
}

void Cgal::number_vertices(const Points &sites)
{
    for (const vf_point site : sites)
        state->vertices.push_back(state->mesh.nearest_vertex(converted(site)));
}

void Cgal::move(uint32_t id, vf_point to)
{
    state->vertices[id] = state->mesh.move(state->vertices[id], converted(to));
}

} // namespace bench
