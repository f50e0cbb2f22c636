using System;
using System.Linq;
using System.Runtime.InteropServices;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    static class OpenCLTests
    {
        public static void CallsOnBuffersGiveTheCpusBytes()
        {
            using var device = new Device();
            using var context = Context.OnQueue(device.Queue);
            context.Prepare(Kernels.Lookup);
            AssertEqual(context.GetBackend().Backend, Backend.Opencl);
            AssertEqual(context.GetDeviceCalls(), 0u);
            Point[] sites = Scattered(50), agents = Scattered(200);
            byte[] teams = Make(50, id => (byte)(id % 3));
            using Diagram onCpu = DiagramOf(sites), diagram = DiagramOf(null, context: context);
            onCpu.SetRoster(new Roster { Teams = Column.Of(teams) });
            var (expected, owners) = (new uint[200], new byte[200]);
            IntPtr output = device.Upload(expected);
            void AssertOutputIs<T>(T[] values) where T : unmanaged =>
                AssertSame(device.Download<T>(output, values.Length), values);

            ClPoints asking = device.Upload(agents, 200), towers = device.Upload(sites, 50);
            diagram.EnqueueSetSites(towers).Wait();
            var done = new IntPtr[1];
            diagram.EnqueueLocate(asking, new ClFields { Regions = output }, new ClOrder { Done = done });
            AssertOutputIs(NearestByBruteForce(sites, agents));
            diagram.EnqueueCountAgents(asking, output, order: new ClOrder { After = done });
            onCpu.CountAgents(agents, expected);
            AssertOutputIs(expected.Take(diagram.SiteCount).ToArray());

            diagram.EnqueueSetSites(towers,
                new ClRoster { Teams = new ClColumn { Buffer = device.Upload(teams), Size = 1 } }).Wait();
            var raster = new RasterOptions { Width = 20, Height = 10 };
            diagram.EnqueueRasterize(raster, new ClFields { Regions = output });
            onCpu.Rasterize(raster, expected);
            AssertOutputIs(expected);
            diagram.EnqueueRasterizeTeams(raster, output, 400);
            onCpu.RasterizeTeams(raster, owners, 400);
            AssertOutputIs(owners);
            diagram.EnqueueNearest(ClQuery.AmongSites(Relation.Enemies), 4, output);
            onCpu.Nearest(Query.AmongSites(Relation.Enemies), 4, expected);
            AssertOutputIs(expected);
            diagram.EnqueueNearest(ClQuery.From(asking), 1, output);
            AssertOutputIs(NearestByBruteForce(sites, agents));

            Request bad = diagram.EnqueueSetSites(device.Upload(new Point[] { new(0, 0), new(float.NaN, 0) }, 2));
            AssertThrows<VorofloodException>("site 1", bad.Wait);
            bad.Wait();
        }

        public static void ACrowdInBuffersStepsAsOnTheCpu()
        {
            using var device = new Device();
            using var context = Context.OnQueue(device.Queue);
            using Map map = OpenMap(8, context);
            using Flood flood = FloodTo(map, new Point(7, 7));
            Point[] positions = Make(5, i => new Point(1 + i, 1)), velocities = new Point[5];
            var crowd = new ClCrowd { Count = 5, Radius = 0.4f, Speed = 1 };
            (crowd.Positions.Buffer, crowd.Velocities.Buffer) = (device.Upload(positions), device.Upload(velocities));
            context.EnqueueStep(crowd, 0, 0.5f, map, new[] { flood }).Wait();

            using Map ground = OpenMap(8);
            using Flood guide = FloodTo(ground, new Point(7, 7));
            var twin = new Crowd { Positions = positions, Velocities = velocities, Radius = 0.4f, Speed = 1 };
            twin.Map = ground;
            twin.Floods = new[] { guide };
            twin.Step(Cpu, 0, 0.5f);
            AssertSame(device.Download<Point>(crowd.Positions.Buffer, 5), positions);
            Assert(positions[0].Y > 1);
        }

        /// <summary>The first platform's first device, as a game with its own kernels would open it.</summary>
        sealed unsafe class Device : IDisposable
        {
            const string Loader = "libOpenCL.so.1";
            const ulong AnyType = 0xffffffff, CopyHostPointer = 1 << 5;

            public readonly IntPtr Queue;
            readonly IntPtr context;

            public Device()
            {
                AssertEqual(clGetPlatformIDs(1, out IntPtr platform, null), 0);
                AssertEqual(clGetDeviceIDs(platform, AnyType, 1, out IntPtr device, null), 0);
                context = clCreateContext(null, 1, &device, null, null, null);
                Queue = clCreateCommandQueue(context, device, 0, null);
            }

            public IntPtr Upload<T>(T[] values) where T : unmanaged
            {
                fixed (T* first = values)
                    return clCreateBuffer(context, CopyHostPointer, (nuint)(values.Length * sizeof(T)), first, null);
            }

            public ClPoints Upload(Point[] points, nuint count) => new() { Buffer = Upload(points), Count = count };

            public T[] Download<T>(IntPtr buffer, int count) where T : unmanaged
            {
                var values = new T[count];
                var size = (nuint)(count * sizeof(T));
                fixed (T* first = values)
                    AssertEqual(clEnqueueReadBuffer(Queue, buffer, 1, 0, size, first, 0, null, null), 0);
                return values;
            }

            public void Dispose() => Assert(clReleaseCommandQueue(Queue) == 0 && clReleaseContext(context) == 0);

            [DllImport(Loader)]
            static extern int clGetPlatformIDs(uint capacity, out IntPtr platform, uint* count);
            [DllImport(Loader)]
            static extern int clGetDeviceIDs(IntPtr platform,
                ulong type, uint capacity, out IntPtr device, uint* count);
            [DllImport(Loader)]
            static extern IntPtr clCreateContext(void* properties, uint count,
                IntPtr* devices, void* notify, void* user, int* error);
            [DllImport(Loader)]
            static extern IntPtr clCreateCommandQueue(IntPtr context, IntPtr device, ulong properties, int* error);
            [DllImport(Loader)]
            static extern IntPtr clCreateBuffer(IntPtr context, ulong flags, nuint size, void* bytes, int* error);
            [DllImport(Loader)]
            static extern int clEnqueueReadBuffer(IntPtr queue, IntPtr buffer, uint blocks,
                nuint offset, nuint size, void* bytes, uint count, void* after, void* done);
            [DllImport(Loader)]
            static extern int clReleaseCommandQueue(IntPtr queue);
            [DllImport(Loader)]
            static extern int clReleaseContext(IntPtr context);
        }
    }
}
