using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Voroflood
{
    /// <summary>The game's memory. Any thread that calls the library may call this.</summary>
    public unsafe interface IAllocator
    {
        /// <summary>Returns that many bytes at that alignment, or null.</summary>
        void* Allocate(nuint size, nuint alignment);

        /// <summary>Takes them back.</summary>
        void Release(void* memory, nuint size);
    }

    /// <summary>
    /// The game's job system: calls <paramref name="job"/> <paramref name="count"/> times, on any
    /// threads. Whatever has not started when this returns is done by the calling thread.
    /// </summary>
    public delegate void JobSystem(int count, Action job);

    /// <summary>
    /// A context's callbacks. IL2CPP can give C only a static method that has an attribute named
    /// MonoPInvokeCallback, so each finds its host through the pointer for the user.
    /// </summary>
    sealed unsafe class Host
    {
        static readonly vf_allocator_allocate allocate = Allocate;
        static readonly vf_allocator_release release = Release;
        static readonly vf_log_write write = Write;
        static readonly vf_job_system_run run = Run;

        readonly IAllocator allocator;
        readonly Action<LogLevel, string> log;
        readonly JobSystem jobs;
        GCHandle self;

        public Host(ContextOptions options, ref vf_context_options native)
        {
            (allocator, log, jobs) = (options.Allocator, options.Log, options.Jobs);
            self = GCHandle.Alloc(this);
            native.allocator.user = native.log.user = native.jobs.user = (void*)GCHandle.ToIntPtr(self);
            if (log != null) native.log.write = Marshal.GetFunctionPointerForDelegate(write);
            if (jobs != null) native.jobs.run = Marshal.GetFunctionPointerForDelegate(run);
            if (allocator == null) return;
            native.allocator.allocate = Marshal.GetFunctionPointerForDelegate(allocate);
            native.allocator.release = Marshal.GetFunctionPointerForDelegate(release);
        }

        public void Free() => self.Free();

        static Host Of(void* user) => (Host)GCHandle.FromIntPtr((IntPtr)user).Target;

        [MonoPInvokeCallback(typeof(vf_allocator_allocate))]
        static void* Allocate(void* user, nuint size, nuint alignment)
        {
            try { return Of(user).allocator.Allocate(size, alignment); }
            catch (Exception failure) { Call.ThrowLater(failure); }
            return null;
        }

        [MonoPInvokeCallback(typeof(vf_allocator_release))]
        static void Release(void* user, void* memory, nuint size)
        {
            try { Of(user).allocator.Release(memory, size); }
            catch (Exception failure) { Call.ThrowLater(failure); }
        }

        [MonoPInvokeCallback(typeof(vf_log_write))]
        static void Write(void* user, LogLevel level, byte* message)
        {
            try { Of(user).log(level, Utf8.Read(message)); }
            catch (Exception failure) { Call.ThrowLater(failure); }
        }

        [MonoPInvokeCallback(typeof(vf_job_system_run))]
        static void Run(void* user, IntPtr job, void* data, uint count)
        {
            var batch = Batch.Start(job, data, (int)count);
            try { Of(user).jobs((int)count, batch.RunOne); }
            catch (Exception failure) { Call.ThrowLater(failure); }
            batch.Finish();
        }

        /// <summary>Runs each job exactly once, however often and however late it is asked to.</summary>
        sealed class Batch
        {
            [ThreadStatic] static Batch spare;

            public readonly Action RunOne;
            IntPtr job;
            void* data;
            int unstarted, unfinished;

            Batch() => RunOne = () => TryRunOne();

            public static Batch Start(IntPtr job, void* data, int count)
            {
                Batch batch = spare ?? new Batch();
                spare = null;
                batch.job = job;
                batch.data = data;
                batch.unfinished = count;
                Volatile.Write(ref batch.unstarted, count);
                return batch;
            }

            public void Finish()
            {
                while (TryRunOne()) { }
                while (Volatile.Read(ref unfinished) > 0) Thread.Yield();
                spare = this;
            }

            bool TryRunOne()
            {
                for (int left; (left = Volatile.Read(ref unstarted)) > 0;)
                {
                    if (Interlocked.CompareExchange(ref unstarted, left - 1, left) != left) continue;
                    ((delegate* unmanaged[Cdecl]<void*, uint, void>)job)(data, (uint)left - 1);
                    Interlocked.Decrement(ref unfinished);
                    return true;
                }
                return false;
            }
        }
    }

    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}
