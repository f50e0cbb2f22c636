using System;
using System.Runtime.InteropServices;

namespace Voroflood
{
    /// <summary>Picks a member of a struct: <c>(ref Unit unit) => ref unit.Team</c>.</summary>
    public delegate ref TMember Member<T, TMember>(ref T item);

    /// <summary>Points that are read in place, from an array of <see cref="Point"/> or of any struct.</summary>
    public readonly unsafe ref struct Points
    {
        internal readonly Strided View;

        internal Points(Strided view) => View = view;

        public int Count => View.Count;

        public Point this[int index] => View.Read<Point>(index);

        internal vf_points Pinned => new()
        {
            xy = (float*)View.Address,
            count = (nuint)Count,
            stride = (nuint)View.Stride,
        };

        /// <summary>The points of structs in which a y follows the x that is picked.</summary>
        public static Points Of<T>(ReadOnlySpan<T> items, Member<T, float> x) where T : unmanaged =>
            new(Strided.Of(items, x, sizeof(Point)));

        public static implicit operator Points(ReadOnlySpan<Point> points) => new(Strided.Of(points));
        public static implicit operator Points(Span<Point> points) => (ReadOnlySpan<Point>)points;
        public static implicit operator Points(Point[] points) => (ReadOnlySpan<Point>)points;
    }

    /// <summary>Integers, enums or bools that are read in place. The default is left out.</summary>
    public readonly unsafe ref struct Column
    {
        internal readonly Strided View;

        internal Column(Strided view) => View = view;

        public int Count => View.Count;

        /// <summary>A value's bits, as the library reads them: a negative one is large.</summary>
        public ulong this[int index] => View.Size switch
        {
            1 => View.Read<byte>(index),
            2 => View.Read<ushort>(index),
            4 => View.Read<uint>(index),
            _ => View.Read<ulong>(index),
        };

        public static Column Of<T>(T[] values) where T : unmanaged => Of((ReadOnlySpan<T>)values);
        public static Column Of<T>(Span<T> values) where T : unmanaged => Of((ReadOnlySpan<T>)values);

        public static Column Of<T>(ReadOnlySpan<T> values) where T : unmanaged =>
            Of(values, static (ref T value) => ref value);

        /// <summary>One member of each struct.</summary>
        public static Column Of<T, TMember>(ReadOnlySpan<T> items, Member<T, TMember> member)
            where T : unmanaged where TMember : unmanaged
        {
            if (!Traits<TMember>.IsInteger)
                throw new ArgumentException(
                    $"a Column needs an integer, an enum or a bool, not {typeof(TMember)}");
            return new Column(Strided.Of(items, member, sizeof(TMember)));
        }

        internal vf_column Pinned(int count, string name) => new()
        {
            first = View.AddressOf(count, name),
            size = (nuint)View.Size,
            stride = (nuint)View.Stride,
        };

        static class Traits<T>
        {
            public static readonly bool IsInteger =
                Type.GetTypeCode(typeof(T)) is >= TypeCode.Boolean and <= TypeCode.UInt64;
        }
    }

    /// <summary>Floats that are read in place. The default is left out.</summary>
    public readonly unsafe ref struct FloatColumn
    {
        internal readonly Strided View;

        internal FloatColumn(Strided view) => View = view;

        public int Count => View.Count;

        public float this[int index] => View.Read<float>(index);

        /// <summary>One member of each struct.</summary>
        public static FloatColumn Of<T>(ReadOnlySpan<T> items, Member<T, float> member)
            where T : unmanaged => new(Strided.Of(items, member, sizeof(float)));

        public static implicit operator FloatColumn(ReadOnlySpan<float> values) => new(Strided.Of(values));
        public static implicit operator FloatColumn(Span<float> values) => (ReadOnlySpan<float>)values;
        public static implicit operator FloatColumn(float[] values) => (ReadOnlySpan<float>)values;

        internal vf_float_column Pinned(int count, string name) =>
            new() { first = (float*)View.AddressOf(count, name), stride = (nuint)View.Stride };
    }

    /// <summary>Vectors that a call may write in place. The default is left out.</summary>
    public readonly unsafe ref struct VectorColumn
    {
        internal readonly Strided View;

        VectorColumn(Strided view) => View = view;

        public int Count => View.Count;

        public Point this[int index] => View.Read<Point>(index);

        /// <summary>The vectors of structs in which a y follows the x that is picked.</summary>
        public static VectorColumn Of<T>(Span<T> items, Member<T, float> x) where T : unmanaged =>
            new(Strided.Of(items, x, sizeof(Point)));

        public static implicit operator VectorColumn(Span<Point> vectors) => new(Strided.Of<Point>(vectors));
        public static implicit operator VectorColumn(Point[] vectors) => (Span<Point>)vectors;

        internal vf_vector_column Pinned(int count, string name) =>
            new() { first = (float*)View.AddressOf(count, name), stride = (nuint)View.Stride };
    }

    /// <summary>
    /// The same bytes of each element of a span. An address, and so whatever is named Pinned, holds
    /// only inside a <c>fixed</c> statement on the view.
    /// </summary>
    readonly unsafe ref struct Strided
    {
        public readonly int Count, Stride, Size;

        // Only the first value, since all of them may be more bytes than a span can count.
        readonly ReadOnlySpan<byte> first;

        public Strided(ReadOnlySpan<byte> first, int count, int stride, int size)
        {
            this.first = first;
            (Count, Stride, Size) = (count, stride, size);
        }

        public bool IsLeftOut => Size == 0;

        public byte* Address
        {
            get { fixed (byte* address = first) return address; }
        }

        public static Strided Of<T>(ReadOnlySpan<T> items) where T : unmanaged => At(items, 0, sizeof(T));

        public static Strided Of<T, TMember>(ReadOnlySpan<T> items, Member<T, TMember> member, int size)
            where T : unmanaged where TMember : unmanaged
        {
            T sample = default;
            long offset;
            fixed (TMember* picked = &Require.NotNull(member, nameof(member))(ref sample))
                offset = (byte*)picked - (byte*)&sample;
            if (offset < 0 || offset > sizeof(T) - size)
                throw new ArgumentException(
                    $"the member that is picked does not start {size} bytes of a {typeof(T)}");
            return At(items, (int)offset, size);
        }

        public ref readonly byte GetPinnableReference() => ref first.GetPinnableReference();

        public T Read<T>(int index) where T : unmanaged
        {
            fixed (byte* values = first) return *(T*)(values + (long)Require.Index(index, Count) * Stride);
        }

        public byte* AddressOf(int count, string name)
        {
            if (!IsLeftOut) Require.Length(Count, count, name);
            return Address;
        }

        public bool Overlaps(void* start, void* end) =>
            Count > 0 && Address < end && start < Address + (long)(Count - 1) * Stride + Size;

        /// <summary>Copies the values with no gaps between them.</summary>
        public void CopyTo(byte* packed)
        {
            long size = (long)Count * Size;
            fixed (byte* values = first)
            {
                if (Stride == Size)
                    Buffer.MemoryCopy(values, packed, size, size);
                else
                    for (byte* from = values, to = packed; to < packed + size; from += Stride, to += Size)
                        CopyValue(from, to);
            }
        }

        void CopyValue(byte* from, byte* to)
        {
            if (Size == sizeof(Point))
                *(Point*)to = *(Point*)from;
            else
                for (int i = 0; i < Size; i++) to[i] = from[i];
        }

        static Strided At<T>(ReadOnlySpan<T> items, int offset, int size) where T : unmanaged
        {
            if (items == default) return default;
            var first = items.IsEmpty ? default : MemoryMarshal.AsBytes(items.Slice(0, 1)).Slice(offset);
            return new Strided(first, items.Length, sizeof(T), size);
        }
    }
}
