using System;
using System.Buffers;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    /// <summary>As vf_context_options. What a callback throws comes out of the call that it was in.</summary>
    public sealed class ContextOptions
    {
        public Backend Backend;
        public Simd Simd;

        /// <summary>How many share a call, the caller's included. 0 is one per core.</summary>
        public uint Threads;

        /// <summary>The microseconds that a call on the GPU is expected to take. 0 measures them.</summary>
        public uint GpuLatency;

        public IAllocator Allocator;
        public Action<LogLevel, string> Log;

        /// <summary>Takes the place of the context's own threads.</summary>
        public JobSystem Jobs;

        /// <summary>The file of the OpenCL loader, or null for the system's.</summary>
        public string OpenclLoader;

        /// <summary>Keeps built kernels from one run to the next.</summary>
        public string CacheFolder;

        /// <summary>The OpenCL device's number, or part of its name. Null allows any.</summary>
        public string Device;

        /// <summary>Of the GPUs that are allowed, the one to try first.</summary>
        public uint DeviceOffset;
    }

    /// <summary>Where a context's work runs, and why.</summary>
    public readonly struct BackendInfo
    {
        public readonly Backend Backend;
        public readonly Simd Simd;
        public readonly uint Threads;
        public readonly string Name, Reason;

        internal unsafe BackendInfo(vf_backend_info info)
        {
            (Backend, Simd, Threads) = (info.backend, info.simd, info.threads);
            (Name, Reason) = (Utf8.Read(info.name), Utf8.Read(info.reason));
        }
    }

    /// <summary>An OpenCL device, and why it was chosen or passed over.</summary>
    public readonly struct DeviceInfo
    {
        public readonly string Name, Platform, Verdict;
        public readonly bool IsGpu, IsChosen;

        internal unsafe DeviceInfo(vf_device_info info)
        {
            (Name, Platform) = (Utf8.Read(info.name), Utf8.Read(info.platform));
            (Verdict, IsGpu, IsChosen) = (Utf8.Read(info.verdict), info.is_gpu != 0, info.is_chosen != 0);
        }
    }

    /// <summary>How thickly sites or people lie in each pixel of a raster over the bounds.</summary>
    public readonly ref struct Density
    {
        internal readonly ReadOnlySpan<float> Values;
        readonly uint width, height;

        public Density(ReadOnlySpan<float> values, uint width, uint height)
        {
            Length(values.Length, (double)width * height, nameof(values));
            Values = values;
            (this.width, this.height) = (width, height);
        }

        internal unsafe vf_layout_density Pinned(float* values) =>
            new() { values = values, width = width, height = height };
    }

    /// <summary>Says where work runs, and whose memory, log and threads it uses. See context.h.</summary>
    public sealed unsafe partial class Context : Handle
    {
        internal readonly Requests Requests = new();
        readonly Host host;

        public Context(ContextOptions options = null) : this(options ?? new ContextOptions(), null) { }

        Context(ContextOptions options, IntPtr? queue)
        {
            using var call = Call.Begin();
            var native = vf_context_options_default();
            (native.backend, native.simd, native.threads) = (options.Backend, options.Simd, options.Threads);
            (native.gpu_latency, native.device_offset) = (options.GpuLatency, options.DeviceOffset);
            fixed (byte* loader = Utf8.Bytes(options.OpenclLoader), cache = Utf8.Bytes(options.CacheFolder),
                   device = Utf8.Bytes(options.Device))
            {
                native.opencl_loader = loader;
                native.cache_folder = cache;
                native.device = device;
                host = new Host(options, ref native);
                IntPtr created = default;
                try
                {
                    (queue == null
                        ? vf_context_create(&native, &created)
                        : vf_context_create_on_queue(&native, queue.Value, &created)).Check();
                }
                catch
                {
                    host.Free();
                    throw;
                }
                Adopt(created, null);
            }
        }

        /// <summary>Says which back end is in use, and why, and never waits.</summary>
        public BackendInfo GetBackend()
        {
            using var call = Read();
            return new BackendInfo(vf_context_backend(handle));
        }

        /// <summary>How many calls a device has run. If it grows across a call, that ran on OpenCL.</summary>
        public uint GetDeviceCalls()
        {
            using var call = Read();
            return vf_context_device_calls(handle);
        }

        /// <summary>Lists the OpenCL devices, GPUs first. This waits until one is chosen.</summary>
        public DeviceInfo[] GetDevices()
        {
            using var call = Read();
            nuint count;
            vf_context_devices(handle, null, 0, &count).Check();
            var found = new vf_device_info[count];
            fixed (vf_device_info* devices = found)
                vf_context_devices(handle, devices, count, &count).Check();
            return Array.ConvertAll(found, device => new DeviceInfo(device));
        }

        /// <summary>Waits until kernels are built, so that no later call compiles anything.</summary>
        public void Prepare(Kernels kernels = Kernels.All)
        {
            using var call = Read();
            vf_context_prepare(handle, (uint)kernels).Check();
        }

        /// <summary>Starts <see cref="Prepare"/>, for a loading screen to poll.</summary>
        public Request SubmitPrepare(Kernels kernels = Kernels.All)
        {
            using var call = Read();
            using var submission = Requests.Open(this);
            IntPtr request;
            vf_context_submit_prepare(handle, (uint)kernels, &request).Check();
            return submission.Accept(request);
        }

        /// <summary>
        /// Zeroed memory that a GPU reaches at the bus's speed. It is not collected, so dispose it.
        /// As with any memory owner, a span of it must not be used after that.
        /// </summary>
        public IMemoryOwner<T> AllocatePinned<T>(int length) where T : unmanaged =>
            new PinnedMemory<T>(this, length);

        /// <summary>Fills <paramref name="sites"/> with a seeded layout. See layout.h.</summary>
        public void LayOutSites(LayoutOptions options, Span<Point> sites, Density density = default)
        {
            using var call = Read();
            fixed (float* values = density.Values)
            fixed (Point* first = sites)
            {
                options.density = density.Pinned(values);
                vf_layout_sites(handle, &options, first, (nuint)sites.Length).Check();
            }
        }

        private protected override void Destroy()
        {
            Requests.FinishAllOf(this);
            vf_context_destroy(handle);
            host.Free();
        }
    }
}
