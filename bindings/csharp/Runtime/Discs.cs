using System;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    // The calls of density.h. With a flood, they give only centres that its units can reach.
    public sealed unsafe partial class Graph
    {
        /// <summary>Writes the sites per square unit at each id.</summary>
        public void GetDensities(Span<float> densities)
        {
            using var call = Read();
            fixed (float* d = &Needed(densities, IdCount, nameof(densities)))
                vf_graph_densities(handle, d).Check();
        }

        /// <summary>Finds the smallest Delaunay circumcircles that share no site, and returns how many.</summary>
        public int FindSmallestCircles(Span<Disc> discs, Flood reachable = null)
        {
            using var call = Read();
            nuint capacity = (nuint)discs.Length, count;
            fixed (Disc* d = discs)
                (reachable == null
                    ? vf_graph_smallest_circles(handle, d, capacity, &count)
                    : vf_graph_smallest_circles_in_flood(handle, call.Read(reachable), d, capacity, &count)).Check();
            return (int)count;
        }

        /// <summary>
        /// Finds the disc that covers the most sites, then the best for the rest, and returns how many.
        /// </summary>
        public int FindBestDiscs(float radius, Span<Disc> discs, Flood reachable = null)
        {
            using var call = Read();
            nuint capacity = (nuint)discs.Length, count;
            fixed (Disc* d = discs)
                (reachable == null
                    ? vf_graph_best_discs(handle, radius, d, capacity, &count)
                    : vf_graph_best_discs_in_flood(handle, call.Read(reachable), radius, d, capacity, &count)).Check();
            return (int)count;
        }

        /// <summary>Finds the point in the bounds that is farthest from every site.</summary>
        public Disc FindLargestEmptyCircle(Flood reachable = null)
        {
            using var call = Read();
            Disc disc;
            (reachable == null
                ? vf_graph_largest_empty_circle(handle, &disc)
                : vf_graph_largest_empty_circle_in_flood(handle, call.Read(reachable), &disc)).Check();
            return disc;
        }
    }
}
