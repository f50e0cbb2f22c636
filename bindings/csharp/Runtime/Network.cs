using System;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    /// <summary>Which regions touch. Region r has the links from <c>Starts[r]</c> up to <c>Starts[r + 1]</c>.</summary>
    public readonly ref struct Adjacency
    {
        /// <summary>One for each region.</summary>
        public readonly ReadOnlySpan<Point> Positions;

        public readonly ReadOnlySpan<uint> Starts;
        public readonly ReadOnlySpan<Link> Links;

        public Adjacency(ReadOnlySpan<Point> positions, ReadOnlySpan<uint> starts, ReadOnlySpan<Link> links)
        {
            Positions = positions;
            Starts = starts;
            Links = links;
        }

        internal static unsafe vf_adjacency Pinned(int count, Point* positions, uint* starts, Link* links, int capacity)
        {
            return new vf_adjacency
            {
                region_count = (nuint)count,
                positions = positions,
                starts = starts,
                links = links,
                link_capacity = (nuint)capacity,
            };
        }
    }

    /// <summary>
    /// The world of routes from region to region. Each costs 1 by default, and an infinite cost blocks
    /// it. Zones make long searches quick, and about 16 regions is a good width. See network.h.
    /// </summary>
    public sealed unsafe class Network : Handle
    {
        /// <summary>The network of a graph's cells.</summary>
        public Network(Graph graph, ReadOnlySpan<float> costs = default, float zoneSize = 0)
        {
            using var call = Call.Begin();
            IntPtr cells = call.Read(NotNull(graph, nameof(graph))), created;
            fixed (float* c = &Optional(costs, graph.IdCount, nameof(costs)))
            {
                vf_network_options options = Options(c, zoneSize);
                vf_network_create(cells, &options, &created).Check();
            }
            Adopt(created, graph);
        }

        /// <summary>The network of a copy of any adjacency.</summary>
        public Network(Context context, Adjacency adjacency, ReadOnlySpan<float> costs = default, float zoneSize = 0)
        {
            using var call = Call.Begin();
            IntPtr owner = call.Read(NotNull(context, nameof(context))), created;
            int count = adjacency.Positions.Length;
            fixed (Point* positions = adjacency.Positions)
            fixed (uint* starts = &Needed(adjacency.Starts, count + 1.0, nameof(adjacency.Starts)))
            fixed (Link* links = &Needed(adjacency.Links, starts[count], nameof(adjacency.Links)))
            fixed (float* c = &Optional(costs, count, nameof(costs)))
            {
                vf_adjacency regions = Adjacency.Pinned(count, positions, starts, links, adjacency.Links.Length);
                vf_network_options options = Options(c, zoneSize);
                vf_network_create_from_adjacency(owner, &regions, &options, &created).Check();
            }
            Adopt(created, context);
        }

        /// <summary>Catches up with the graph. Until then, a search fails.</summary>
        public void Update()
        {
            using (Change()) vf_network_update(handle).Check();
        }

        public void SetCost(uint region, float cost)
        {
            using (Change()) vf_network_set_cost(handle, region, cost).Check();
        }

        /// <summary>The lowest id in a region's zone, or <see cref="Vf.NoRegion"/> if it is in none.</summary>
        public uint GetZone(uint region)
        {
            using (Read()) return vf_network_zone(handle, region);
        }

        /// <summary>Whether a unit should finish its leg, although its goal has moved.</summary>
        public bool KeepsLeg(uint legEnd, uint oldGoal, uint newGoal)
        {
            using (Read()) return vf_network_keeps_leg(handle, legEnd, oldGoal, newGoal);
        }

        private protected override void Destroy() => vf_network_destroy(handle);

        static vf_network_options Options(float* costs, float zoneSize)
        {
            vf_network_options options = vf_network_options_default();
            options.costs = costs;
            options.zone_size = zoneSize;
            return options;
        }
    }

    /// <summary>The world of routes that keep away from a graph's sites. See roadmap.h.</summary>
    public sealed unsafe class Roadmap : Handle
    {
        public Roadmap(Graph graph)
        {
            using var call = Call.Begin();
            IntPtr created;
            vf_roadmap_create(call.Read(NotNull(graph, nameof(graph))), &created).Check();
            Adopt(created, graph);
        }

        /// <summary>Catches up with the graph. Until then, a search fails.</summary>
        public void Update()
        {
            using (Change()) vf_roadmap_update(handle).Check();
        }

        private protected override void Destroy() => vf_roadmap_destroy(handle);
    }
}
