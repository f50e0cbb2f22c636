// The calls of opencl.h, on the game's own buffers. These take raw OpenCL handles, which nothing can
// check, and need a library that was built with OpenCL.
using System;
using static Voroflood.Native;

namespace Voroflood
{
    /// <summary>How a call is ordered with work on other queues. On its own, the default will do.</summary>
    public ref struct ClOrder
    {
        /// <summary>The events that the call waits for.</summary>
        public ReadOnlySpan<IntPtr> After;

        /// <summary>Unless it is empty, its first element gets the call's own event, which the game releases.</summary>
        public Span<IntPtr> Done;

        internal readonly unsafe vf_cl_order Pinned(IntPtr* after, IntPtr* done) =>
            new() { after_count = (uint)After.Length, after = after, done = done };
    }

    public partial struct ClQuery
    {
        public static ClQuery From(ClPoints agents) => vf_cl_query_from(agents);

        public static ClQuery AmongSites(Relation relation) => vf_cl_query_among_sites(relation);
    }

    public sealed unsafe partial class Context
    {
        /// <summary>A context on the device of an in-order cl_command_queue, which it retains.</summary>
        public static Context OnQueue(IntPtr queue, ContextOptions options = null) =>
            new(options ?? new ContextOptions(), queue);

        /// <summary>As <see cref="Crowd.Step"/>. If an agent is bad, nothing moves, and the wait names it.</summary>
        public Request EnqueueStep(ClCrowd crowd, double time, float seconds, Map map = null,
                                   ReadOnlySpan<Flood> floods = default, ClOrder order = default)
        {
            using var call = Read();
            using var submission = Root.Requests.Open(this);
            IntPtr* handles = stackalloc IntPtr[(int)Vf.MaxCrowdFloods];
            crowd.map = Crowd.Use(call, Access.Read, map, floods, handles);
            crowd.floods = handles;
            crowd.flood_count = (nuint)floods.Length;
            fixed (IntPtr* after = order.After, done = order.Done)
            {
                vf_cl_order events = order.Pinned(after, done);
                IntPtr request;
                vf_crowd_enqueue_step(handle, &crowd, time, seconds, &events, &request).Check();
                return submission.Accept(request);
            }
        }
    }

    public sealed unsafe partial class Diagram
    {
        /// <summary>Replaces the sites and any roster on the device. The wait fails if a site is bad.</summary>
        public Request EnqueueSetSites(ClPoints sites, ClRoster? roster = null, ClOrder order = default)
        {
            using var call = Change();
            using var submission = Root.Requests.Open(this);
            fixed (IntPtr* after = order.After, done = order.Done)
            {
                vf_cl_order events = order.Pinned(after, done);
                IntPtr request;
                (roster is ClRoster columns
                    ? vf_diagram_enqueue_set_units(handle, sites, &columns, &events, &request)
                    : vf_diagram_enqueue_set_sites(handle, sites, &events, &request)).Check();
                SiteCount = (int)sites.Count;
                return submission.Accept(request);
            }
        }

        public void EnqueueLocate(ClPoints agents, ClFields fields, ClOrder order = default)
        {
            using var call = Read();
            fixed (IntPtr* after = order.After, done = order.Done)
            {
                vf_cl_order events = order.Pinned(after, done);
                vf_diagram_enqueue_locate(handle, agents, &fields, &events).Check();
            }
        }

        public void EnqueueCountAgents(ClPoints agents, IntPtr counts, ClFields fields = default,
                                       ClOrder order = default)
        {
            using var call = Read();
            fixed (IntPtr* after = order.After, done = order.Done)
            {
                vf_cl_order events = order.Pinned(after, done);
                vf_diagram_enqueue_count_agents(handle, agents, &fields, counts, &events).Check();
            }
        }

        public void EnqueueRasterize(RasterOptions options, ClFields fields, ClOrder order = default)
        {
            using var call = Read();
            fixed (IntPtr* after = order.After, done = order.Done)
            {
                vf_cl_order events = order.Pinned(after, done);
                vf_diagram_enqueue_rasterize(handle, &options, &fields, &events).Check();
            }
        }

        public void EnqueueRasterizeTeams(RasterOptions options, IntPtr owners,
                                          float reach = float.PositiveInfinity, ClOrder order = default)
        {
            using var call = Read();
            fixed (IntPtr* after = order.After, done = order.Done)
            {
                vf_cl_order events = order.Pinned(after, done);
                vf_diagram_enqueue_rasterize_teams(handle, &options, reach, owners, &events).Check();
            }
        }

        public void EnqueueNearest(ClQuery query, uint k, IntPtr sites = default, IntPtr distances = default,
                                   ClOrder order = default)
        {
            using var call = Read();
            fixed (IntPtr* after = order.After, done = order.Done)
            {
                vf_cl_order events = order.Pinned(after, done);
                vf_diagram_enqueue_nearest(handle, &query, k, sites, distances, &events).Check();
            }
        }
    }
}
