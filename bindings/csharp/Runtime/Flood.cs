using System;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    /// <summary>
    /// Territories that respect a map's walls, and a flow field to their sites. An output that is left
    /// out is not computed. See flood.h.
    /// </summary>
    public sealed unsafe class Flood : Handle
    {
        public Flood(Map map, FloodOptions? options = null)
        {
            using var call = Call.Begin();
            FloodOptions chosen = options ?? FloodOptions.Default;
            IntPtr created;
            vf_flood_create(call.Read(NotNull(map, nameof(map))), &chosen, &created).Check();
            Adopt(created, map);
        }

        internal Flood(Map map, IntPtr lent) => Adopt(lent, map, isLent: true);

        /// <summary>The cells outside which the last change or swap left every field as it was.</summary>
        public Window Changes
        {
            get { using (Read()) return vf_flood_changes(handle); }
        }

        /// <summary>Whether <see cref="Swap"/> would return at once.</summary>
        public bool IsReady
        {
            get { using (Read()) return vf_flood_is_ready(handle); }
        }

        /// <summary>Replaces the sites, whose ids are their indexes, and floods the whole map.</summary>
        public void SetSites(ReadOnlySpan<FloodSite> sites)
        {
            using var call = Change();
            fixed (FloodSite* first = sites) vf_flood_set_sites(handle, first, (nuint)sites.Length).Check();
        }

        /// <summary>Adds a site and returns its id, which by default comes after all others.</summary>
        public uint Insert(FloodSite site, uint id = Vf.NoRegion)
        {
            using (Change()) vf_flood_insert(handle, &site, &id).Check();
            return id;
        }

        public void Remove(uint id)
        {
            using (Change()) vf_flood_remove(handle, id).Check();
        }

        /// <summary>Starts to update a double-buffered flood on another thread.</summary>
        public void Submit()
        {
            using (Change()) vf_flood_submit(handle).Check();
        }

        /// <summary>Waits for the submitted update, and shows it.</summary>
        public void Swap()
        {
            using (Change()) vf_flood_swap(handle).Check();
        }

        /// <summary>Writes each agent's site, its cost, the direction to walk and the link to take.</summary>
        public void Locate(Points agents, Span<uint> regions = default, Span<float> costs = default,
                           Span<Point> directions = default, Span<uint> links = default) =>
            Write(agents, null, regions, costs, directions, links);

        /// <summary>Writes the same for a window of cells, or for all, row by row.</summary>
        public void GetFields(Span<uint> regions = default, Span<float> costs = default,
                              Span<Point> directions = default, Span<uint> links = default, Window? cells = null) =>
            Write(default, cells ?? ((Map)Parent).Cells, regions, costs, directions, links);

        private protected override void Destroy() => vf_flood_destroy(handle);

        void Write(Points agents, Window? cells, Span<uint> regions, Span<float> costs, Span<Point> directions,
                   Span<uint> links)
        {
            using var call = Read();
            double count = cells?.ElementCount ?? agents.Count;
            fixed (byte* xy = agents.View)
            fixed (uint* r = &Optional(regions, count, nameof(regions)), l = &Optional(links, count, nameof(links)))
            fixed (float* c = &Optional(costs, count, nameof(costs)))
            fixed (Point* d = &Optional(directions, count, nameof(directions)))
            {
                var fields = new vf_flood_fields { regions = r, costs = c, directions = d, links = l };
                (cells is Window window
                    ? vf_flood_read(handle, &window, &fields)
                    : vf_flood_locate(handle, agents.Pinned, &fields)).Check();
            }
        }
    }
}
