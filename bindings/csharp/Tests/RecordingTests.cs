using System;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    static class RecordingTests
    {
        const int Lookup = 1, Within = 2, Routes = 4, Flow = 5, Step = 6, CallCount = 7;

        static readonly RecorderOptions Small = new() { Capacity = 1 << 20 };
        static readonly RouteQuery Across = RouteQuery.Between(new Point(1, 1), new Point(13, 6));

        public static void CallsComeBackAsTheyWereMade()
        {
            using Recording recording = Play(Cpu, out Unit[] units);
            Assert(recording.FrameCount == 3 && recording.GetFrame(2) is { Number: 102, CallCount: CallCount });
            RecordedCall lookup = recording.GetCall(0, Lookup), within = recording.GetCall(0, Within);
            AssertSame(lookup.Exchange.Regions.ToArray(), new[] { 0u, 1u, 2u });
            AssertEqual(lookup.Exchange.Query.Agents[2], new Point(6, 2));
            AssertSame(within.Within, new[] { 1u, 0u, 2u, 1u });
            AssertEqual(within.Exchange.Query.Relation, Relation.Enemies);
            RecordedCall routes = recording.GetCall(1, Routes), step = recording.GetCall(2, Step);
            Assert(routes.RouteQueries[0].To == Across.To && routes.Routes[0] is { Length: 13, Points: { Length: 2 } });
            AssertSame(recording.GetCall(1, Flow).FloodRegions, new[] { 0u, 0u, 0u });
            Assert(step.Kind.Text() == "crowd step" && step.Step == 0.5f && step.Crowd.Positions.Count == 3);
            AssertSame(step.Moved, units.Select(unit => unit.At));
            AssertThrows<ArgumentOutOfRangeException>("frame", () => recording.GetFrame(3));
            AssertThrows<ArgumentOutOfRangeException>("call", () => recording.GetCall(0, CallCount));
        }

        public static void ASeekGivesObjectsThatAnswerAsTheGamesDid()
        {
            using Recording recording = Play(Cpu, out Unit[] units);
            RecordedWorld world = recording.Seek(2, Step);
            AssertEqual(world.Names[(NameKind.Agent, 1)], "Åse");
            RecordedObject towers = world.Objects.Single(each => each.Diagram != null);
            Assert(towers.Diagram.SiteCount == 3 && towers.Roster.Teams[1] == 1);
            AssertEqual(world.Objects.First(each => each.Map != null).Placed.Single().Area.MinX, 2f);

            Explanation why = world.Crowd.Explain(Cpu, 2, 0.5f, 1, out Influence[] influences);
            Assert(why.Motive == Motive.Flood && why.Moved == units[1].At && influences.Any(one => one.Agent == 0));
            world.Crowd.Step(Cpu, 2, 0.5f);
            AssertEqual(world.Crowd.Positions[2], units[2].At);
        }

        public static void LentObjectsCannotBeChangedOrOutliveTheirSeek()
        {
            var ledger = new Ledger();
            Context context = ledger.NewContext();
            Recording recording = Play(context, out _);
            context.Dispose();
            RecordedWorld world = recording.Seek(2, Step);
            Diagram diagram = world.Objects.Single(each => each.Diagram != null).Diagram;
            Map map = world.Crowd.Map;
            AssertThrows<InvalidOperationException>("Map", () => map.Edit(MapEdit.RemoveObstacle(0)));
            using (new Search(map)) AssertThrows<InvalidOperationException>("dispose", () => recording.Seek(0, 0));

            var regions = new uint[50000];
            Request request = diagram.SubmitLocate(Make(regions.Length, _ => new Point(99, 2)), regions);
            using (var graph = new Graph(diagram))
            {
                world = recording.Seek(0, Step);
                Assert(request.IsDone && regions.All(region => region == 2) && graph.IsActive(2));
            }
            AssertThrows<ObjectDisposedException>("Map", () => map.ClearanceAt(default));
            using (var search = new Search(world.Crowd.Map))
            {
                recording.Dispose();
                AssertEqual(search.Find(Across).Length, 13.0);
            }
            AssertEqual(ledger.BlockCount, 0);
        }

        public static void AComparisonFindsWhereTwoGamesParted()
        {
            using Recording a = Play(Cpu, out _), b = Play(Cpu, out _), nudged = Play(Cpu, out _, nudge: 0.25f);
            Assert(a.Compare(b) is { Kind: DifferenceKind.NoDifference, FramesCompared: 3 });
            Difference found = a.Compare(nudged);
            Assert(found is { Kind: DifferenceKind.InputsDiffer, Call: CallKind.SetSites, Index: 1, B: { Frame: 1 } });
            AssertThrows<ArgumentException>("itself", () => a.Compare(a));
        }

        public static void ARecorderWaitsForTheCallsAndRequestsUnderWay()
        {
            using var gate = new ManualResetEventSlim(true);
            using Context context = new Ledger().NewContext((_, _) => gate.Wait());
            using Diagram diagram = DiagramOf(Scattered(9), context: context);
            var (agents, regions) = (Scattered(50000), new uint[50000]);
            Recorder recorder = null;
            Action[] changes = { () => recorder = new Recorder(context, Small), () => recorder.Dispose() };
            foreach (Action change in changes)
            {
                gate.Reset();
                Request request = diagram.SubmitLocate(agents, regions);
                var changing = Task.Run(change);
                Assert(!changing.Wait(100));
                gate.Set();
                changing.Wait();
                Assert(request.IsDone);
            }
        }

        public static void WhatTheStreamThrowsComesOutOfTheWrite()
        {
            using var recorder = new Recorder(Cpu, Small);
            recorder.EndFrame(1);
            AssertThrows<NotSupportedException>("", () => recorder.Write(new MemoryStream(new byte[3])));
        }

        static Recording Play(Context context, out Unit[] units, float nudge = 0)
        {
            using Diagram diagram = new(context);
            using Map map = OpenMap(16, context);
            using Flood flood = FloodTo(map, new Point(4, 9));
            using var search = new Search(map);
            using var recorder = new Recorder(context, Small);
            units = Make(3, i => new Unit { At = new Point(5 + i / 2f, 2), Team = (short)(i % 2), IsAlive = true });
            var (file, found) = (new MemoryStream(), new uint[9]);
            var writer = new RecordingWriter(recorder, file);
            recorder.SetName(NameKind.Agent, 1, "Åse");
            for (uint tick = 0; tick < 3; tick++)
            {
                if (tick == 1) units[1].At.Y += nudge;
                diagram.SetUnits(PlacesOf(units), RosterOf(units));
                diagram.Locate(PlacesOf(units), found);
                diagram.TryListWithin(Query.AmongSites(Relation.Enemies), new nuint[4], found, out _);
                map.Edit(MapEdit.PlaceObstacle(0, new Rectangle(tick, 14, tick + 1, 15)));
                search.Find(Across);
                flood.Locate(PlacesOf(units), found);
                Crowd crowd = CrowdOf(units);
                crowd.Map = map;
                crowd.Floods = new[] { flood };
                crowd.Step(context, tick, 0.5f);
                recorder.EndFrame(100 + tick);
                writer.WriteNewFrames();
            }
            var recording = new Recording(context);
            recording.Append(file.ToArray());
            return recording;
        }
    }
}
