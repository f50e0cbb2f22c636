using System;
using System.Runtime.InteropServices;

namespace Voroflood
{
    /// <summary>
    /// The checks that C cannot make, as it sees no lengths. Counts are doubles, in which no product
    /// of sizes wraps round.
    /// </summary>
    static class Require
    {
        public static T NotNull<T>(T value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        public static int Index(int index, int length) =>
            (uint)index < length ? index : throw new IndexOutOfRangeException();

        public static void Length(int length, double needed, string name)
        {
            if (length < needed)
                throw new ArgumentException(
                    $"{name} has {length} elements, but the call needs {needed}", name);
        }

        /// <summary>The start of a span, to pin. Only that of a default span is null.</summary>
        public static ref T Start<T>(Span<T> span) => ref MemoryMarshal.GetReference(span);

        public static ref T Needed<T>(ReadOnlySpan<T> span, double count, string name)
        {
            Length(span.Length, count, name);
            return ref MemoryMarshal.GetReference(span);
        }

        public static ref T Needed<T>(Span<T> span, double count, string name) =>
            ref Needed((ReadOnlySpan<T>)span, count, name);

        /// <summary>A default span is left out, but an empty array is too short.</summary>
        public static ref T Optional<T>(ReadOnlySpan<T> span, double count, string name) =>
            ref Needed(span, span == default ? 0 : count, name);

        public static ref T Optional<T>(Span<T> span, double count, string name) =>
            ref Optional((ReadOnlySpan<T>)span, count, name);

        /// <summary>For an output that would spoil indices which the call has yet to read.</summary>
        public static void Apart(bool overlaps, string name, string other)
        {
            if (overlaps) throw new ArgumentException($"{name} overlaps {other}", name);
        }
    }
}
