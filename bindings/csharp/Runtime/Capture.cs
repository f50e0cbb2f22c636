using System;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    /// <summary>One call that a game made, and what came back. The default is no agents.</summary>
    public ref struct Exchange
    {
        /// <summary>Of a lookup, only the agents are read.</summary>
        public Query Query;

        /// <summary>0 for a lookup, and otherwise how many nearest sites each agent asked for.</summary>
        public uint K;

        /// <summary>The nearest sites go here too.</summary>
        public ReadOnlySpan<uint> Regions;

        public ReadOnlySpan<float> Distances, Borders;
    }

    public sealed unsafe partial class Diagram
    {
        /// <summary>The diagram and one exchange with it, as a file for the viewer. See capture.h.</summary>
        public byte[] Capture(in Exchange exchange = default)
        {
            using var call = Read();
            var bytes = new byte[Capture(exchange, default)];
            Capture(exchange, bytes);
            return bytes;
        }

        /// <summary>
        /// The same into the caller's bytes. Returns their count, and a default span asks only for that.
        /// </summary>
        public int Capture(in Exchange exchange, Span<byte> bytes)
        {
            using var call = Read();
            ref readonly Query query = ref exchange.Query;
            double agents = query.AgentCount(this), count = agents * Math.Max(exchange.K, 1);
            fixed (byte* xy = query.Agents.View, teams = query.AgentTeams.View, skips = query.Skips.View,
                   reaches = query.Reaches.View, first = &Start(bytes))
            fixed (uint* r = &Optional(exchange.Regions, count, nameof(exchange.Regions)))
            fixed (float* d = &Optional(exchange.Distances, count, nameof(exchange.Distances)),
                   b = &Optional(exchange.Borders, agents, nameof(exchange.Borders)))
            {
                var answers = new vf_fields { regions = r, distances = d, borders = b };
                var made = new vf_exchange { query = query.Pinned(this), k = exchange.K, answers = answers };
                nuint size;
                vf_diagram_capture(handle, &made, first, (nuint)bytes.Length, &size).Check();
                return checked((int)size);
            }
        }
    }

    /// <summary>What a capture holds, in the form that the calls to replay it take.</summary>
    public sealed unsafe class Capture
    {
        readonly SitesCopy sites;
        readonly ExchangeCopy exchange;

        /// <summary>Checks the bytes, and copies what they hold.</summary>
        public Capture(Context context, ReadOnlySpan<byte> bytes)
        {
            using var call = Call.Begin();
            IntPtr owner = call.Read(NotNull(context, nameof(context))), capture;
            fixed (byte* first = bytes) vf_capture_open(owner, first, (nuint)bytes.Length, &capture).Check();
            try
            {
                vf_captured_frame frame = vf_capture_frame(capture);
                (Format, Backend, Options) = (frame.format, new BackendInfo(frame.backend), frame.options);
                (sites, exchange) = (new SitesCopy(frame.sites, frame.roster), new ExchangeCopy(frame.exchange));
            }
            finally
            {
                vf_capture_destroy(capture);
            }
        }

        public uint Format { get; }
        public BackendInfo Backend { get; }
        public DiagramOptions Options { get; }
        public ReadOnlySpan<Point> Sites => sites.Points;
        public Roster Roster => sites.Roster;
        public Exchange Exchange => exchange.View;
    }
}
