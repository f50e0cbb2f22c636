using System;
using System.Collections.Generic;

namespace Voroflood
{
    /// <summary>
    /// Disposes what is left when Unity's editor reloads its scripts. Finalizers come too late: Mono first
    /// waits for each thread that has run a callback, and the one for requests lasts as long as its context.
    /// </summary>
    static class LiveHandles
    {
        static readonly HashSet<WeakReference<Handle>> entries = new();

        static LiveHandles() => AppDomain.CurrentDomain.DomainUnload += (_, _) => DisposeAll();

        public static WeakReference<Handle> Add(Handle handle)
        {
            var entry = new WeakReference<Handle>(handle);
            lock (entries) entries.Add(entry);
            return entry;
        }

        public static void Remove(WeakReference<Handle> entry)
        {
            lock (entries) entries.Remove(entry);
        }

        static void DisposeAll()
        {
            List<WeakReference<Handle>> left;
            lock (entries) left = new(entries);
            foreach (WeakReference<Handle> entry in left)
                if (entry.TryGetTarget(out Handle handle)) handle.Dispose();
        }
    }
}
