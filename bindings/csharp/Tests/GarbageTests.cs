using System;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    static class GarbageTests
    {
        public static void AWarmFrameMakesNoGarbage()
        {
            const int Count = 3000;
            var seeded = new Rng(1);
            Unit[] units = Make(Count, i =>
                new Unit { At = seeded.In(new Rectangle(1, 1, 63, 63)), Team = (short)(i % 2), IsAlive = true });
            JobSystem serial = (count, job) => { while (count-- > 0) job(); };
            using var context = new Context(new ContextOptions { Backend = Backend.Cpu, Threads = 2, Jobs = serial });
            using Diagram diagram = DiagramOf(Scattered(9), context: context);
            using var graph = new Graph(diagram);
            using Map map = OpenMap(64, context);
            using Flood flood = FloodTo(map, new Point(9, 9));
            using var search = new Search(map);
            using var terrain = new Terrain(context, SmallWorld());
            var (ids, later, floats, points) =
                (new uint[9 * Count], new uint[Count], new float[Count], new Point[Count]);
            var (starts, edges, routes, bytes) =
                (new nuint[Count + 1], new Edge[3 * Count], new Route[2], new byte[1 << 17]);
            var raster = new RasterOptions { Width = 50, Height = 50, Area = new Rectangle(0, 0, 64, 64) };
            using var borders = new RasterGraph(context, new RegionRaster(new uint[1], new PixelGrid(1, 1)));
            var (floods, costs, stripes) = (new[] { flood }, new[] { 2f, 3f }, Make(16, i => (uint)i / 4));
            RouteQuery[] queries = Make(2, i => RouteQuery.Between(new Point(1, 1 + i), new Point(60, 60)));

            using var recorder = new Recorder(context);
            var writer = new RecordingWriter(recorder, new System.IO.MemoryStream(1 << 23));

            void Frame(int frame)
            {
                diagram.SetUnits(PlacesOf(units), RosterOf(units));
                var query = Query.AmongSites(Relation.Enemies);
                query.Reach = 1;
                Request lookup = diagram.SubmitLocate(PlacesOf(units), later);
                diagram.Locate(PlacesOf(units), ids, floats);
                diagram.Nearest(query, 3, ids);
                Assert(diagram.TryListWithin(query, starts, ids, out _));
                diagram.Rasterize(raster, ids);
                diagram.Capture(default, bytes);
                borders.Rebuild(new RegionRaster(stripes, new PixelGrid(4, 4)));
                graph.Rebuild(diagram);
                graph.ListEdges(edges);
                map.Edit(MapEdit.SetGround(new Window(5, 5, 2, 1), costs));
                flood.Locate(PlacesOf(units), directions: points);
                search.FindAll(queries, routes);
                Assert(map.IsClear(search.Find(queries[0]).Points, 0));
                terrain.Sample(PlacesOf(units), new TerrainLayers { Heights = floats });
                Crowd crowd = CrowdOf(units);
                crowd.Map = map;
                crowd.Floods = floods;
                crowd.Step(context, frame * 0.1, 0.1f);
                crowd.FormUp(context, FormationOptions.Default, stackalloc uint[] { 1, 2 });
                _ = lookup.IsDone;
                lookup.Wait();
                recorder.EndFrame((ulong)frame);
                writer.WriteNewFrames();
            }

            Frame(0);
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 1; frame < 6; frame++) Frame(frame);
            AssertEqual(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
        }

        static TerrainOptions SmallWorld()
        {
            var options = TerrainOptions.Default;
            (options.PlanSize, options.RegionSize) = (32, 4000);
            return options;
        }
    }
}
