using System;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    /// <summary>Who asks, and which sites each accepts. See nearby.h.</summary>
    public unsafe ref struct Query
    {
        /// <summary>Infinite by default.</summary>
        public float Reach;

        /// <summary>The set of teams that any agent accepts, a bit for each. All by default.</summary>
        public uint Teams;

        /// <summary>The set that each agent accepts.</summary>
        public Column AgentTeams;

        /// <summary>A site that each agent passes over, or <see cref="Vf.NoRegion"/>.</summary>
        public Column Skips;

        /// <summary>Each agent's own reach, which counts where it is less than <see cref="Reach"/>.</summary>
        public FloatColumn Reaches;

        readonly byte allowsZeros;

        internal Query(vf_query start, Points agents)
        {
            this = default;
            (Reach, Teams, Relation, allowsZeros) = (start.reach, start.teams, start.relation, start.allows_zeros);
            Agents = agents;
        }

        public Points Agents { readonly get; internal set; }

        /// <summary>Unless this is Unrelated, the agents are the sites.</summary>
        public Relation Relation { get; }

        /// <summary>These agents accept every site.</summary>
        public static Query From(Points agents) => new(vf_query_from(default), agents);

        /// <summary>Each site looks for others, which is the fastest way for units to ask.</summary>
        public static Query AmongSites(Relation relation) => new(vf_query_among_sites(relation), default);

        internal readonly int AgentCount(Diagram diagram) =>
            Relation == Relation.Unrelated ? Agents.Count : diagram.SiteCount;

        internal readonly vf_query Pinned(Diagram diagram) => new()
        {
            agents = Agents.Pinned,
            relation = Relation,
            reach = Reach,
            teams = Teams,
            agent_teams = AgentTeams.Pinned(AgentCount(diagram), nameof(AgentTeams)),
            skips = Skips.Pinned(AgentCount(diagram), nameof(Skips)),
            reaches = Reaches.Pinned(AgentCount(diagram), nameof(Reaches)),
            allows_zeros = allowsZeros,
        };

        /// <summary>A list is counted and then written, and must have the same length both times.</summary>
        internal readonly void RequireApart(void* start, void* end, string name) =>
            Apart(Agents.View.Overlaps(start, end) || AgentTeams.View.Overlaps(start, end) ||
                  Skips.View.Overlaps(start, end) || Reaches.View.Overlaps(start, end), name, "the query");
    }

    public sealed unsafe partial class Diagram
    {
        /// <summary>Writes each agent's k nearest sites, nearest first, from element <c>agent * k</c>.</summary>
        public void Nearest(in Query query, uint k, Span<uint> sites = default, Span<float> distances = default) =>
            Nearest(null, query, k, sites, distances);

        /// <summary>As <see cref="Nearest(in Query, uint, Span{uint}, Span{float})"/>, but not through walls.</summary>
        public void NearestInSight(Map map, in Query query, uint k, Span<uint> sites = default,
                                   Span<float> distances = default) =>
            Nearest(NotNull(map, nameof(map)), query, k, sites, distances);

        /// <summary>Starts to find the nearest, for the sites and the agents as they are now.</summary>
        public Request SubmitNearest(in Query query, uint k, Memory<uint> sites = default,
                                     Memory<float> distances = default)
        {
            using var call = Read();
            using var submission = Root.Requests.Open(this);
            double count = (double)query.AgentCount(this) * k;
            uint* s = submission.Pin(sites, count, nameof(sites));
            float* d = submission.Pin(distances, count, nameof(distances));
            Query copy = query;
            copy.Agents = new Points(submission.Copy(query.Agents.View));
            copy.AgentTeams = new Column(submission.Copy(query.AgentTeams.View));
            copy.Skips = new Column(submission.Copy(query.Skips.View));
            copy.Reaches = new FloatColumn(submission.Copy(query.Reaches.View));
            vf_query asked = copy.Pinned(this);
            IntPtr request;
            vf_diagram_submit_nearest(handle, &asked, k, s, d, &request).Check();
            return submission.Accept(request);
        }

        /// <summary>Writes how many sites each agent has within reach.</summary>
        public void CountWithin(in Query query, Span<uint> counts)
        {
            using var call = Read();
            fixed (byte* xy = query.Agents.View, teams = query.AgentTeams.View, skips = query.Skips.View,
                   reaches = query.Reaches.View)
            fixed (uint* c = &Needed(counts, query.AgentCount(this), nameof(counts)))
            {
                vf_query asked = query.Pinned(this);
                vf_diagram_count_within(handle, &asked, c).Check();
            }
        }

        /// <summary>
        /// Lists the sites within each agent's reach: those of agent i run from <c>starts[i]</c> up to
        /// <c>starts[i + 1]</c>. If they do not fit, it writes only the starts and the count, and is false.
        /// </summary>
        public bool TryListWithin(in Query query, Span<nuint> starts, Span<uint> sites, out int count)
        {
            using var call = Read();
            fixed (byte* xy = query.Agents.View, teams = query.AgentTeams.View, skips = query.Skips.View,
                   reaches = query.Reaches.View)
            fixed (nuint* first = &Needed(starts, query.AgentCount(this) + 1.0, nameof(starts)))
            fixed (uint* s = sites)
            {
                query.RequireApart(s, s + sites.Length, nameof(sites));
                vf_query asked = query.Pinned(this);
                nuint found = 0;
                Status status = vf_diagram_within(handle, &asked, first, s, (nuint)sites.Length, &found);
                return Fits(status, found, sites.Length, out count);
            }
        }

        /// <summary>
        /// Lists each pair of sites of which either finds the other. If they do not fit, it gives only
        /// the count, and is false.
        /// </summary>
        public bool TryListPairs(in Query query, Span<SitePair> pairs, out int count)
        {
            using var call = Read();
            fixed (byte* xy = query.Agents.View, teams = query.AgentTeams.View, skips = query.Skips.View,
                   reaches = query.Reaches.View)
            fixed (SitePair* p = pairs)
            {
                query.RequireApart(p, p + pairs.Length, nameof(pairs));
                vf_query asked = query.Pinned(this);
                nuint found = 0;
                Status status = vf_diagram_pairs_within(handle, &asked, p, (nuint)pairs.Length, &found);
                return Fits(status, found, pairs.Length, out count);
            }
        }

        void Nearest(Map walls, in Query query, uint k, Span<uint> sites, Span<float> distances)
        {
            using var call = Read();
            double count = (double)query.AgentCount(this) * k;
            fixed (byte* xy = query.Agents.View, teams = query.AgentTeams.View, skips = query.Skips.View,
                   reaches = query.Reaches.View)
            fixed (uint* s = &Optional(sites, count, nameof(sites)))
            fixed (float* d = &Optional(distances, count, nameof(distances)))
            {
                vf_query asked = query.Pinned(this);
                (walls == null
                    ? vf_diagram_nearest(handle, &asked, k, s, d)
                    : vf_map_nearest_in_sight(call.Read(walls), handle, &asked, k, s, d)).Check();
            }
        }

        static bool Fits(Status status, nuint found, int capacity, out int count)
        {
            count = checked((int)found);
            if (count <= capacity || status != Status.ErrorLimit) status.Check();
            return count <= capacity;
        }
    }
}
