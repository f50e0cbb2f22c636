using System;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    /// <summary>A value for each site in each column that is given. See teams.h.</summary>
    public ref struct Roster
    {
        public Column Teams;

        /// <summary>A site is active if its value is not 0.</summary>
        public Column Active;

        /// <summary>Weights, which make this a power diagram.</summary>
        public FloatColumn Radii;

        /// <summary>The radius of each unit's body. Nearby queries measure to its rim.</summary>
        public FloatColumn Sizes;

        internal readonly vf_roster Pinned(int count) => new()
        {
            teams = Teams.Pinned(count, nameof(Teams)),
            active = Active.Pinned(count, nameof(Active)),
            radii = Radii.Pinned(count, nameof(Radii)),
            sizes = Sizes.Pinned(count, nameof(Sizes)),
        };
    }

    /// <summary>
    /// Holds sites, and tells which of them is nearest to any point. An output that is left out is
    /// not computed. See diagram.h, teams.h and raster.h.
    /// </summary>
    public sealed unsafe partial class Diagram : Handle
    {
        public Diagram(Context context) : this(context, DiagramOptions.Default) { }

        public Diagram(Context context, DiagramOptions options)
        {
            using var call = Call.Begin();
            IntPtr created;
            vf_diagram_create(call.Read(NotNull(context, nameof(context))), &options, &created).Check();
            Adopt(created, context);
        }

        internal Diagram(Recording lender, in vf_recorded_object lent)
        {
            Adopt(lent.diagram, lender, isLent: true);
            SiteCount = (int)lent.sites.count;
        }

        /// <summary>Inactive sites included.</summary>
        public int SiteCount { get; private set; }

        /// <summary>Replaces the sites with a copy of these, all active and on team 0.</summary>
        public void SetSites(Points sites)
        {
            using var call = Change();
            fixed (byte* xy = sites.View) vf_diagram_set_sites(handle, sites.Pinned).Check();
            SiteCount = sites.Count;
        }

        /// <summary>Takes a graph's sites and radii under the same ids.</summary>
        public void SetSites(Graph graph)
        {
            using var call = Change();
            IntPtr source = call.Read(NotNull(graph, nameof(graph)));
            vf_diagram_set_sites_from_graph(handle, source).Check();
            SiteCount = (int)vf_graph_capacities(source).Ids;
        }

        /// <summary>Replaces the sites and their roster.</summary>
        public void SetUnits(Points sites, in Roster roster)
        {
            using var call = Change();
            fixed (byte* xy = sites.View, teams = roster.Teams.View, active = roster.Active.View,
                   radii = roster.Radii.View, sizes = roster.Sizes.View)
            {
                vf_roster columns = roster.Pinned(sites.Count);
                vf_diagram_set_units(handle, sites.Pinned, &columns).Check();
            }
            SiteCount = sites.Count;
        }

        /// <summary>Changes the columns that are given, and keeps the rest.</summary>
        public void SetRoster(in Roster roster)
        {
            using var call = Change();
            fixed (byte* teams = roster.Teams.View, active = roster.Active.View,
                   radii = roster.Radii.View, sizes = roster.Sizes.View)
            {
                vf_roster columns = roster.Pinned(SiteCount);
                vf_diagram_set_roster(handle, &columns).Check();
            }
        }

        /// <summary>Writes each agent's nearest site, its distance, and that to the nearest border.</summary>
        public void Locate(Points agents, Span<uint> regions = default, Span<float> distances = default,
                           Span<float> borders = default)
        {
            using var call = Read();
            fixed (byte* xy = agents.View)
            fixed (uint* r = &Optional(regions, agents.Count, nameof(regions)))
            fixed (float* d = &Optional(distances, agents.Count, nameof(distances)),
                   b = &Optional(borders, agents.Count, nameof(borders)))
            {
                var fields = new vf_fields { regions = r, distances = d, borders = b };
                vf_diagram_locate(handle, agents.Pinned, &fields).Check();
            }
        }

        /// <summary>As <see cref="Locate"/>, and also writes how many agents each site has.</summary>
        public void CountAgents(Points agents, Span<uint> counts, Span<uint> regions = default,
                                Span<float> distances = default, Span<float> borders = default)
        {
            using var call = Read();
            Apart(counts.Overlaps(regions), nameof(counts), nameof(regions));
            fixed (byte* xy = agents.View)
            fixed (uint* c = &Needed(counts, SiteCount, nameof(counts)),
                   r = &Optional(regions, agents.Count, nameof(regions)))
            fixed (float* d = &Optional(distances, agents.Count, nameof(distances)),
                   b = &Optional(borders, agents.Count, nameof(borders)))
            {
                var fields = new vf_fields { regions = r, distances = d, borders = b };
                vf_diagram_count_agents(handle, agents.Pinned, &fields, c).Check();
            }
        }

        /// <summary>Writes where the warp moves each point.</summary>
        public void Warp(Points points, Span<Point> moved)
        {
            using var call = Read();
            fixed (byte* xy = points.View)
            fixed (Point* m = &Needed(moved, points.Count, nameof(moved)))
                vf_diagram_warp(handle, points.Pinned, m).Check();
        }

        /// <summary>Writes what <see cref="Locate"/> gives at each pixel, from the row at the least y.</summary>
        public void Rasterize(RasterOptions options, Span<uint> regions = default,
                              Span<float> distances = default, Span<float> borders = default)
        {
            using var call = Read();
            double count = options.ElementCount;
            fixed (uint* r = &Optional(regions, count, nameof(regions)))
            fixed (float* d = &Optional(distances, count, nameof(distances)),
                   b = &Optional(borders, count, nameof(borders)))
            {
                var fields = new vf_fields { regions = r, distances = d, borders = b };
                vf_diagram_rasterize(handle, &options, &fields).Check();
            }
        }

        /// <summary>Writes the team that holds each pixel, or <see cref="Vf.NoTeam"/> out of reach.</summary>
        public void RasterizeTeams(RasterOptions options, Span<byte> owners,
                                   float reach = float.PositiveInfinity)
        {
            using var call = Read();
            fixed (byte* o = &Needed(owners, options.ElementCount, nameof(owners)))
                vf_diagram_rasterize_teams(handle, &options, reach, o).Check();
        }

        /// <summary>Grows organic regions from the sites. See organic.h.</summary>
        public void Grow(GrowthOptions options, Span<uint> regions, Span<float> arrivals = default)
        {
            using var call = Read();
            fixed (uint* r = &Needed(regions, options.Grid.PixelCount, nameof(regions)))
            fixed (float* a = &Optional(arrivals, options.Grid.PixelCount, nameof(arrivals)))
                vf_diagram_grow(handle, &options, r, a).Check();
        }

        /// <summary>Starts <see cref="Locate"/>, for the sites and the agents as they are now.</summary>
        public Request SubmitLocate(Points agents, Memory<uint> regions = default,
                                    Memory<float> distances = default, Memory<float> borders = default)
        {
            using var call = Read();
            using var submission = Root.Requests.Open(this);
            vf_fields fields = Pin(submission, agents.Count, regions, distances, borders);
            var copy = new Points(submission.Copy(agents.View));
            IntPtr request;
            vf_diagram_submit_locate(handle, copy.Pinned, &fields, &request).Check();
            return submission.Accept(request);
        }

        /// <summary>Starts <see cref="Rasterize"/>, for the sites as they are now.</summary>
        public Request SubmitRasterize(RasterOptions options, Memory<uint> regions = default,
                                       Memory<float> distances = default, Memory<float> borders = default)
        {
            using var call = Read();
            using var submission = Root.Requests.Open(this);
            vf_fields fields = Pin(submission, options.ElementCount, regions, distances, borders);
            IntPtr request;
            vf_diagram_submit_rasterize(handle, &options, &fields, &request).Check();
            return submission.Accept(request);
        }

        private protected override void Destroy()
        {
            Root.Requests.FinishAllOf(this);
            vf_diagram_destroy(handle);
        }

        static vf_fields Pin(Submission submission, double count, Memory<uint> regions,
                             Memory<float> distances, Memory<float> borders)
        {
            return new vf_fields
            {
                regions = submission.Pin(regions, count, nameof(regions)),
                distances = submission.Pin(distances, count, nameof(distances)),
                borders = submission.Pin(borders, count, nameof(borders)),
            };
        }
    }
}
