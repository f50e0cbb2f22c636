using System;
using System.Buffers;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    static class LifetimeTests
    {
        static readonly Point[] Sites = Scattered(40), Agents = Scattered(50000);
        static readonly uint[] Nearest = NearestByBruteForce(Sites, Agents);

        public static void ObjectsFreeInAnyOrderAndWorkUntilThen()
        {
            var seeded = new Rng(1);
            for (int round = 0; round < 30; round++)
            {
                var ledger = new Ledger();
                List<Handle> left = OneOfEach(ledger).OrderBy(_ => seeded.Below(1000)).ToList();
                while (left.Count > 0)
                {
                    foreach (Search search in left.OfType<Search>())
                        AssertEqual(search.Find(RouteQuery.Between(new Point(1, 1), new Point(4, 5))).Length, 5.0);
                    left[0].Dispose();
                    left[0].Dispose();
                    left.RemoveAt(0);
                }
                AssertEqual(ledger.BlockCount, 0);
            }
        }

        public static void ForgottenObjectsAreCollected()
        {
            var ledger = new Ledger();
            // On a thread of their own, since Mono takes whatever is left on a stack for a reference.
            var maker = new Thread(() =>
                OneOfEach(ledger).OfType<Diagram>().First().SubmitLocate(Agents, new uint[Agents.Length]));
            maker.Start();
            maker.Join();
            ledger.AssertSoonEmpty();
        }

        public static void ADisposedObjectThrowsThoughItsChildrenKeepIt()
        {
            Map map = OpenMap(8);
            using var search = new Search(map);
            Route route = search.Find(RouteQuery.Between(new Point(1, 1), new Point(4, 5)));
            map.Dispose();
            AssertThrows<ObjectDisposedException>("Map", () => map.ClearanceAt(default));
            AssertThrows<ObjectDisposedException>("Map", () => new Flood(map));
            search.Dispose();
            AssertEqual(route.Points[1], new Point(4, 5));
        }

        public static void ACallOutlastsDisposeOnAnyThread()
        {
            foreach (bool isOnAnotherThread in new[] { false, true })
            {
                var ledger = new Ledger();
                Action dispose = null;
                Context context = ledger.NewContext((_, _) => dispose?.Invoke());
                Diagram diagram = DiagramOf(Sites, context: context);
                Map other = OpenMap(4, context);
                void DisposeAll() =>
                    Array.ForEach(new Handle[] { context, diagram, other }, handle => handle.Dispose());
                dispose = isOnAnotherThread ? () => Task.Run(DisposeAll).Wait() : DisposeAll;
                var regions = new uint[Agents.Length];
                diagram.Locate(Agents, regions);
                AssertSame(regions, Nearest);
                ledger.AssertSoonEmpty();
            }
        }

        public static void AChangeIsAloneWithItsObject()
        {
            Point[] more = Scattered(900), agents = Agents.Take(300).ToArray();
            uint[] ofFew = NearestByBruteForce(Sites, agents), ofMore = NearestByBruteForce(more, agents);
            using Diagram diagram = DiagramOf(Sites);
            using var graph = new Graph(diagram);
            using Map map = OpenMap(16);
            var regions = new uint[agents.Length];
            void Alternate(int step) => diagram.SetSites(step % 2 == 0 ? more : Sites);
            Race(Alternate, _ => graph.Rebuild(diagram), _ => diagram.SetSites(graph), _ =>
            {
                diagram.Locate(agents, regions);
                Assert(regions.SequenceEqual(ofFew) || regions.SequenceEqual(ofMore));
            });
            Race(i => map.Edit(MapEdit.PlaceObstacle(0, new Rectangle(i % 14, 5, i % 14 + 2, 9))), _ =>
            {
                using Flood flood = FloodTo(map, new Point(0.5f, 0.5f));
                using var search = new Search(map);
                AssertEqual(search.Find(RouteQuery.Between(new Point(1, 1), new Point(9, 15))).Outcome, Outcome.Found);
            });
        }

        public static void LaterReadersWaitBehindAChange()
        {
            using ManualResetEventSlim isReading = new(), gate = new(true);
            using Context context = new Ledger().NewContext((_, _) => { isReading.Set(); gate.Wait(); });
            using Diagram diagram = DiagramOf(Sites, context: context);
            var region = new uint[1];
            Thread first = new(() => diagram.Locate(Agents, new uint[Agents.Length])),
                change = new(() => diagram.SetSites(new[] { Sites[0] })),
                later = new(() => diagram.Locate(new[] { Sites[7] }, region));
            gate.Reset();
            isReading.Reset();
            first.Start();
            isReading.Wait();
            change.Start();
            SpinWait.SpinUntil(() => change.ThreadState == ThreadState.WaitSleepJoin);
            later.Start();
            later.Join(200);
            gate.Set();
            Array.ForEach(new[] { first, change, later }, thread => thread.Join());
            AssertEqual(region[0], 0u);
        }

        public static void ARequestAnswersForWhatWasSubmitted()
        {
            using var gate = new ManualResetEventSlim(true);
            using Context context = new Ledger().NewContext((_, _) => gate.Wait());
            using Diagram diagram = DiagramOf(Sites, context: context);
            Unit[] units = Make(Agents.Length, i => new Unit { At = Agents[i] });
            var (regions, few) = (new uint[units.Length], new uint[100]);
            gate.Reset();
            Request first = diagram.SubmitLocate(PlacesOf(units), regions);
            Request second = diagram.SubmitLocate(Agents.AsSpan(0, 100), few);
            Array.Clear(units, 0, units.Length);
            GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);
            Assert(!first.IsDone);
            gate.Set();
            second.Wait();
            Assert(first.IsDone);
            first.Wait();
            AssertSame(regions, Nearest);
            AssertSame(few, Nearest.Take(100));

            gate.Reset();
            Request later = diagram.SubmitLocate(Agents, regions);
            first.Wait();
            Assert(first.IsDone && !later.IsDone && default(Request).IsDone);
            gate.Set();
        }

        public static void ARequestOutlastsItsDiagramAndItsMemory()
        {
            var ledger = new Ledger();
            Context context = ledger.NewContext();
            Diagram diagram = DiagramOf(Sites, context: context);
            IMemoryOwner<float> pinned = context.AllocatePinned<float>(Agents.Length);
            Memory<float> distances = pinned.Memory;
            var regions = new uint[Agents.Length];
            Request lookup = diagram.SubmitLocate(Agents, regions, distances), loading = context.SubmitPrepare();
            Array.ForEach(new IDisposable[] { pinned, context, diagram }, owner => owner.Dispose());
            AssertThrows<ObjectDisposedException>("", () => _ = distances.Span);
            lookup.Wait();
            loading.Wait();
            AssertSame(regions, Nearest);
            ledger.AssertSoonEmpty();
        }

        static Handle[] OneOfEach(Ledger ledger)
        {
            Context context = ledger.NewContext();
            Diagram diagram = DiagramOf(Sites, context: context);
            var graph = new Graph(diagram);
            var (network, roadmap, map) = (new Network(graph), new Roadmap(graph), OpenMap(8, context));
            return new Handle[]
            {
                context, diagram, graph, network, roadmap, map, FloodTo(map, new Point(1, 1)),
                new Search(network), new Search(roadmap), new Search(map),
                new RasterGraph(context, new RegionRaster(new uint[4], new PixelGrid(2, 2))),
            };
        }

        static void Race(params Action<int>[] steps) =>
            Task.WaitAll(steps.Select(step => Task.Factory.StartNew(() =>
            {
                for (int i = 0; i < 200; i++) step(i);
            }, TaskCreationOptions.LongRunning)).ToArray());
    }
}
