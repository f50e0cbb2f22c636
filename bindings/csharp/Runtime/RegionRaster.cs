using System;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    /// <summary>An image of ids, which is read in place. See regions.h and shapes.h.</summary>
    public readonly unsafe ref struct RegionRaster
    {
        internal readonly ReadOnlySpan<uint> Regions;
        readonly PixelGrid grid;
        readonly uint rowStride;

        /// <summary>The stride counts elements, and 0 is the width.</summary>
        public RegionRaster(ReadOnlySpan<uint> regions, PixelGrid grid, uint rowStride = 0)
        {
            var whole = new Window(0, 0, grid.Width, grid.Height);
            Length(regions.Length, whole.ElementsAt(rowStride), nameof(regions));
            Regions = regions;
            (this.grid, this.rowStride) = (grid, rowStride);
        }

        /// <summary>Writes the region of the pixel that holds each agent.</summary>
        public void Locate(Context context, Points agents, Span<uint> regions)
        {
            using var call = Call.Begin();
            IntPtr owner = call.Read(NotNull(context, nameof(context)));
            fixed (byte* xy = agents.View)
            fixed (uint* pixels = Regions, r = &Needed(regions, agents.Count, nameof(regions)))
            {
                vf_region_raster raster = Pinned(pixels);
                vf_regions_locate(owner, &raster, agents.Pinned, r).Check();
            }
        }

        /// <summary>Writes the distance from each pixel to its region's site.</summary>
        public void GetDistances(Diagram diagram, Span<float> distances)
        {
            using var call = Call.Begin();
            IntPtr sites = call.Read(NotNull(diagram, nameof(diagram)));
            fixed (uint* pixels = Regions)
            fixed (float* d = &Needed(distances, grid.PixelCount, nameof(distances)))
            {
                vf_region_raster raster = Pinned(pixels);
                vf_regions_distances(sites, &raster, d).Check();
            }
        }

        /// <summary>Writes for each pixel the label of the nearest painted pixel, and its distance.</summary>
        public void Nearest(Context context, Span<uint> labels = default, Span<float> distances = default)
        {
            using var call = Call.Begin();
            IntPtr owner = call.Read(NotNull(context, nameof(context)));
            Apart(Regions.Overlaps(labels), nameof(labels), "the raster");
            fixed (uint* pixels = Regions, l = &Optional(labels, grid.PixelCount, nameof(labels)))
            fixed (float* d = &Optional(distances, grid.PixelCount, nameof(distances)))
            {
                vf_region_raster raster = Pinned(pixels);
                var fields = new vf_shape_fields { labels = l, distances = d };
                vf_regions_nearest(owner, &raster, &fields).Check();
            }
        }

        /// <summary>Writes a signed distance field of the painted pixels, which is negative inside.</summary>
        public void GetSignedDistances(Context context, Span<float> distances)
        {
            using var call = Call.Begin();
            IntPtr owner = call.Read(NotNull(context, nameof(context)));
            fixed (uint* pixels = Regions)
            fixed (float* d = &Needed(distances, grid.PixelCount, nameof(distances)))
            {
                vf_region_raster raster = Pinned(pixels);
                vf_regions_signed_distances(owner, &raster, d).Check();
            }
        }

        internal vf_region_raster Pinned(uint* pixels) =>
            new() { regions = pixels, grid = grid, row_stride = rowStride };
    }

    /// <summary>
    /// Which of a raster's regions touch, and their borders as lines. A rebuild writes over the
    /// lists. See raster_graph.h.
    /// </summary>
    public sealed unsafe class RasterGraph : Handle
    {
        ArraySegment<RasterRegion> regions;
        ArraySegment<Border> borders;
        ArraySegment<BorderLine> lines;
        ArraySegment<Point> points, positions;
        ArraySegment<uint> starts;
        ArraySegment<Link> links;

        public RasterGraph(Context context, RegionRaster raster, RasterGraphOptions? options = null)
        {
            using var call = Call.Begin();
            IntPtr owner = call.Read(NotNull(context, nameof(context))), created;
            RasterGraphOptions chosen = options ?? RasterGraphOptions.Default;
            fixed (uint* pixels = raster.Regions)
            {
                vf_region_raster native = raster.Pinned(pixels);
                vf_raster_graph_create(owner, &native, &chosen, &created).Check();
            }
            Adopt(created, context);
            CopyLists();
        }

        /// <summary>In order of id. The other lists name a region by its index here.</summary>
        public ReadOnlySpan<RasterRegion> Regions => regions;

        public ReadOnlySpan<Border> Borders => borders;
        public ReadOnlySpan<BorderLine> Lines => lines;
        public ReadOnlySpan<Point> Points => points;
        public Adjacency Adjacency => new(positions, starts, links);

        public void Rebuild(RegionRaster raster, RasterGraphOptions? options = null)
        {
            using var call = Change();
            RasterGraphOptions chosen = options ?? RasterGraphOptions.Default;
            fixed (uint* pixels = raster.Regions)
            {
                vf_region_raster native = raster.Pinned(pixels);
                vf_raster_graph_rebuild(handle, &native, &chosen).Check();
            }
            CopyLists();
        }

        /// <summary>The index of the region with an id, or <see cref="Vf.NoRegion"/>.</summary>
        public uint Find(uint id)
        {
            using (Read()) return vf_raster_graph_find(handle, id);
        }

        private protected override void Destroy() => vf_raster_graph_destroy(handle);

        void CopyLists()
        {
            vf_raster_lists lists = vf_raster_graph_lists(handle);
            Arrays.Refill(ref regions, lists.regions, lists.region_count);
            Arrays.Refill(ref borders, lists.borders, lists.border_count);
            Arrays.Refill(ref lines, lists.lines, lists.line_count);
            Arrays.Refill(ref points, lists.points, lists.point_count);
            Arrays.Refill(ref positions, lists.adjacency.positions, lists.adjacency.region_count);
            Arrays.Refill(ref starts, lists.adjacency.starts, lists.adjacency.region_count + 1);
            Arrays.Refill(ref links, lists.adjacency.links, lists.adjacency.link_capacity);
        }
    }
}
