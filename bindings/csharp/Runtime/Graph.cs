using System;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    /// <summary>
    /// A diagram's cells, edges and Delaunay triangles. A method named List returns the length of its
    /// list, and a default span asks only for that. <see cref="Capacities"/> gives lengths that fit.
    /// See graph.h.
    /// </summary>
    public sealed unsafe partial class Graph : Handle
    {
        /// <summary>Copies the diagram's sites, so the diagram need not last.</summary>
        public Graph(Diagram diagram)
        {
            using var call = Call.Begin();
            IntPtr created;
            vf_graph_create(call.Read(NotNull(diagram, nameof(diagram))), &created).Check();
            Adopt(created, diagram.Root);
        }

        public GraphSizes Capacities
        {
            get { using (Read()) return vf_graph_capacities(handle); }
        }

        /// <summary>For a call that has the graph locked.</summary>
        internal int IdCount => (int)vf_graph_capacities(handle).Ids;

        /// <summary>Starts again from a diagram's sites and bounds, in the same memory.</summary>
        public void Rebuild(Diagram diagram)
        {
            using var call = Call.Begin();
            IntPtr source = call.Read(NotNull(diagram, nameof(diagram)));
            vf_graph_rebuild(call.Use(this, Access.Change), source).Check();
        }

        /// <summary>Adds a site and returns its id, which by default comes after all others.</summary>
        public uint Insert(Point point, uint id = Vf.NoRegion)
        {
            using (Change()) vf_graph_insert(handle, point, &id).Check();
            return id;
        }

        /// <summary>Makes a site inactive.</summary>
        public void Remove(uint id)
        {
            using (Change()) vf_graph_remove(handle, id).Check();
        }

        public void Move(uint id, Point point)
        {
            using (Change()) vf_graph_move(handle, id, point).Check();
        }

        public void SetRadius(uint id, float radius)
        {
            using (Change()) vf_graph_set_radius(handle, id, radius).Check();
        }

        /// <summary>Lloyd relaxation: each step moves every site to its cell's centroid.</summary>
        public void Relax(uint steps)
        {
            using (Change()) vf_graph_relax(handle, steps).Check();
        }

        /// <summary>
        /// Sets the radii so that each cell holds its share, by default equal, of the area or a population.
        /// </summary>
        public void FitRadii(ReadOnlySpan<float> shares = default, Density population = default)
        {
            using var call = Change();
            fixed (float* s = &Optional(shares, IdCount, nameof(shares)), values = population.Values)
            {
                vf_layout_density density = population.Pinned(values);
                vf_graph_fit_radii(handle, s, &density).Check();
            }
        }

        public bool IsActive(uint id)
        {
            using (Read()) return vf_graph_is_active(handle, id);
        }

        public Point GetSite(uint id)
        {
            Point site;
            using (Read()) vf_graph_site(handle, id, &site).Check();
            return site;
        }

        /// <summary>The site that owns a point, as a lookup with no warp would give it.</summary>
        public uint RegionAt(Point point)
        {
            using (Read()) return vf_graph_region_at(handle, point);
        }

        /// <summary>
        /// Describes a site's cell, and writes its corners counter-clockwise unless they are left out.
        /// </summary>
        public Cell GetCell(uint id, Span<Point> corners = default)
        {
            using var call = Read();
            Cell cell;
            nuint count;
            fixed (Point* c = &Start(corners))
                vf_graph_cell(handle, id, &cell, c, (nuint)corners.Length, &count).Check();
            return cell;
        }

        /// <summary>Writes a point for each id, with NaN for an inactive site.</summary>
        public void GetSites(Span<Point> sites)
        {
            using var call = Read();
            fixed (Point* s = &Needed(sites, IdCount, nameof(sites))) vf_graph_sites(handle, s).Check();
        }

        /// <summary>Writes a radius for each id.</summary>
        public void GetRadii(Span<float> radii)
        {
            using var call = Read();
            fixed (float* r = &Needed(radii, IdCount, nameof(radii))) vf_graph_radii(handle, r).Check();
        }

        /// <summary>Lists the sites whose cells the last edit may have changed.</summary>
        public int ListChanges(Span<uint> ids)
        {
            using var call = Read();
            nuint count;
            fixed (uint* i = &Start(ids)) vf_graph_changes(handle, i, (nuint)ids.Length, &count).Check();
            return (int)count;
        }

        /// <summary>Lists a site's neighbours, counter-clockwise from the lowest id.</summary>
        public int ListNeighbours(uint id, Span<Link> links)
        {
            using var call = Read();
            nuint count;
            fixed (Link* l = &Start(links))
                vf_graph_neighbours(handle, id, l, (nuint)links.Length, &count).Check();
            return (int)count;
        }

        /// <summary>Lists every site's links, as an <see cref="Adjacency"/> has them.</summary>
        public int ListLinks(Span<Point> positions, Span<uint> starts, Span<Link> links)
        {
            using var call = Read();
            nuint count;
            fixed (Point* p = &Needed(positions, IdCount, nameof(positions)))
            fixed (uint* s = &Needed(starts, IdCount + 1, nameof(starts)))
            fixed (Link* l = &Start(links))
            {
                vf_adjacency adjacency = Adjacency.Pinned(IdCount, p, s, l, links.Length);
                vf_graph_adjacency(handle, &adjacency, &count).Check();
            }
            return (int)count;
        }

        public int ListEdges(Span<Edge> edges)
        {
            using var call = Read();
            nuint count;
            fixed (Edge* e = &Start(edges)) vf_graph_edges(handle, e, (nuint)edges.Length, &count).Check();
            return (int)count;
        }

        /// <summary>Writes a cell for each id, and lists their corners, one polygon after another.</summary>
        public int ListCorners(Span<Cell> cells, Span<Point> corners)
        {
            using var call = Read();
            nuint count;
            fixed (Cell* c = &Needed(cells, IdCount, nameof(cells)))
            fixed (Point* first = &Start(corners))
                vf_graph_cells(handle, c, first, (nuint)corners.Length, &count).Check();
            return (int)count;
        }

        public int ListTriangles(Span<Triangle> triangles)
        {
            using var call = Read();
            nuint count;
            fixed (Triangle* t = &Start(triangles))
                vf_graph_triangles(handle, t, (nuint)triangles.Length, &count).Check();
            return (int)count;
        }

        /// <summary>Lists the sites on the convex hull, counter-clockwise from the lowest id.</summary>
        public int ListHull(Span<uint> ids)
        {
            using var call = Read();
            nuint count;
            fixed (uint* i = &Start(ids)) vf_graph_hull(handle, i, (nuint)ids.Length, &count).Check();
            return (int)count;
        }

        private protected override void Destroy() => vf_graph_destroy(handle);
    }
}
