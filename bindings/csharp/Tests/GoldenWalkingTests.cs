// The scenes of the C tests that are named *_keep_their_bytes, made through the binding.
using System;
using System.Collections.Generic;
using System.Linq;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    static class GoldenWalkingTests
    {
        public static void RoutesOnANetwork()
        {
            var seeded = new Rng(0);
            float[] costs = Make(1500, _ => seeded.Below(100) < 20 ? float.PositiveInfinity : seeded.Between(0.5f, 4));
            using Graph graph = GraphOf(Scattered(1500));
            using var network = new Network(graph, costs, 500);
            using var search = new Search(network);
            seeded = new Rng(6);
            HashOfAnswers(search, Make(24, i =>
            {
                var query = RouteQuery.Between(seeded.In(Square), seeded.In(Square), (RouteKind)(i % 4));
                query.Snap = query.Approach = i % 3 > 0;
                return query;
            })).Add(Make(1600, id => network.GetZone((uint)id))).AssertGolden("route/network", "routes_on_a_network");
        }

        public static void RoutesOnARoadmap()
        {
            using Graph graph = GraphOf(Scattered(200));
            using var roadmap = new Roadmap(graph);
            using var search = new Search(roadmap);
            RouteKind[] kinds = { RouteKind.Shortest, RouteKind.Safest, RouteKind.Patrol };
            var seeded = new Rng(4);
            HashOfAnswers(search, Make(30, i =>
            {
                var query = RouteQuery.Between(seeded.In(Square), seeded.In(Square), kinds[i % 3]);
                (query.Clearance, query.Caution) = (seeded.Between(10, 160), i % 4 > 0 ? 0 : 200);
                query.Snap = query.Approach = i % 5 > 0;
                return query;
            })).AssertGolden("route/roadmap", "routes_on_a_roadmap");
        }

        public static void RoutesBetweenWalls()
        {
            var seeded = new Rng(5);
            uint percent = 2 + seeded.Below(38), pitch = 2 + seeded.Below(8);
            byte[] walls = Make(90 * 70, i =>
                (byte)(seeded.Below(100) > percent && (i % 90 % pitch == 0 || i / 90 % pitch == 0) ? 1 : 0));
            using var map = new Map(Cpu, new MapOptions { Width = 90, Height = 70, CellSize = 1 }, walls);
            using var search = new Search(map);

            seeded = new Rng(1);
            static float ToHalves(float value) => (float)Math.Round(2 * value, MidpointRounding.AwayFromZero) / 2;
            Point RandomEnd()
            {
                Point end = seeded.In(new Rectangle(0, 0, 90, 70));
                return seeded.Below(2) > 0 ? end : new Point(ToHalves(end.X), ToHalves(end.Y));
            }
            float[] clearances = { 0, 0, 0, 0.01f, 0.3f, 0.5f, 0.6f, 0.75f, 1, 1.2f, 1.5f, 2.5f };
            HashOfAnswers(search, Make(30, i =>
            {
                var query =
                    RouteQuery.Between(RandomEnd(), RandomEnd(), i % 10 > 0 ? RouteKind.Shortest : RouteKind.Patrol);
                (query.Clearance, query.Snap, query.Approach) = (clearances[seeded.Below(12)] / 2, true, i % 3 == 0);
                return query;
            })).AssertGolden("route/walls", "routes_between_walls");
        }

        public static void Floods()
        {
            var (seeded, hash) = (new Rng(6), new Hash());
            for (int round = 0; round < 8; round++)
            {
                var land = new Land(seeded, (Land.Kind)(round % 4), 500);
                using var map = new Map(Cpu, land.Shape, costs: land.Costs);
                using var flood = new Flood(map, land.Options);
                flood.SetSites(land.Sites);
                int count = land.Costs.Length;
                var (regions, costs, directions) = (new uint[count], new float[count], new Point[count]);
                flood.GetFields(regions, costs, directions);
                hash.Add(new[] { new Hash().Add(regions).Add(costs).Add(directions).Value });
            }
            hash.AssertGolden("flood/fields", "floods");
        }

        public static void Formations()
        {
            var seeded = new Rng(3);
            uint blocks = 2 + seeded.Below(38), pitch = 2 + seeded.Below(8);
            var walls = new byte[90 * 80];
            foreach (byte _ in walls) seeded.Below(100); // The C test rolls for each cell.
            for (int block = 0; block < blocks; block++)
            {
                Point at = seeded.In(new Rectangle(0, 0, 90, 80)), size = seeded.In(new Rectangle(0, 0, pitch, pitch));
                Point end = new(Math.Min(at.X + size.X, 90), Math.Min(at.Y + size.Y, 80));
                for (int y = (int)at.Y; y < end.Y; y++)
                    for (int x = (int)at.X; x < end.X; x++) walls[y * 90 + x] = 1;
            }
            var shape = new MapOptions { Width = 90, Height = 80, Origin = new Point(-0.7f, 0.2f), CellSize = 0.9f };
            using var map = new Map(Cpu, shape, walls);

            var hash = new Hash();
            for (uint trial = 0; trial < 6; trial++)
            {
                seeded = new Rng(trial);
                var (goals, order) = (new Point[400], FormationOptions.Default);
                (order.Goal, order.Shape) = (new Point(50, 41), (FormationShape)(trial % 3));
                new Crowd
                {
                    Positions = Make(400, _ => seeded.In(new Rectangle(0, 0, 32, 32))),
                    Radii = Make(400, i => i < 40 ? (i + 8) / 32f : 0.25f),
                    Goals = goals,
                    Map = trial % 2 == 1 ? map : null,
                }.FormUp(Cpu, order);
                hash.Add(goals);
            }
            hash.AssertGolden("formation/places", "formations");
        }

        // A crush on the first of the C test's grounds, with floods, queues and edits of the map.
        public static void CrowdSteps()
        {
            var seeded = new Rng(7);
            byte[] walls = Make(24 * 20, _ => (byte)(seeded.Below(25) == 0 ? 1 : 0));
            using var map = new Map(Cpu, new MapOptions { Width = 24, Height = 20, CellSize = 1 }, walls);
            Walker[] walkers = Crush(seeded, map);
            List<float> radii = walkers.Select(walker => walker.Radius).Distinct().ToList();
            Flood[] floods = radii.Select(radius =>
                FloodTo(map, walkers[0].Goal, new FloodOptions { Radius = radius, Reach = float.PositiveInfinity }))
                    .ToArray();
            for (int i = 0; i < walkers.Length; i++)
            {
                walkers[i].Flood = (short)(i % 3 == 0 ? -1 : radii.IndexOf(walkers[i].Radius));
                if (i % 6 == 3) walkers[i].Wanted = seeded.In(new Rectangle(-1, -1, 1, 1));
                if (i % 12 == 0) walkers[i].At = walkers[0].At;
            }
            var crowd = new Crowd
            {
                Positions = VectorColumn.Of(walkers, (ref Walker walker) => ref walker.At.X),
                Velocities = VectorColumn.Of(walkers, (ref Walker walker) => ref walker.Velocity.X),
                Wanted = VectorColumn.Of(walkers, (ref Walker walker) => ref walker.Wanted.X),
                Goals = VectorColumn.Of(walkers, (ref Walker walker) => ref walker.Goal.X),
                Radii = FloatColumn.Of(walkers, (ref Walker walker) => ref walker.Radius),
                Speeds = FloatColumn.Of(walkers, (ref Walker walker) => ref walker.Speed),
                Active = Column.Of(walkers, (ref Walker walker) => ref walker.IsActive),
                Holding = Column.Of(walkers, (ref Walker walker) => ref walker.IsHolding),
                FloodIds = Column.Of(walkers, (ref Walker walker) => ref walker.Flood),
                Map = map,
                Floods = floods,
            };

            var hash = new Hash();
            double time = 0;
            for (uint i = 0; i < 20; i++)
            {
                float seconds = i % 5 == 1 ? 1.5f : 0.1f;
                if (Math.Floor((time + seconds) / 5) > Math.Floor(time / 5)) crowd.AvoidQueues();
                crowd.Step(Cpu, time += seconds, seconds);
                Point at = walkers[seeded.Below(walkers.Length)].At;
                if (i % 4 < 2) map.Edit(MapEdit.PlaceObstacle(i % 3, new Rectangle(at.X, at.Y, at.X + 1, at.Y + 2)));
                hash.Add(walkers);
            }
            hash.AssertGolden("crowd/promise", "steps");
        }

        static Walker[] Crush(Rng seeded, Map map)
        {
            var area = new Rectangle(0, 0, 24, 20);
            Point meeting = seeded.In(area);
            var walkers = new List<Walker>();
            for (int tries = 0; walkers.Count < 150 && tries < 50 * 150; tries++)
            {
                float radius = new[] { 0.5f, 0.15f, 0.3f, 1.5f }[seeded.Below(4)];
                Point at = seeded.In(area), goal = seeded.In(area);
                if (map.ClearanceAt(at) < radius ||
                    walkers.Any(other => Distance(at, other.At) < (double)radius + other.Radius))
                    continue;
                walkers.Add(new Walker
                {
                    At = at,
                    Goal = tries % 4 > 0 ? meeting : goal,
                    Radius = radius,
                    Speed = seeded.Between(0.2f, 3),
                    IsHolding = seeded.Below(20) == 0,
                    IsActive = seeded.Below(20) != 0,
                });
            }
            return walkers.ToArray();
        }

        // They must be the same at once, in slices and in a batch.
        static Hash HashOfAnswers(Search search, RouteQuery[] queries)
        {
            Hash atOnce = new(), inSlices = new(), inABatch = new();
            var routes = new Route[queries.Length];
            search.FindAll(queries, routes);
            foreach (Route route in routes) inABatch.Add(route);
            foreach (RouteQuery query in queries)
            {
                atOnce.Add(search.Find(query));
                search.Begin(query);
                Route route;
                do route = search.Continue(50);
                while (route.Outcome == Outcome.Searching);
                inSlices.Add(route);
            }
            AssertEqual(inSlices.Value, atOnce.Value);
            AssertEqual(inABatch.Value, atOnce.Value);
            return atOnce;
        }

        struct Walker
        {
            public Point At, Velocity, Wanted, Goal;
            public float Radius, Speed;
            public bool IsActive, IsHolding;
            public short Flood;
        }
    }
}
