using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    public partial struct MapLink
    {
        /// <summary>A link that every unit may take both ways, at the cost of its length.</summary>
        public static MapLink Between(Point from, Point to) => vf_map_link_between(from, to);
    }

    /// <summary>One change to a map. Obstacles and links each have ids of the caller's own.</summary>
    public readonly struct MapEdit
    {
        internal readonly vf_edit Native;
        internal readonly ReadOnlyMemory<float> Costs;

        internal MapEdit(vf_edit native, ReadOnlyMemory<float> costs = default) => (Native, Costs) = (native, costs);

        public EditKind Kind => Native.kind;
        public uint Id => Native.id;
        public Rectangle Area => Native.area;
        public MapLink Link => Native.link;

        /// <summary>Puts an obstacle on the cells that share some of the area, or moves it there.</summary>
        public static MapEdit PlaceObstacle(uint id, Rectangle area) =>
            new(new vf_edit { kind = EditKind.PlaceObstacle, id = id, area = area });

        public static MapEdit RemoveObstacle(uint id) =>
            new(new vf_edit { kind = EditKind.RemoveObstacle, id = id });

        public static MapEdit PlaceLink(uint id, MapLink link) =>
            new(new vf_edit { kind = EditKind.PlaceLink, id = id, link = link });

        public static MapEdit RemoveLink(uint id) => new(new vf_edit { kind = EditKind.RemoveLink, id = id });

        /// <summary>Gives a cost to the ground of the cells that share some of the area.</summary>
        public static MapEdit FillGround(Rectangle area, float cost) =>
            new(new vf_edit { kind = EditKind.FillGround, area = area, cost = cost });

        /// <summary>Gives the ground of a window its costs, row by row.</summary>
        public static MapEdit SetGround(Window cells, ReadOnlyMemory<float> costs) =>
            new(new vf_edit { kind = EditKind.SetGround, cells = cells }, costs);
    }

    /// <summary>The ground that units walk on: cells, walls, obstacles and links. See map.h and sight.h.</summary>
    public sealed unsafe class Map : Handle
    {
        readonly List<MemoryHandle> pins = new();
        vf_edit[] nativeEdits;

        /// <summary>
        /// Copies the cells row by row. A wall is not 0. By default there are none, and all costs are 1.
        /// </summary>
        public Map(Context context, MapOptions options, ReadOnlySpan<byte> walls = default,
                   ReadOnlySpan<float> costs = default)
        {
            using var call = Call.Begin();
            IntPtr owner = call.Read(NotNull(context, nameof(context))), created;
            Cells = new Window(0, 0, options.Width, options.Height);
            fixed (byte* w = &Optional(walls, Cells.ElementCount, nameof(walls)))
            fixed (float* c = &Optional(costs, Cells.ElementCount, nameof(costs)))
            {
                options.walls = w;
                options.costs = c;
                vf_map_create(owner, &options, &created).Check();
            }
            Adopt(created, context);
        }

        internal Map(Recording lender, in vf_recorded_object lent)
        {
            Adopt(lent.map, lender, isLent: true);
            Cells = new Window(0, 0, lent.shape.Width, lent.shape.Height);
        }

        /// <summary>The whole map.</summary>
        public Window Cells { get; }

        public void Edit(MapEdit edit) => Edit(MemoryMarshal.CreateSpan(ref edit, 1));

        /// <summary>Makes edits in order, all or none, and then repairs the routes and floods once.</summary>
        public void Edit(ReadOnlySpan<MapEdit> edits)
        {
            using var call = Change();
            Arrays.Reserve(ref nativeEdits, edits.Length);
            try
            {
                for (int i = 0; i < edits.Length; i++) nativeEdits[i] = Pin(edits[i]);
                fixed (vf_edit* first = nativeEdits) vf_map_edit(handle, first, (nuint)edits.Length).Check();
            }
            finally
            {
                foreach (MemoryHandle pin in pins) pin.Dispose();
                pins.Clear();
            }
        }

        /// <summary>Writes the costs of a window of cells, or of all, row by row. Walls are infinite.</summary>
        public void GetCosts(Span<float> costs, Window? cells = null)
        {
            using var call = Read();
            Window window = cells ?? Cells;
            fixed (float* c = &Needed(costs, window.ElementCount, nameof(costs)))
                vf_map_read(handle, &window, c).Check();
        }

        /// <summary>The distance to the nearest wall, or -1 where even a unit with no radius does not fit.</summary>
        public float ClearanceAt(Point point)
        {
            using (Read()) return vf_map_clearance_at(handle, point);
        }

        /// <summary>
        /// Sweeps a disc from each start to its end, and writes whether it arrives and where it stops.
        /// </summary>
        public void Cast(Points starts, Points ends, float radius, Span<bool> areClear = default,
                         Span<Point> stops = default)
        {
            using var call = Read();
            fixed (byte* from = starts.View, to = ends.View)
            fixed (bool* c = &Optional(areClear, starts.Count, nameof(areClear)))
            fixed (Point* s = &Optional(stops, starts.Count, nameof(stops)))
            {
                var hits = new vf_hits { are_clear = c, stops = s };
                vf_map_cast(handle, starts.Pinned, ends.Pinned, radius, &hits).Check();
            }
        }

        /// <summary>Whether a stored route still keeps its clearance.</summary>
        public bool IsClear(Points route, float clearance)
        {
            using var call = Read();
            fixed (byte* xy = route.View) return vf_map_is_clear(handle, route.Pinned, clearance);
        }

        private protected override void Destroy() => vf_map_destroy(handle);

        vf_edit Pin(MapEdit edit)
        {
            vf_edit native = edit.Native;
            Length(edit.Costs.Length, native.cells.ElementCount, "costs");
            MemoryHandle pin = edit.Costs.Pin();
            pins.Add(pin);
            native.costs = (float*)pin.Pointer;
            return native;
        }
    }
}
