using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Voroflood
{
    enum Access { Keep, Read, Change }

    /// <summary>
    /// Keeps and locks the objects of one call into the library, until it is disposed. Against
    /// deadlock, calls lock parents first, and else in this order:
    /// diagram, graph, network or roadmap, map, flood, search.
    /// </summary>
    readonly struct Call : IDisposable
    {
        sealed class ThreadState
        {
            public readonly List<(Handle Handle, Access Access)> Held = new();
            public int Depth;
            public Exception CallbackFailure;
        }

        [ThreadStatic] static ThreadState current;

        readonly ThreadState thread;
        readonly int firstHeld;

        Call(ThreadState thread)
        {
            this.thread = thread;
            firstHeld = thread.Held.Count;
            thread.Depth++;
        }

        public static bool IsInProgress => current?.Depth > 0;

        public static Call Begin() => new(current ??= new ThreadState());

        public static Call Begin(Handle handle, Access access)
        {
            Call call = Begin();
            try
            {
                call.Use(handle, access);
                return call;
            }
            catch
            {
                call.Dispose();
                throw;
            }
        }

        /// <summary>An exception must not unwind through C, so it waits for the call to end.</summary>
        public static void ThrowLater(Exception failure)
        {
            if (IsInProgress) current.CallbackFailure ??= failure;
        }

        public IntPtr Read(Handle handle) => Use(handle, Access.Read);

        public IntPtr Use(Handle handle, Access access)
        {
            handle.RequireUsable();
            if (handle.IsLent && access == Access.Change)
                throw new InvalidOperationException($"a recording's {handle.GetType().Name} cannot be changed");
            Lock(handle, access);
            handle.RequireUsable(); // A seek that this waited for may have taken it back.
            return handle.DangerousGetHandle();
        }

        /// <summary>Also reads its ancestors. Any of them may have been disposed, and null is skipped.</summary>
        public void Lock(Handle handle, Access access)
        {
            if (handle == null) return;
            if (access != Access.Keep) Lock(handle.Parent, Access.Read);
            bool isKept = false;
            handle.DangerousAddRef(ref isKept);
            thread.Held.Add((handle, Access.Keep));
            if (access == Access.Read && handle.IsChangeWaiting) GiveWay(handle);
            if (!handle.TryLock(access)) WaitToLock(handle, access);
            thread.Held[thread.Held.Count - 1] = (handle, access);
        }

        public void Dispose()
        {
            if (End() is Exception failure) ExceptionDispatchInfo.Capture(failure).Throw();
        }

        /// <summary>Lets go of the objects, and returns what a callback threw.</summary>
        public Exception End()
        {
            var held = thread.Held;
            for (int i = firstHeld; i < held.Count; i++) held[i].Handle.Unlock(held[i].Access);
            Exception failure = thread.CallbackFailure;
            thread.CallbackFailure = null;
            thread.Depth--;

            // Letting go may destroy an object, which takes locks of its own.
            while (held.Count > firstHeld)
            {
                Handle last = held[held.Count - 1].Handle;
                held.RemoveAt(held.Count - 1);
                last.DangerousRelease();
            }
            return failure;
        }

        // Readers that overlap would keep a change waiting for ever. But if this thread has locked more than
        // the object's ancestors, the change may be waiting for it.
        void GiveWay(Handle handle)
        {
            if (thread.Depth > 1) return;
            foreach ((Handle held, Access access) in thread.Held)
                if (access != Access.Keep && !handle.IsDescendantOf(held)) return;
            for (var spin = new SpinWait(); handle.IsChangeWaiting;) spin.SpinOnce();
        }

        void WaitToLock(Handle handle, Access access)
        {
            if (thread.Depth > 1)
                throw new InvalidOperationException(
                    $"a callback cannot wait for the {handle.GetType().Name}, which is in use");
            try
            {
                for (var spin = new SpinWait(); !handle.TryLock(access); spin.SpinOnce())
                    if (access == Access.Change) handle.IsChangeWaiting = true;
            }
            finally
            {
                if (access == Access.Change) handle.IsChangeWaiting = false;
            }
        }
    }
}
