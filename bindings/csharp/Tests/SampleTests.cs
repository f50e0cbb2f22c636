using System.Reflection;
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

        static Skirmish.Soldier Soldier(float x, int team) =>
            new() { Body = new UnityEngine.Transform { position = new UnityEngine.Vector3(x, 0, 5) }, Team = team };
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
