using System;
using System.Reflection;
using System.Runtime.InteropServices;
using UnityEngine;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    static class SampleTests
    {
        public static void SoldiersWalkToTheNearestEnemy()
        {
            var sample = new Skirmish { Soldiers = new[] { Soldier(0, 0), Soldier(10, 1), Soldier(90, 1) } };
            void Send(string message) =>
                typeof(Skirmish).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)
                    .Invoke(sample, null);
            Send("OnEnable");
            for (int tick = 0; tick < 200; tick++) Send("FixedUpdate");
            Send("OnDisable");
            float[] x = Make(3, i => sample.Soldiers[i].Body.position.x);
            Assert(x[0] > 3 && x[1] - x[0] is > 1 and <= 2 && x[2] < 85);
        }

        // Spans are what a NativeArray gives.
        public static void SpansOfUnitysVectorsGoInAndOut()
        {
            Span<Vector2> places = stackalloc Vector2[] { new(0.5f, 0.5f), new(1.5f, 0.5f), new(3.5f, 0.5f) };
            Span<Vector2> directions = stackalloc Vector2[3];
            Span<int> teams = stackalloc[] { 0, 0, 1 }, enemies = stackalloc int[3];
            Points points = Points.Of(places, (ref Vector2 place) => ref place.x);
            using var diagram = new Diagram(Cpu);
            diagram.SetUnits(points, new Roster { Teams = Column.Of(teams) });
            diagram.Nearest(Query.AmongSites(Relation.Enemies), 1, MemoryMarshal.Cast<int, uint>(enemies));
            AssertSame(enemies.ToArray(), new[] { 2, 2, 1 });

            using Map map = OpenMap(8);
            using Flood flood = FloodTo(map, new Point(7.5f, 0.5f));
            flood.Locate(points, directions: MemoryMarshal.Cast<Vector2, Point>(directions));
            AssertEqual(directions[2], new Vector2(1, 0));
        }

        static Skirmish.Soldier Soldier(float x, int team) =>
            new() { Body = new Transform { position = new Vector3(x, 0, 5) }, Team = team };
    }
}

// Stands in for the little of Unity that the sample uses.
namespace UnityEngine
{
    public class MonoBehaviour { }

    public class Transform
    {
        public Vector3 position;
    }

    public static class Time
    {
        public static float fixedDeltaTime => 0.02f;
        public static double fixedTimeAsDouble => 0;
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }
}
