using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Threading;

namespace Voroflood.Tests
{
    /// <summary>An allocator that knows what is still out, and spoils what comes back.</summary>
    sealed unsafe class Ledger : IAllocator
    {
        readonly ConcurrentDictionary<IntPtr, IntPtr> blocks = new();

        public Exception Failure;

        public int BlockCount => blocks.Count;

        public Context NewContext(JobSystem jobs = null) =>
            new(new ContextOptions { Backend = Backend.Cpu, Threads = 2, Allocator = this, Jobs = jobs });

        public void* Allocate(nuint size, nuint alignment)
        {
            if (Failure != null) throw Failure;
            IntPtr block = Marshal.AllocHGlobal((int)(size + alignment));
            void* aligned = (void*)(((nuint)(void*)block + alignment - 1) & ~(alignment - 1));
            blocks[(IntPtr)aligned] = block;
            return aligned;
        }

        public void Release(void* memory, nuint size)
        {
            new Span<byte>(memory, (int)size).Fill(0xdd);
            if (!blocks.TryRemove((IntPtr)memory, out IntPtr block)) Environment.FailFast("a block came back twice");
            Marshal.FreeHGlobal(block);
        }

        /// <summary>For objects that another thread or a finalizer destroys.</summary>
        public void AssertSoonEmpty()
        {
            for (int i = 0; i < 2000 && BlockCount > 0; i++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
                Thread.Sleep(5);
            }
            Support.AssertEqual(BlockCount, 0);
        }
    }
}
