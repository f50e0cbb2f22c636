using System;

namespace Voroflood
{
    public partial struct Point : IEquatable<Point>
    {
        public static bool operator ==(Point a, Point b) => a.X == b.X && a.Y == b.Y;
        public static bool operator !=(Point a, Point b) => !(a == b);

        public readonly bool Equals(Point other) => X.Equals(other.X) && Y.Equals(other.Y);
        public override readonly bool Equals(object other) => other is Point point && Equals(point);
        public override readonly int GetHashCode() => X.GetHashCode() * 31 + Y.GetHashCode();
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public partial struct Window
    {
        internal readonly double ElementCount => (double)Width * Height;

        /// <summary>All zero stands for the whole.</summary>
        internal readonly Window OrWhole(uint width, uint height) =>
            (X | Y | Width | Height) == 0 ? new Window(0, 0, width, height) : this;

        /// <summary>From the first element to the last, where a stride of 0 is the width.</summary>
        internal readonly double ElementsAt(nuint rowStride) =>
            rowStride == 0 ? ElementCount : (Height - 1.0) * (ulong)rowStride + Width;
    }

    public partial struct PixelGrid
    {
        public PixelGrid(uint width, uint height) : this(width, height, default) { }

        internal readonly double PixelCount => (double)Width * Height;
    }

    public partial struct RasterOptions
    {
        internal readonly double ElementCount => Window.OrWhole(Width, Height).ElementsAt(RowStride);
    }
}
