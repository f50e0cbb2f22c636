using System;
using System.Runtime.InteropServices;
using System.Text;
using static Voroflood.Native;

namespace Voroflood
{
    /// <summary>A call failed, and left its objects as they were. The message gives the cause.</summary>
    public sealed class VorofloodException : Exception
    {
        internal VorofloodException(Status status, string cause) : base(cause) => Status = status;

        public Status Status { get; }
    }

    /// <summary>The library's constants and texts.</summary>
    public static unsafe partial class Vf
    {
        /// <summary>Of the native library, as "major.minor.patch".</summary>
        public static string Version => Utf8.Read(vf_version());

        /// <summary>A short sentence.</summary>
        public static string Text(this Status status) => Utf8.Read(vf_status_text(status));

        /// <summary>A short sentence.</summary>
        public static string Text(this Outcome outcome) => Utf8.Read(vf_outcome_text(outcome));

        /// <summary>A few words, such as "crowd step".</summary>
        public static string Text(this CallKind kind) => Utf8.Read(vf_call_text(kind));

        /// <summary>Lower-case words, or null for a value out of range.</summary>
        public static string Name(this Biome biome) => Utf8.Read(vf_biome_name(biome));

        /// <summary>Lower-case words, or null for a value out of range.</summary>
        public static string Name(this Cover cover) => Utf8.Read(vf_cover_name(cover));

        internal static VorofloodException Failure(this Status status) =>
            status == Status.Ok ? null : new VorofloodException(status, Utf8.Read(vf_last_error()));

        internal static void Check(this Status status)
        {
            if (status != Status.Ok) throw status.Failure();
        }
    }

    static unsafe class Utf8
    {
        public static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

        public static string Read(byte* text, int size)
        {
            int length = new ReadOnlySpan<byte>(text, size).IndexOf((byte)0);
            return Encoding.UTF8.GetString(text, length < 0 ? size : length);
        }

        /// <summary>With the NUL that ends it, or null for null.</summary>
        public static byte[] Bytes(string value)
        {
            if (value == null) return null;
            if (value.IndexOf('\0') >= 0) throw new ArgumentException("a text has a NUL in it");
            return Encoding.UTF8.GetBytes(value + '\0');
        }

        public static void Write(string value, byte* text, int size)
        {
            byte[] bytes = Bytes(value ?? "");
            if (bytes.Length > size)
                throw new ArgumentException($"\"{value}\" takes over {size - 1} bytes of UTF-8");
            var place = new Span<byte>(text, size);
            place.Clear();
            bytes.CopyTo(place);
        }
    }
}
