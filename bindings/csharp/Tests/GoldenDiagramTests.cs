// The scenes of the C tests that are named *_keep_their_bytes, made through the binding.
using System;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    static class GoldenDiagramTests
    {
        static readonly Warp Bends = new() { Amplitude = 12, Wavelength = 64, Octaves = 3, Seed = 7 };

        public static void LookupsAndRasters()
        {
            for (int i = 0; i < 2; i++)
            {
                using Diagram diagram = DiagramOf(Scattered(2000), i == 0 ? default : Bends);
                HashOfLookup(diagram).AssertGolden("diagram/golden", "lookups", i);
                HashOfRaster(diagram, RasterMethod.Exact).AssertGolden("diagram/golden", "exact_rasters", i);
                HashOfRaster(diagram, RasterMethod.JumpFlood).AssertGolden("diagram/golden", "jump_floods", i);
            }
        }

        public static void WeightedSites()
        {
            var seeded = new Rng(2002);
            float[] radii = Make(2000, _ =>
            {
                float share = seeded.Between(0, 1);
                seeded.Below(4);
                return 60 * (share < 0.01f ? 8 : share);
            });
            using Diagram diagram = DiagramOf(Scattered(2000), Bends);
            diagram.SetRoster(new Roster { Radii = radii });
            HashOfLookup(diagram).AssertGolden("diagram/golden", "weighted_sites");
        }

        public static void NearbyQueries()
        {
            var seeded = new Rng(1);
            Point[] places = Scattered(3000);
            Unit[] units = Make(places.Length, i =>
            {
                bool isAlive = seeded.Below(8) > 0;
                return new Unit
                {
                    IsAlive = isAlive,
                    At = isAlive ? places[i] : new Point(float.NaN, float.NaN),
                    Team = (short)(isAlive ? (int)seeded.Below(5) : -1),
                    Accepts = seeded.Below(uint.MaxValue),
                    Skips = i % 3 > 0 ? seeded.Below(places.Length) : Vf.NoRegion,
                };
            });
            using Diagram diagram = DiagramOf(places);
            diagram.SetUnits(PlacesOf(units), RosterOf(units));
            var query = Query.From(PlacesOf(units));
            query.AgentTeams = Column.Of(units, (ref Unit unit) => ref unit.Accepts);
            query.Skips = Column.Of(units, (ref Unit unit) => ref unit.Skips);
            query.Reach = 150;

            var (found, distances) = (new uint[12000], new float[12000]);
            diagram.Nearest(query, 4, found, distances);
            new Hash().Add(found).Add(distances).AssertGolden("diagram/nearby", "queries");
            (found, distances) = (new uint[12000], new float[12000]);
            diagram.SubmitNearest(query, 4, found, distances).Wait();
            new Hash().Add(found).Add(distances).AssertGolden("diagram/nearby", "queries");
        }

        public static void Graphs()
        {
            using Graph graph = GraphOf(Scattered(3000));
            GraphSizes sizes = graph.Capacities;
            var (positions, starts, links) = (new Point[sizes.Ids], new uint[sizes.Ids + 1], new Link[sizes.Links]);
            var (edges, cells, corners) = (new Edge[sizes.Edges], new Cell[sizes.Ids], new Point[sizes.Corners]);
            var (triangles, hull) = (new Triangle[sizes.Triangles], new uint[sizes.Ids]);
            int linkCount = graph.ListLinks(positions, starts, links), cornerCount = graph.ListCorners(cells, corners);
            new Hash().Add(positions).Add(starts).Add(links, linkCount).Add(edges, graph.ListEdges(edges))
                .Add(cells).Add(corners, cornerCount).Add(triangles, graph.ListTriangles(triangles))
                .Add(hull, graph.ListHull(hull)).AssertGolden("graph/golden", "graphs");

            var (discs, densities) = (new Disc[41], new float[sizes.Ids]);
            discs[0] = graph.FindLargestEmptyCircle();
            AssertEqual(graph.FindSmallestCircles(discs.AsSpan(1, 20)), 20);
            AssertEqual(graph.FindBestDiscs(200, discs.AsSpan(21)), 20);
            graph.GetDensities(densities);
            new Hash().Add(discs).Add(densities).AssertGolden("graph/golden", "density_queries");
        }

        public static void Layouts()
        {
            var hash = new Hash();
            var sites = new Point[500];
            var options = LayoutOptions.Default;
            options.RelaxSteps = 2;
            for (; options.Layout <= Layout.Poisson; options.Layout++)
            {
                Cpu.LayOutSites(options, sites, new Density(new[] { 1, 4, 0, 2.5f, 9, 0.1f }, 3, 2));
                hash.Add(sites);
            }
            hash.AssertGolden("graph/golden", "layouts_of_varying_density");
        }

        public static void OrganicRegions()
        {
            using Diagram diagram = DiagramOf(Scattered(30));
            var (regions, arrivals) = (new uint[192 * 192], new float[192 * 192]);
            diagram.Grow(new GrowthOptions { Grid = new PixelGrid(192, 192), Roughness = 0.7f, Seed = 9 },
                regions, arrivals);
            new Hash().Add(regions).Add(arrivals).AssertGolden("flood/organic", "organic_regions");
        }

        public static void Shapes()
        {
            var seeded = new Rng(7);
            uint[] pixels = Make(300 * 200, _ => Vf.NoRegion);
            for (int i = 0; i < pixels.Length; i++)
            {
                if (seeded.Below(700) > 0) continue;
                uint label = seeded.Below(5) * 0x3fffffff;
                int step = new[] { 1, 299, 300, 301 }[seeded.Below(4)];
                uint length = seeded.Below(2) > 0 ? 1 : seeded.Below(20);
                for (int k = 0; k < length && i + k * step < pixels.Length; k++) pixels[i + k * step] = label;
            }
            var (labels, distances, signed) =
                (new uint[pixels.Length], new float[pixels.Length], new float[pixels.Length]);
            var shapes = new RegionRaster(pixels, new PixelGrid(300, 200));
            shapes.Nearest(Cpu, labels, distances);
            shapes.GetSignedDistances(Cpu, signed);
            new Hash().Add(labels).Add(distances).Add(signed).AssertGolden("flood/shapes", "shapes");
        }

        public static void RasterGraphs()
        {
            using Diagram diagram =
                DiagramOf(Scattered(25), new Warp { Amplitude = 400, Wavelength = 500, Octaves = 3, Seed = 5 });
            var pixels = new uint[120 * 90];
            using var graph = new RasterGraph(Cpu, new RegionRaster(pixels, new PixelGrid(120, 90)));
            diagram.Rasterize(new RasterOptions { Width = 120, Height = 90 }, pixels);
            graph.Rebuild(new RegionRaster(pixels, new PixelGrid(120, 90, new Rectangle(-10, 3, 991, 700))),
                          new RasterGraphOptions { Tolerance = 9 });
            new Hash().Add(graph.Regions).Add(graph.Borders).Add(graph.Lines).Add(graph.Points)
                .Add(graph.Adjacency.Positions).Add(graph.Adjacency.Links)
                .AssertGolden("graph/raster", "raster_graphs");
            AssertEqual(graph.Regions[(int)graph.Find(pixels[777])].Id, pixels[777]);
        }

        public static void Terrains()
        {
            const int Count = 150 * 131;
            var at = new TerrainLayers
            {
                Heights = new float[Count],
                Regions = new uint[Count],
                Biomes = new byte[Count],
                Slopes = new float[Count],
                Normals = new Normal[Count],
                Flows = new float[Count],
                WaterDepths = new float[Count],
                Weights = new Weights[Count],
            };
            var hash = new Hash();
            for (uint style = 0; style < 3; style++)
            {
                var options = TerrainOptions.Default;
                (options.Seed, options.PlanSize, options.RegionSize) = (3 + style, 160, 1200);
                (options.Extent, options.MinHeight, options.MaxHeight) = (new Point(15000.5f, 11000), -400, 1600);
                (options.SeaLevel, options.Variation) = (12.3f, 20);
                (options.HasOrganicBorders, options.HasFlatTops) = (style == 1, style == 2);
                using var world = new Terrain(Cpu, options);
                hash.Add(world.Regions).Add(world.Features).Add(world.Rivers).Add(world.Realms).Add(world.Towns)
                    .Add(world.Points);
                foreach (bool isAtVertices in new[] { false, true })
                {
                    world.FillTile(new Tile { Grid = new PixelGrid(150, 131), IsAtVertices = isAtVertices }, at);
                    hash.Add<float>(at.Heights).Add<uint>(at.Regions).Add<byte>(at.Biomes).Add<float>(at.Slopes)
                        .Add<Normal>(at.Normals).Add<float>(at.Flows).Add<float>(at.WaterDepths)
                        .Add<Weights>(at.Weights);
                }
            }
            hash.AssertGolden("terrain/tile", "terrains");
        }

        static Hash HashOfLookup(Diagram diagram)
        {
            var (regions, distances, borders) = (new uint[20000], new float[20000], new float[20000]);
            diagram.Locate(Scattered(20000, 1), regions, distances, borders);
            return new Hash().Add(regions).Add(distances).Add(borders);
        }

        static Hash HashOfRaster(Diagram diagram, RasterMethod method)
        {
            var (regions, distances, borders) = (new uint[250 * 190], new float[250 * 190], new float[250 * 190]);
            var options = RasterOptions.Default;
            (options.Width, options.Height, options.Method) = (250, 190, method);
            diagram.Rasterize(options, regions, distances, borders);
            return new Hash().Add(regions).Add(distances).Add(borders);
        }
    }
}
