using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Voroflood
{
    /// <summary>
    /// An object of the library's. Dispose them in any order and from any thread: each is destroyed
    /// once its calls have returned and all that was created from it is gone. Many threads may read
    /// one at once. A call that changes it waits until it is alone with it.
    /// </summary>
    public abstract class Handle : SafeHandle
    {
        const int Changing = -1;

        internal volatile bool IsChangeWaiting;

        int readers, children;
        volatile bool isDisposed;
        WeakReference<Handle> liveEntry;

        private protected Handle() : base(IntPtr.Zero, ownsHandle: true) { }

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>What must outlive this. Only a context has none.</summary>
        internal Handle Parent { get; private set; }

        /// <summary>Whether a recording owns this, and so it is neither changed nor destroyed here.</summary>
        internal bool IsLent { get; private set; }

        /// <summary>Lent ones do not count.</summary>
        internal bool HasChildren => Volatile.Read(ref children) > 0;

        internal Context Root => Parent?.Root ?? (Context)this;

        /// <summary>What destroying this does to its parent.</summary>
        private protected virtual Access AccessToParent => Access.Read;

        internal Call Read() => Call.Begin(this, Access.Read);

        internal Call Change() => Call.Begin(this, Access.Change);

        internal bool IsDescendantOf(Handle other) =>
            Parent != null && (Parent == other || Parent.IsDescendantOf(other));

        internal void RequireUsable()
        {
            if (isDisposed) throw new ObjectDisposedException(GetType().Name);
        }

        internal bool TryLock(Access access)
        {
            if (access == Access.Keep) return true;
            if (access == Access.Change)
                return Interlocked.CompareExchange(ref readers, Changing, 0) == 0;
            for (int seen; (seen = Volatile.Read(ref readers)) != Changing;)
                if (Interlocked.CompareExchange(ref readers, seen + 1, seen) == seen) return true;
            return false;
        }

        internal void Unlock(Access access)
        {
            if (access == Access.Change) Volatile.Write(ref readers, 0);
            if (access == Access.Read) Interlocked.Decrement(ref readers);
        }

        /// <summary>Takes what a call has created from a parent that the call is using.</summary>
        private protected void Adopt(IntPtr created, Handle parent, bool isLent = false)
        {
            bool isKept = false;
            parent?.DangerousAddRef(ref isKept);
            if (isKept && !isLent) Interlocked.Increment(ref parent.children);
            (Parent, IsLent) = (parent, isLent);
            liveEntry = LiveHandles.Add(this);
            SetHandle(created);
        }

        private protected abstract void Destroy();

        /// <inheritdoc/>
        protected override void Dispose(bool disposing)
        {
            isDisposed = true;
            base.Dispose(disposing);
        }

        /// <inheritdoc/>
        protected sealed override bool ReleaseHandle()
        {
            LiveHandles.Remove(liveEntry);
            if (IsLent)
                Parent.DangerousRelease();
            else if (Call.IsInProgress) // This thread may hold the very locks that destroying takes.
                ThreadPool.QueueUserWorkItem(self => ((Handle)self).Release(), this);
            else
                Release();
            return true;
        }

        void Release()
        {
            Call call = Call.Begin();
            call.Lock(Parent, AccessToParent);
            Destroy();
            if (Parent != null) Interlocked.Decrement(ref Parent.children);
            call.End(); // Neither Dispose nor a finalizer may throw what a callback did.
            Parent?.DangerousRelease();
        }
    }
}
