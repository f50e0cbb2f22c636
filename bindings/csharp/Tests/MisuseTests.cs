using System;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    static class MisuseTests
    {
        static readonly Point[] Sites = Scattered(5), Agents = Scattered(7);
        static readonly PixelGrid Grid = new(4, 3);

        public static void ADiagramRefusesEachShortArray()
        {
            using Diagram diagram = DiagramOf(Sites);
            var window = new RasterOptions { Width = 9, Height = 9, Window = new Window(1, 1, 4, 3), RowStride = 10 };
            var whole = new RasterOptions { Width = 4, Height = 3 };
            Needs<uint>(7, a => diagram.Locate(Agents, a));
            Needs<float>(7, a => diagram.Locate(Agents, distances: a));
            Needs<float>(7, a => diagram.Locate(Agents, borders: a));
            Needs<uint>(5, a => diagram.CountAgents(Agents, a));
            Needs<uint>(7, a => diagram.CountAgents(Agents, new uint[5], a));
            Needs<Point>(7, a => diagram.Warp(Agents, a));
            Needs<uint>(24, a => diagram.Rasterize(window, a));
            Needs<float>(12, a => diagram.Rasterize(whole, borders: a));
            Needs<byte>(24, a => diagram.RasterizeTeams(window, a));
            Needs<float>(12, a => diagram.Grow(new GrowthOptions { Grid = Grid, Roughness = 1 }, new uint[12], a));
            Needs<float>(7, a => diagram.SubmitLocate(Agents, new uint[7], a).Wait());
            Needs<uint>(24, a => diagram.SubmitRasterize(window, a).Wait());
            Needs<int>(5, a => diagram.SetUnits(Sites, new Roster { Teams = Column.Of(a) }));
            Needs<float>(5, a => diagram.SetRoster(new Roster { Sizes = a }));
            Needs<uint>(21, a => diagram.Capture(new Exchange { Query = Query.From(Agents), K = 3, Regions = a }));
        }

        public static void AQueryRefusesEachShortArray()
        {
            using Diagram diagram = DiagramOf(Sites);
            static Query Reaching(float[] reaches)
            {
                var query = Query.AmongSites(Relation.Others);
                query.Reaches = reaches;
                return query;
            }
            Needs<uint>(21, a => diagram.Nearest(Query.From(Agents), 3, a));
            Needs<float>(15, a => diagram.Nearest(Query.AmongSites(Relation.Others), 3, distances: a));
            Needs<uint>(21, a => diagram.SubmitNearest(Query.From(Agents), 3, a).Wait());
            Needs<float>(5, a => diagram.Nearest(Reaching(a), 1));
            Needs<float>(5, a => diagram.SubmitNearest(Reaching(a), 1).Wait());
            Needs<uint>(7, a => diagram.CountWithin(Query.From(Agents), a));
            Needs<nuint>(8, a => diagram.TryListWithin(Query.From(Agents), a, default, out _));
        }

        public static void GraphsAndRastersRefuseEachShortArray()
        {
            using Graph graph = GraphOf(Sites);
            Needs<Point>(5, a => graph.GetSites(a));
            Needs<float>(5, a => graph.GetRadii(a));
            Needs<float>(5, a => graph.GetDensities(a));
            Needs<Cell>(5, a => graph.ListCorners(a, default));
            Needs<uint>(6, a => graph.ListLinks(new Point[5], a, default));
            Needs<float>(5, a => new Network(graph, a).Dispose());
            Needs<float>(6, a => _ = new Density(a, 3, 2));
            Needs<uint>(14, a => _ = new RegionRaster(a, Grid, 5));
            Needs<uint>(12, a => new RegionRaster(new uint[12], Grid).Nearest(Cpu, a));
            Needs<byte>(12, a => _ = new Picture<byte>(a, Grid));
            AssertThrows<ArgumentException>("shares", () => graph.FitRadii(new float[4]));
            AssertThrows<ArgumentException>("Links", () =>
                new Network(Cpu, new Adjacency(new Point[1], new[] { 0u, 9u }, new Link[8])));
            AssertEqual(AssertThrows<VorofloodException>("capacity", () =>
                graph.ListEdges(new Edge[0])).Status, Status.ErrorLimit);
        }

        public static void MapsAndCrowdsRefuseEachShortArray()
        {
            using Map map = OpenMap(4);
            using Flood flood = FloodTo(map, new Point(1, 1));
            using var search = new Search(map);
            Needs<byte>(12, a => new Map(Cpu, new MapOptions { Width = 4, Height = 3, CellSize = 1 }, a).Dispose());
            Needs<float>(16, a => map.GetCosts(a));
            Needs<bool>(7, a => map.Cast(Agents, Agents, 0, a));
            Needs<Point>(16, a => flood.GetFields(directions: a));
            Needs<uint>(7, a => flood.Locate(Agents, links: a));
            Needs<Route>(2, a => search.FindAll(new RouteQuery[2], a));
            Needs<Point>(7, a =>
                new Crowd { Positions = Scattered(7), Velocities = a, Radius = 1, Speed = 1 }.Step(Cpu, 0, 1));
            AssertThrows<ArgumentException>("costs", () =>
                map.Edit(MapEdit.SetGround(new Window(0, 0, 2, 2), new float[3])));
            AssertThrows<ArgumentException>("ownCosts", () => new Crowd { Map = map }.AvoidQueues(new float[15]));
            AssertThrows<ArgumentException>("257", () =>
                new Crowd { Map = map, Floods = Make(257, _ => flood) }.Step(Cpu, 0, 1));
            AssertThrows<ArgumentNullException>("floods", () =>
                new Crowd { Map = map, Floods = new Flood[1] }.Step(Cpu, 0, 1));
        }

        public static void SizesDoNotWrapRound()
        {
            using Diagram diagram = DiagramOf(Sites);
            var (vast, gapped) =
                (new RasterOptions { Width = 65536, Height = 65536 }, new RasterOptions { Width = 1, Height = 3 });
            gapped.RowStride = ~(nuint)0 / 2 + 1;
            AssertThrows<ArgumentException>("4294967296", () => diagram.Rasterize(vast, new uint[9]));
            AssertThrows<ArgumentException>("regions", () => diagram.Rasterize(gapped, new uint[9]));
        }

        public static void AnOutputMayNotOverlapTheIndicesThatACallReads()
        {
            using Diagram diagram = DiagramOf(Sites);
            var shared = new uint[99];
            AssertThrows<ArgumentException>("overlaps", () => diagram.CountAgents(Agents, shared, shared));
            AssertThrows<ArgumentException>("overlaps", () => new RegionRaster(shared, Grid).Nearest(Cpu, shared));
            AssertThrows<ArgumentException>("overlaps", () =>
            {
                var query = Query.From(Agents);
                query.Skips = Column.Of(shared);
                diagram.TryListWithin(query, new nuint[8], shared, out _);
            });
        }

        public static void AMemberMustLieInItsStructAndBeOfItsKind()
        {
            var (units, elsewhere) = (new Unit[3], new float[2]);
            AssertThrows<ArgumentException>("8 bytes", () => Points.Of(Sites, (ref Point site) => ref site.Y));
            AssertThrows<ArgumentException>("member", () => FloatColumn.Of(units, (ref Unit _) => ref elsewhere[0]));
            AssertThrows<ArgumentException>("integer", () => Column.Of(units, (ref Unit unit) => ref unit.Radius));
            AssertThrows<IndexOutOfRangeException>("", () => _ = new Triangle()[3]);
            AssertThrows<ArgumentException>("63 bytes", () => _ = new TownSite { Name = new string('å', 32) });
            AssertEqual(PlacesOf(new Unit[0]).Count, 0);
        }

        public static void AFailureNamesItsCauseAndChangesNothing()
        {
            using Diagram diagram = DiagramOf(Sites);
            var failure = AssertThrows<VorofloodException>("site 1", () =>
                diagram.SetSites(new Point[] { new(0, 0), new(float.NaN, 0) }));
            Assert(failure.Status == Status.ErrorSite && diagram.SiteCount == 5);
            AssertThrows<VorofloodException>("reach is 0", () => diagram.Nearest(default, 1));
            AssertThrows<VorofloodException>("k is 0", () => diagram.SubmitNearest(Query.From(Agents), 0));
            AssertThrows<VorofloodException>("threads", () => new Context(new ContextOptions { Threads = 9999 }));
            AssertThrows<ArgumentNullException>("context", () => new Diagram(null));
        }

        // The call takes an array of just this length, and refuses a shorter or an empty one.
        static void Needs<T>(int length, Action<T[]> call)
        {
            call(new T[length]);
            AssertThrows<ArgumentException>($"needs {length}", () => call(new T[length - 1]));
            AssertThrows<ArgumentException>($"needs {length}", () => call(new T[0]));
        }
    }
}
