using System;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    /// <summary>A picture whose row 0 is the southernmost. A zero area is the whole world.</summary>
    public readonly ref struct Picture<T>
    {
        internal readonly ReadOnlySpan<T> Pixels;
        internal readonly PixelGrid Grid;

        public Picture(ReadOnlySpan<T> pixels, PixelGrid grid)
        {
            Length(pixels.Length, grid.PixelCount, nameof(pixels));
            Pixels = pixels;
            Grid = grid;
        }
    }

    /// <summary>The parts of a world that the caller draws. Whatever is left out comes from the seed.</summary>
    public ref struct TerrainSketch
    {
        /// <summary>Not 0 for land.</summary>
        public Picture<byte> LandMask;

        /// <summary>From 0 for plains to 255 for the highest range.</summary>
        public Picture<byte> MountainMask;

        /// <summary>In metres. It cannot be used with either mask.</summary>
        public Picture<float> Heightmap;

        /// <summary>Take the place of the seeded regions.</summary>
        public ReadOnlySpan<TerrainSite> Sites;

        /// <summary>These come first among the towns.</summary>
        public ReadOnlySpan<TownSite> Towns;
    }

    /// <summary>Outputs with an element for each pixel or point. One that is left out is not computed.</summary>
    public ref struct TerrainLayers
    {
        public Span<float> Heights;
        public Span<uint> Regions;

        /// <summary>Each a <see cref="Biome"/>.</summary>
        public Span<byte> Biomes;

        public Span<Weights> Weights;

        /// <summary>Rise over run.</summary>
        public Span<float> Slopes;

        public Span<Normal> Normals;

        /// <summary>How much land drains through: from 0 on a ridge to 1 in a river.</summary>
        public Span<float> Flows;

        public Span<float> WaterDepths;
    }

    /// <summary>A world in metres, made from a seed. It never changes. See terrain.h.</summary>
    public sealed unsafe class Terrain : Handle
    {
        readonly TerrainRegion[] regions;
        readonly TerrainFeature[] features;
        readonly River[] rivers;
        readonly Town[] towns;
        readonly Road[] roads;
        readonly Waypoint[] points;
        readonly Realm[] realms;

        /// <summary>Plans a world, in a second or two at the default plan size.</summary>
        public Terrain(Context context, TerrainOptions options, in TerrainSketch sketch = default)
        {
            using var call = Call.Begin();
            IntPtr owner = call.Read(NotNull(context, nameof(context))), created;
            fixed (byte* land = sketch.LandMask.Pixels, uplift = sketch.MountainMask.Pixels)
            fixed (float* heights = sketch.Heightmap.Pixels)
            fixed (TerrainSite* sites = sketch.Sites)
            fixed (TownSite* townSites = sketch.Towns)
            {
                options.land_mask = new vf_land_mask { land = land, grid = sketch.LandMask.Grid };
                options.mountain_mask = new vf_mountain_mask { uplift = uplift, grid = sketch.MountainMask.Grid };
                options.heightmap = new vf_heightmap { heights = heights, grid = sketch.Heightmap.Grid };
                options.sites = sites;
                options.site_count = (nuint)sketch.Sites.Length;
                options.town_sites = townSites;
                options.town_site_count = (nuint)sketch.Towns.Length;
                vf_terrain_create(owner, &options, &created).Check();
            }
            Adopt(created, context);

            vf_terrain_plan plan = vf_terrain_contents(call.Read(this));
            (Options, CoastRoughness) = (plan.options, plan.coast_roughness);
            regions = Arrays.Copy(plan.regions, plan.region_count);
            features = Arrays.Copy(plan.features, plan.feature_count);
            rivers = Arrays.Copy(plan.rivers, plan.river_count);
            towns = Arrays.Copy(plan.towns, plan.town_count);
            roads = Arrays.Copy(plan.roads, plan.road_count);
            points = Arrays.Copy(plan.points, plan.point_count);
            realms = Arrays.Copy(plan.realms, plan.realm_count);
        }

        /// <summary>With the defaults worked out.</summary>
        public TerrainOptions Options { get; }

        /// <summary>Farther from a mask's coast than this and a mask pixel, land and sea are as painted.</summary>
        public float CoastRoughness { get; }

        public ReadOnlySpan<TerrainRegion> Regions => regions;
        public ReadOnlySpan<TerrainFeature> Features => features;
        public ReadOnlySpan<River> Rivers => rivers;
        public ReadOnlySpan<Town> Towns => towns;
        public ReadOnlySpan<Road> Roads => roads;
        public ReadOnlySpan<Realm> Realms => realms;

        /// <summary>Of the rivers and the roads.</summary>
        public ReadOnlySpan<Waypoint> Points => points;

        /// <summary>Fills a picture of the ground, or a window of one.</summary>
        public void FillTile(Tile tile, in TerrainLayers layers) => Write(tile, default, layers);

        /// <summary>Samples the ground at each point.</summary>
        public void Sample(Points points, in TerrainLayers layers) => Write(null, points, layers);

        private protected override void Destroy() => vf_terrain_destroy(handle);

        void Write(Tile? tile, Points samples, in TerrainLayers layers)
        {
            using var call = Read();
            Tile part = tile.GetValueOrDefault();
            double count = tile == null
                ? samples.Count
                : part.Window.OrWhole(part.Grid.Width, part.Grid.Height).ElementCount;
            fixed (byte* xy = samples.View, biomes = &Optional(layers.Biomes, count, nameof(layers.Biomes)))
            fixed (uint* ids = &Optional(layers.Regions, count, nameof(layers.Regions)))
            fixed (Weights* weights = &Optional(layers.Weights, count, nameof(layers.Weights)))
            fixed (Normal* normals = &Optional(layers.Normals, count, nameof(layers.Normals)))
            fixed (float* heights = &Optional(layers.Heights, count, nameof(layers.Heights)),
                   slopes = &Optional(layers.Slopes, count, nameof(layers.Slopes)),
                   flows = &Optional(layers.Flows, count, nameof(layers.Flows)),
                   depths = &Optional(layers.WaterDepths, count, nameof(layers.WaterDepths)))
            {
                var native = new vf_terrain_layers
                {
                    heights = heights,
                    regions = ids,
                    biomes = biomes,
                    weights = weights,
                    slopes = slopes,
                    normals = normals,
                    flows = flows,
                    water_depths = depths,
                };
                (tile == null
                    ? vf_terrain_sample(handle, samples.Pinned, &native)
                    : vf_terrain_tile(handle, &part, &native)).Check();
            }
        }
    }
}
