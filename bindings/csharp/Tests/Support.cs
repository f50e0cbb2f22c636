using System;
using System.Collections.Generic;
using System.Linq;

namespace Voroflood.Tests
{
    /// <summary>The generator of tests/support/layouts.c.</summary>
    sealed class Rng
    {
        ulong state;

        public Rng(ulong state) => this.state = state;

        public uint Below(double limit) => (uint)(Roll() * limit);
        public float Between(float low, float high) => (float)(low + Roll() * ((double)high - low));
        public Point In(Rectangle area) => new(Between(area.MinX, area.MaxX), Between(area.MinY, area.MaxY));

        double Roll()
        {
            state = state * 6364136223846793005 + 1442695040888963407;
            return (state >> 11) / (double)(1L << 53);
        }
    }

    struct Unit
    {
        public short Team;
        public bool IsAlive;
        public Point At, Velocity, Goal;
        public uint Accepts, Skips;
        public float Radius;
    }

    static class Support
    {
        public static readonly Rectangle Square = new(0, 0, 4096, 4096);
        public static readonly Context Cpu = new(new ContextOptions { Backend = Backend.Cpu, Threads = 2 });

        public static T[] Make<T>(int count, Func<int, T> element) =>
            Enumerable.Range(0, count).Select(element).ToArray();

        /// <summary>The uniform layout of the C tests, whose seed is by default the count.</summary>
        public static Point[] Scattered(int count, ulong? seed = null)
        {
            var seeded = new Rng((seed ?? (ulong)count) * 0x9e3779b97f4a7c15);
            return Make(count, _ => seeded.In(Square));
        }

        public static Diagram DiagramOf(Point[] sites, Warp warp = default, Context context = null)
        {
            var diagram = new Diagram(context ?? Cpu, new DiagramOptions { Bounds = Square, Warp = warp });
            diagram.SetSites(sites);
            return diagram;
        }

        public static Graph GraphOf(Point[] sites)
        {
            using Diagram diagram = DiagramOf(sites);
            return new Graph(diagram);
        }

        public static Map OpenMap(uint side, Context context = null) =>
            new(context ?? Cpu, new MapOptions { Width = side, Height = side, CellSize = 1 });

        public static Flood FloodTo(Map map, Point goal, FloodOptions? options = null)
        {
            var flood = new Flood(map, options);
            flood.SetSites(new[] { new FloodSite { Position = goal } });
            return flood;
        }

        public static Points PlacesOf(Unit[] units) => Points.Of(units, (ref Unit unit) => ref unit.At.X);

        public static Roster RosterOf(Unit[] units) => new()
        {
            Teams = Column.Of(units, (ref Unit unit) => ref unit.Team),
            Active = Column.Of(units, (ref Unit unit) => ref unit.IsAlive),
        };

        public static Crowd CrowdOf(Unit[] units) => new()
        {
            Positions = VectorColumn.Of(units, (ref Unit unit) => ref unit.At.X),
            Velocities = VectorColumn.Of(units, (ref Unit unit) => ref unit.Velocity.X),
            Goals = VectorColumn.Of(units, (ref Unit unit) => ref unit.Goal.X),
            Radius = 0.25f,
            Speed = 1,
        };

        public static double Distance(Point a, Point b) =>
            Math.Sqrt(((double)a.X - b.X) * ((double)a.X - b.X) + ((double)a.Y - b.Y) * ((double)a.Y - b.Y));

        public static uint[] NearestByBruteForce(Point[] sites, Point[] agents) =>
            agents.Select(agent => (uint)Enumerable.Range(0, sites.Length).Aggregate((best, id) =>
                Distance(sites[id], agent) < Distance(sites[best], agent) ? id : best)).ToArray();

        public static void Assert(bool holds)
        {
            if (!holds) throw new Exception("an assertion is false");
        }

        public static void AssertEqual<T>(T given, T expected)
        {
            if (!Equals(given, expected)) throw new Exception($"{given} is not {expected}");
        }

        public static void AssertSame<T>(IEnumerable<T> given, IEnumerable<T> expected) =>
            Assert(given.SequenceEqual(expected));

        public static T AssertThrows<T>(string words, Action action) where T : Exception
        {
            try { action(); }
            catch (T failure) when (failure.Message.Contains(words)) { return failure; }
            throw new Exception($"no {typeof(T).Name} said \"{words}\"");
        }
    }
}
