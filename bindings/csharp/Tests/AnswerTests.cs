// The calls that no golden hash covers, against brute force or an answer that is plain to see.
using System;
using System.Linq;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    static class AnswerTests
    {
        static readonly Point[] Sites = Scattered(60), Agents = Scattered(500);

        public static void CountsAndTeamsFollowTheNearestSite()
        {
            using Diagram diagram = DiagramOf(Sites);
            uint[] nearest = NearestByBruteForce(Sites, Agents), counts = new uint[60], regions = new uint[500];
            diagram.CountAgents(Agents, counts, regions);
            AssertSame(regions, nearest);
            AssertSame(counts, Make(60, id => (uint)nearest.Count(region => region == id)));

            diagram.SetRoster(new Roster { Teams = Column.Of(Make(60, id => (DayOfWeek)(id % 7))) });
            var (owners, pixels, distances) = (new byte[16], new uint[16], new float[16]);
            var raster = new RasterOptions { Width = 4, Height = 4 };
            Point[] centres = Make(16, i => new Point(512 + 1024 * (i % 4), 512 + 1024 * (i / 4)));
            diagram.RasterizeTeams(raster, owners);
            AssertSame(owners, NearestByBruteForce(Sites, centres).Select(id => (byte)(id % 7)));

            diagram.SubmitRasterize(raster, pixels).Wait();
            var image = new RegionRaster(pixels, new PixelGrid(4, 4, Square));
            image.Locate(Cpu, centres, regions);
            AssertSame(regions.Take(16), NearestByBruteForce(Sites, centres));
            image.GetDistances(diagram, distances);
            for (int i = 0; i < 16; i++) Assert(Math.Abs(distances[i] - Distance(centres[i], Sites[pixels[i]])) < 1e-3);
        }

        public static void AWarpedLookupIsThatOfTheMovedPoint()
        {
            using Diagram diagram = DiagramOf(Sites, new Warp { Amplitude = 200, Wavelength = 300, Octaves = 2 });
            var (moved, regions) = (new Point[500], new uint[500]);
            diagram.Warp(Agents, moved);
            diagram.Locate(Agents, regions);
            AssertSame(regions, NearestByBruteForce(Sites, moved));
        }

        public static void ListsWithinReachSayHowLongTheyAre()
        {
            using Diagram diagram = DiagramOf(Sites);
            var query = Query.AmongSites(Relation.Others);
            query.Reaches = Make(60, _ => 600f);
            uint[][] near = Make(60, a =>
                Make(60, b => (uint)b).Where(b => b != a && Distance(Sites[a], Sites[b]) <= 600).ToArray());
            var (counts, starts) = (new uint[60], new nuint[61]);
            diagram.CountWithin(query, counts);
            AssertSame(counts, near.Select(list => (uint)list.Length));

            Assert(!diagram.TryListWithin(query, starts, default, out int count));
            Assert(!diagram.TryListWithin(query, starts, new uint[count - 1], out count));
            var (found, pairs) = (new uint[count], new SitePair[count / 2]);
            Assert(diagram.TryListWithin(query, starts, found, out count) && (int)starts[60] == count);
            AssertSame(found, near.SelectMany(list => list));
            Assert(!diagram.TryListPairs(query, pairs.AsSpan(1), out _) && diagram.TryListPairs(query, pairs, out _));
            AssertSame(pairs.Select(pair => pair.B), near.SelectMany((list, a) => list.Where(b => b > a)));
        }

        public static void AGraphsEditsReachItsWorldsAndADiagram()
        {
            using Diagram diagram = DiagramOf(new[] { new Point(1024, 2048), new Point(9, 9) });
            using var graph = new Graph(diagram);
            using var network = new Network(graph);
            using var roadmap = new Roadmap(graph);
            using Search cells = new(network), open = new(roadmap);
            graph.Remove(1);
            AssertEqual(graph.Insert(new Point(5, 5)), 2u);
            graph.Move(2, new Point(3072, 2048));
            Assert(!graph.IsActive(1) && graph.GetSite(2) == new Point(3072, 2048) &&
                graph.RegionAt(new Point(2049, 0)) == 2);
            var (ids, links, corners) = (new uint[3], new Link[1], new Point[4]);
            AssertSame(ids.Take(graph.ListChanges(ids)), new[] { 0u, 2u });
            Assert(graph.ListNeighbours(0, links) == 1 && links[0].To == 2 && links[0].Length == 2048);
            Assert(graph.GetCell(0).CornerCount == 4 && graph.GetCell(0, corners).Area == 2048 * 4096);
            Assert(corners.Contains(new Point(2048, 4096)));

            var across = RouteQuery.Between(new Point(1, 1), new Point(4001, 1), RouteKind.Cells);
            AssertThrows<VorofloodException>("update", () => cells.Find(across));
            network.Update();
            roadmap.Update();
            network.SetCost(2, 3);
            AssertEqual(cells.Find(across).Cost, 4096.0);
            Assert(!network.KeepsLeg(2, 2, 0));
            AssertEqual(open.Find(RouteQuery.Between(across.From, across.To)).Length, 4000.0);

            diagram.SetSites(graph);
            diagram.Locate(new[] { across.To }, ids);
            Assert(diagram.SiteCount == 3 && ids[0] == 2);
        }

        public static void RadiiAndRelaxationMoveTheBorder()
        {
            Point[] sites = { new(1000, 2048), new(3096, 2048) };
            using Diagram diagram = DiagramOf(sites);
            using var graph = new Graph(diagram);
            graph.FitRadii(new[] { 3f, 1f });
            Assert(Math.Abs(graph.GetCell(1).Area / (4096 * 1024) - 1) < 0.01);
            var radii = new float[2];
            graph.SetRadius(1, 7);
            graph.GetRadii(radii);
            AssertEqual(radii[1], 7f);

            graph.Rebuild(diagram);
            graph.Relax(1);
            graph.GetSites(sites);
            AssertSame(sites, new Point[] { new(1024, 2048), new(3072, 2048) });
        }

        public static void ANetworkTakesARastersAdjacency()
        {
            using var graph =
                new RasterGraph(Cpu, new RegionRaster(new uint[] { 0, 1, 9, 2, 2 }, new PixelGrid(2, 2), 3));
            using var network = new Network(Cpu, graph.Adjacency);
            using var search = new Search(network);
            var query = RouteQuery.Between(default, default, RouteKind.Cells);
            (query.FromRegion, query.ToRegion) = (0, 2);
            AssertSame(search.Find(query).Regions.ToArray(), new[] { 0u, 2u });
        }

        public static void AWallCutsSightAndFloodsUntilALinkCrossesIt()
        {
            using Map map = OpenMap(8);
            Point west = new(1.5f, 1.5f), east = new(6.5f, 1.5f);
            using Flood flood = FloodTo(map, west);
            using var search = new Search(map);
            map.Edit(new[]
            {
                MapEdit.PlaceObstacle(7, new Rectangle(4, 0, 5, 8)),
                MapEdit.SetGround(new Window(0, 7, 2, 1), new[] { 2f, 3f }),
                MapEdit.FillGround(new Rectangle(2, 7, 3, 8), 4),
            });
            var costs = new float[5];
            map.GetCosts(costs, new Window(0, 7, 5, 1));
            AssertSame(costs, new[] { 2, 3, 4, 1, float.PositiveInfinity });

            var (clear, stops, found, links) = (new bool[2], new Point[2], new uint[64], new uint[1]);
            map.Cast(new[] { west, west }, new[] { east, new Point(3, 3) }, 0, clear, stops);
            Assert(!clear[0] && clear[1] && stops[0] == new Point(4, 1.5f) && !map.IsClear(new[] { west, east }, 0));
            using Diagram diagram = DiagramOf(new[] { new Point(5.5f, 1.5f), new Point(0.5f, 6) });
            diagram.NearestInSight(map, Query.From(new[] { west }), 1, found);
            AssertEqual(found[0], 1u);
            flood.GetFields(found);
            AssertSame(found, Make(64, i => i % 8 < 4 ? 0 : Vf.NoRegion));

            using Graph graph =
                GraphOf(new Point[] { new(6, 6), new(7, 6), new(6, 7), new(1, 1), new(3, 1), new(1, 3) });
            var discs = new Disc[1];
            Assert(graph.FindSmallestCircles(discs, flood) == 1 && discs[0].Centre == new Point(2, 2));
            Assert(graph.FindBestDiscs(1.5f, discs, flood) == 1 && discs[0].Centre.X <= 4);
            Assert(graph.FindLargestEmptyCircle(flood).Centre.X <= 4);

            map.Edit(MapEdit.PlaceLink(3, MapLink.Between(east, west)));
            flood.Locate(new[] { east }, costs: costs, links: links);
            Assert(costs[0] == 5 && links[0] == 3 &&
                search.Find(RouteQuery.Between(east, west)).Links.IndexOf(3u) >= 0);
            map.Edit(new[] { MapEdit.RemoveLink(3), MapEdit.RemoveObstacle(7) });
            flood.Locate(new[] { east }, directions: stops);
            AssertEqual(stops[0], new Point(-1, 0));
        }

        public static void ABufferedFloodChangesAtTheSwap()
        {
            using Map map = OpenMap(8);
            using var flood = new Flood(map, new FloodOptions { Reach = 99, IsDoubleBuffered = true });
            AssertEqual(flood.Insert(new FloodSite { Position = new Point(1, 1) }, 4), 4u);
            flood.Remove(flood.Insert(new FloodSite { Position = new Point(7, 7) }));
            flood.Submit();
            while (!flood.IsReady) System.Threading.Thread.Yield();
            var regions = new uint[1];
            flood.GetFields(regions, cells: new Window(7, 7, 1, 1));
            AssertEqual(regions[0], Vf.NoRegion);
            flood.Swap();
            flood.GetFields(regions, cells: new Window(7, 7, 1, 1));
            Assert(regions[0] == 4 && flood.Changes.Equals(map.Cells));
        }

        public static void AnOrderReachesOnlyItsSelection()
        {
            Unit[] units = Make(9, i => new Unit { At = new Point(i, 0) });
            var order = FormationOptions.Default;
            order.Goal = new Point(50, 50);
            int CountOrdered() => units.Count(unit => Distance(unit.Goal, order.Goal) < 2);
            CrowdOf(units).FormUp(Cpu, order, default);
            AssertEqual(CountOrdered(), 0);
            CrowdOf(units).FormUp(Cpu, order, new[] { 2u, 5u });
            Assert(CountOrdered() == 2 && units[5].Goal != default);
            CrowdOf(units).FormUp(Cpu, order);
            AssertEqual(CountOrdered(), 9);
        }

        public static void ACaptureReplaysToItsOwnAnswers()
        {
            using Diagram diagram = DiagramOf(Sites), replay = new(Cpu);
            byte[] teams = Make(60, id => (byte)(id % 3));
            diagram.SetRoster(new Roster { Teams = Column.Of(teams), Sizes = Make(60, id => 9f * id) });
            var (found, again) = (new uint[120], new uint[120]);
            var query = Query.AmongSites(Relation.Enemies);
            diagram.Nearest(query, 2, found);
            byte[] bytes = diagram.Capture(new Exchange { Query = query, K = 2, Regions = found });

            var capture = new Capture(Cpu, bytes);
            replay.SetUnits(capture.Sites, capture.Roster);
            replay.Nearest(capture.Exchange.Query, capture.Exchange.K, again);
            AssertSame(again, found);
            AssertSame(capture.Exchange.Regions.ToArray(), found);
            AssertEqual(new Capture(Cpu, diagram.Capture()).Options.Bounds, Square);
            AssertThrows<VorofloodException>("capture", () => new Capture(Cpu, bytes.AsSpan(0, 200)));
        }

        public static void ASketchPutsLandAndNamedTownsWhereItSays()
        {
            var options = TerrainOptions.Default;
            (options.PlanSize, options.RegionSize, options.TownCount) = (64, 2000, 1);
            var town = new TownSite { Position = new Point(4000, 8000), Name = "Århus", Realm = "東" };
            using var world = new Terrain(Cpu, options, new TerrainSketch
            {
                LandMask = new Picture<byte>(new byte[] { 1, 0 }, new PixelGrid(2, 1)),
                Towns = new[] { town },
            });
            Assert(world.Towns[0].Name == "Århus" && world.Realms[0].Name == "東");
            var (biomes, weights) = (new byte[2], new Weights[2]);
            world.Sample(new[] { town.Position, new Point(15000, 8000) },
                new TerrainLayers { Biomes = biomes, Weights = weights });
            Assert(biomes[0] != (byte)Biome.Sea && ((Biome)biomes[1]).Name() == "sea");
            AssertEqual(Make((int)Cover.Count, cover => (int)weights[0][cover]).Sum(), 255);
        }

        public static void TextsComeFromTheLibrary()
        {
            Assert(System.IO.File.ReadAllText("CMakeLists.txt").Contains($"voroflood VERSION {Vf.Version} "));
            Assert(Status.ErrorMemory.Text() == "out of memory" && Outcome.NoRoute.Text().Contains("reached"));
            Assert(Cover.Snow.Name() == "snow" && Cover.Count.Name() == null);
            Assert(Cpu.GetBackend() is { Backend: Backend.Cpu, Threads: 2 } && Cpu.GetDevices().Length == 0);
        }
    }
}
