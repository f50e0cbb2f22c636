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
        readonly Point[] sites, agents;
        readonly uint[] teams, active, agentTeams, skips, regions;
        readonly float[] radii, sizes, reaches, distances, borders;
        readonly vf_query asked; // Its pointers are dead.
        readonly uint k;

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
                nuint count = frame.sites.count;
                sites = Arrays.Copy((Point*)frame.sites.xy, count);
                teams = Arrays.Copy((uint*)frame.roster.teams.first, count);
                active = Arrays.Copy((uint*)frame.roster.active.first, count);
                radii = Arrays.Copy(frame.roster.radii.first, count);
                sizes = Arrays.Copy(frame.roster.sizes.first, count);

                (asked, k, count) = (frame.exchange.query, frame.exchange.k, frame.exchange.query.agents.count);
                agents = Arrays.Copy((Point*)asked.agents.xy, count);
                agentTeams = Arrays.Copy((uint*)asked.agent_teams.first, count);
                skips = Arrays.Copy((uint*)asked.skips.first, count);
                reaches = Arrays.Copy(asked.reaches.first, count);
                regions = Arrays.Copy(frame.exchange.answers.regions, count * Math.Max(k, 1));
                distances = Arrays.Copy(frame.exchange.answers.distances, count * Math.Max(k, 1));
                borders = Arrays.Copy(frame.exchange.answers.borders, count);
            }
            finally
            {
                vf_capture_destroy(capture);
            }
        }

        public uint Format { get; }
        public BackendInfo Backend { get; }
        public DiagramOptions Options { get; }
        public ReadOnlySpan<Point> Sites => sites;
        public ReadOnlySpan<Point> Agents => agents;

        public Roster Roster =>
            new() { Teams = Column.Of(teams), Active = Column.Of(active), Radii = radii, Sizes = sizes };

        public Exchange Exchange => new()
        {
            Query = new Query(asked, agents)
            {
                AgentTeams = Column.Of(agentTeams),
                Skips = Column.Of(skips),
                Reaches = reaches,
            },
            K = k,
            Regions = regions,
            Distances = distances,
            Borders = borders,
        };
    }
}
