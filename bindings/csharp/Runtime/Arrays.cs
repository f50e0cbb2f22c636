using System;

namespace Voroflood
{
    /// <summary>
    /// What C lends is copied to managed arrays, because a span of the library's own memory could
    /// outlive it.
    /// </summary>
    static unsafe class Arrays
    {
        /// <summary>Makes an array at least this long. It does not keep the elements.</summary>
        public static void Reserve<T>(ref T[] array, int length)
        {
            if (array == null || array.Length < length)
                array = new T[Math.Max(length, (array?.Length ?? 0) / 2 * 3)];
        }

        /// <summary>Null for a null pointer.</summary>
        public static T[] Copy<T>(T* first, nuint count) where T : unmanaged =>
            first == null ? null : new Span<T>(first, checked((int)count)).ToArray();

        /// <summary>Copies into the array behind <paramref name="copy"/>, if that is long enough.</summary>
        public static void Refill<T>(ref ArraySegment<T> copy, T* first, nuint count) where T : unmanaged
        {
            var lent = new Span<T>(first, checked((int)count));
            T[] array = copy.Array;
            Reserve(ref array, lent.Length);
            lent.CopyTo(array);
            copy = new ArraySegment<T>(array, 0, lent.Length);
        }
    }
}
