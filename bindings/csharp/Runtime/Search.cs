using System;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    public partial struct RouteQuery
    {
        /// <summary>The default query between two points.</summary>
        public static RouteQuery Between(Point from, Point to, RouteKind kind = RouteKind.Shortest)
        {
            RouteQuery query = Default;
            (query.From, query.To, query.Kind) = (from, to, kind);
            return query;
        }
    }

    /// <summary>A search's answer. Its next call writes over the lists, so copy any that must last.</summary>
    public readonly struct Route
    {
        public readonly Outcome Outcome;
        public readonly double Length;

        /// <summary>What a chain's steps or a map's ground and links cost, or else the length.</summary>
        public readonly double Cost;

        /// <summary>The query's, or what the safest route keeps between its moved ends.</summary>
        public readonly float Clearance;

        readonly ReadOnlyMemory<Point> points;
        readonly ReadOnlyMemory<uint> regions, links;

        internal Route(in vf_route route, Memory<Point> points, Memory<uint> regions, Memory<uint> links)
        {
            (Outcome, Length, Cost, Clearance) = (route.outcome, route.length, route.cost, route.clearance);
            (this.points, this.regions, this.links) = (points, regions, links);
        }

        /// <summary>From the start to the goal.</summary>
        public ReadOnlySpan<Point> Points => points.Span;

        /// <summary>A chain's regions, and otherwise empty.</summary>
        public ReadOnlySpan<uint> Regions => regions.Span;

        /// <summary>For each point, the link to the next or <see cref="Vf.NoLink"/>. Empty if it takes none.</summary>
        public ReadOnlySpan<uint> Links => links.Span;
    }

    /// <summary>Finds routes through one world. To find none is an outcome, and no exception. See route.h.</summary>
    public sealed unsafe class Search : Handle
    {
        vf_route[] batch;
        Point[] points;
        uint[] regions, links;

        public Search(Map map) : this(NotNull<Handle>(map, nameof(map))) { }
        public Search(Network network) : this(NotNull<Handle>(network, nameof(network))) { }
        public Search(Roadmap roadmap) : this(NotNull<Handle>(roadmap, nameof(roadmap))) { }

        Search(Handle world)
        {
            using var call = Call.Begin();
            IntPtr source = call.Read(world), created;
            Status status = world switch
            {
                Map => vf_map_create_search(source, &created),
                Network => vf_network_create_search(source, &created),
                _ => vf_roadmap_create_search(source, &created),
            };
            status.Check();
            Adopt(created, world);
        }

        public Route Find(RouteQuery query)
        {
            using var call = Change();
            vf_route route;
            vf_search_find(handle, &query, &route).Check();
            return CopyAlone(route);
        }

        /// <summary>Answers many queries on the context's threads.</summary>
        public void FindAll(ReadOnlySpan<RouteQuery> queries, Span<Route> routes)
        {
            using var call = Change();
            Length(routes.Length, queries.Length, nameof(routes));
            Arrays.Reserve(ref batch, queries.Length);
            fixed (RouteQuery* q = queries)
            fixed (vf_route* r = batch)
                vf_search_find_all(handle, q, (nuint)queries.Length, r).Check();

            int total = 0;
            for (int i = 0; i < queries.Length; i++) total = checked(total + (int)batch[i].count);
            for (int i = 0, start = 0; i < queries.Length; start += (int)batch[i++].count)
                routes[i] = Copy(batch[i], start, total);
        }

        /// <summary>Starts a query that is to be answered in slices.</summary>
        public void Begin(RouteQuery query)
        {
            using (Change()) vf_search_begin(handle, &query).Check();
        }

        /// <summary>Goes on for this many nodes. The outcome is Searching until the route is ready.</summary>
        public Route Continue(uint budget)
        {
            using var call = Change();
            vf_route route;
            vf_search_continue(handle, budget, &route).Check();
            return CopyAlone(route);
        }

        private protected override void Destroy() => vf_search_destroy(handle);

        Route CopyAlone(in vf_route route) => Copy(route, 0, (int)route.count);

        Route Copy(in vf_route route, int start, int total) =>
            new(route, Copy(route.points, route.count, ref points, start, total),
                Copy(route.regions, route.count, ref regions, start, total),
                Copy(route.links, route.count, ref links, start, total));

        static Memory<T> Copy<T>(T* lent, uint count, ref T[] array, int start, int total) where T : unmanaged
        {
            if (lent == null) return default;
            Arrays.Reserve(ref array, total);
            var copy = new Memory<T>(array, start, (int)count);
            new Span<T>(lent, copy.Length).CopyTo(copy.Span);
            return copy;
        }
    }
}
