using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Voroflood.Tests
{
    /// <summary>FNV-1a, as hash_bytes in the C tests.</summary>
    sealed class Hash
    {
        public ulong Value = 0xcbf29ce484222325;

        public Hash Add<T>(ReadOnlySpan<T> values) where T : struct
        {
            foreach (byte part in MemoryMarshal.AsBytes(values)) Value = (Value ^ part) * 0x100000001b3;
            return this;
        }

        public Hash Add<T>(T[] values, int? count = null) where T : struct =>
            Add(new ReadOnlySpan<T>(values, 0, count ?? values.Length));

        public Hash Add(Route route) =>
            Add(route.Links).Add(new[] { (double)route.Outcome, route.Length, route.Cost, route.Clearance })
                .Add(route.Points).Add(route.Regions);

        /// <summary>Compares with one of the hashes in a C test's source, so that they stand only there.</summary>
        public void AssertGolden(string file, string subject, int index = 0)
        {
            string source = File.ReadAllText($"tests/{file}_test.c");
            Match test = Regex.Match(source, $@"void {subject}_keep_their_bytes\(.*?\n}}", RegexOptions.Singleline);
            Support.AssertEqual($"0x{Value:x}", Regex.Matches(test.Value, "0x[0-9a-f]{12,}")[index].Value);
        }
    }
}
