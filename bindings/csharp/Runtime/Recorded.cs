// What a recording gives. Whatever a kind of call or object does not have is empty, null or 0.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Voroflood
{
    public readonly struct RecordedFrame
    {
        /// <summary>The game's.</summary>
        public readonly ulong Number;

        public readonly int CallCount;
        public readonly BackendInfo Backend;

        internal RecordedFrame(vf_recorded_frame frame) =>
            (Number, CallCount, Backend) = (frame.number, (int)frame.call_count, new BackendInfo(frame.backend));
    }

    /// <summary>A call, in the form in which it was made.</summary>
    public sealed unsafe class RecordedCall
    {
        readonly ExchangeCopy exchange;
        readonly CrowdCopy crowd;

        internal RecordedCall(vf_recorded_call call, RouteQuery[] queries, Route[] routes)
        {
            (Kind, Backend, Seconds, Count) = (call.kind, call.backend, call.seconds, (int)call.count);
            (ObjectId, MapId, Time, Step) = (call.@object, call.map, call.time, call.step);
            (exchange, crowd) = (new ExchangeCopy(call.exchange), new CrowdCopy(call.crowd));
            (RouteQueries, Routes) = (queries, routes);
            Counts = Arrays.Copy(call.counts, call.count);
            Within = Arrays.Copy(call.within, (nuint)(Counts?.Sum(count => count) ?? 0));
            Pairs = Arrays.Copy(call.pairs, call.pair_count);
            FloodRegions = Arrays.Copy(call.flow.regions, call.count);
            FloodCosts = Arrays.Copy(call.flow.costs, call.count);
            FloodDirections = Arrays.Copy(call.flow.directions, call.count);
            FloodLinks = Arrays.Copy(call.flow.links, call.count);
            Moved = Arrays.Copy(call.moved, call.count);
        }

        public CallKind Kind { get; }
        public Backend Backend { get; }

        /// <summary>How long it took.</summary>
        public float Seconds { get; }

        /// <summary>Of its diagram, flood or map.</summary>
        public uint ObjectId { get; }

        /// <summary>Of the map that blocks a nearby query's view.</summary>
        public uint MapId { get; }

        /// <summary>Of its sites, agents, edits or routes.</summary>
        public int Count { get; }

        public Exchange Exchange => exchange.View;

        /// <summary>Of the sites within each agent's reach.</summary>
        public uint[] Counts { get; }

        /// <summary>Those sites, one agent's after another's.</summary>
        public uint[] Within { get; }

        public SitePair[] Pairs { get; }
        public uint[] FloodRegions { get; }
        public float[] FloodCosts { get; }
        public Point[] FloodDirections { get; }
        public uint[] FloodLinks { get; }
        public RouteQuery[] RouteQueries { get; }
        public Route[] Routes { get; }

        /// <summary>Before its step, and without its map and floods, which a seek gives.</summary>
        public Crowd Crowd => crowd.View;

        public double Time { get; }
        public float Step { get; }

        /// <summary>Where the step left each active agent.</summary>
        public Point[] Moved { get; }
    }

    /// <summary>One of the game's objects, built again. It can be asked, but not changed.</summary>
    public sealed unsafe class RecordedObject
    {
        readonly SitesCopy sites;

        internal RecordedObject(Recording lender, in vf_recorded_object lent, Map mapOfFlood)
        {
            (Id, Revision) = (lent.id, lent.revision);
            (DiagramOptions, MapOptions, FloodOptions) = (lent.options, lent.shape, lent.flood_options);
            if (lent.diagram != IntPtr.Zero) Diagram = new Diagram(lender, lent);
            if (lent.map != IntPtr.Zero) Map = mapOfFlood ?? new Map(lender, lent);
            if (lent.flood != IntPtr.Zero) Flood = new Flood(Map, lent.flood);
            sites = new SitesCopy(lent.sites, lent.roster);
            Placed = Arrays.Copy(lent.placed, lent.placed_count)?.Select(edit => new MapEdit(edit)).ToArray();
            FloodSites = Arrays.Copy(lent.flood_sites, lent.flood_site_count);
        }

        public uint Id { get; }

        /// <summary>Is new whenever a seek has changed the object, or a flood's map.</summary>
        public ulong Revision { get; }

        public Diagram Diagram { get; }
        public DiagramOptions DiagramOptions { get; }
        public ReadOnlySpan<Point> Sites => sites.Points;
        public Roster Roster => sites.Roster;

        /// <summary>A flood has its map too.</summary>
        public Map Map { get; }

        public MapOptions MapOptions { get; }

        /// <summary>A map's obstacles and links.</summary>
        public MapEdit[] Placed { get; }

        public Flood Flood { get; }
        public FloodOptions FloodOptions { get; }

        /// <summary>By id. An inactive one is at NaN.</summary>
        public FloodSite[] FloodSites { get; }
    }

    /// <summary>The game at one moment.</summary>
    public sealed unsafe class RecordedWorld
    {
        readonly List<RecordedObject> objects = new();
        readonly Dictionary<(NameKind Kind, uint Id), string> names = new();
        readonly CrowdCopy crowd;

        internal RecordedWorld(Recording lender, vf_recorded_world world)
        {
            for (nuint i = 0; i < world.object_count; i++)
                objects.Add(new RecordedObject(lender, world.objects[i], MapAt(world.objects[i].map)));
            for (nuint i = 0; i < world.name_count; i++)
                names[(world.names[i].kind, world.names[i].id)] = Utf8.Read(world.names[i].text);
            Flood[] floods = Arrays.Copy(world.crowd.floods, world.crowd.flood_count)?.Select(FloodAt).ToArray();
            crowd = new CrowdCopy(world.crowd, MapAt(world.crowd.map), floods);
        }

        /// <summary>In order of id.</summary>
        public IReadOnlyList<RecordedObject> Objects => objects;

        public IReadOnlyDictionary<(NameKind Kind, uint Id), string> Names => names;

        /// <summary>If the next call is a crowd's step, a copy of that crowd, with its map and floods.</summary>
        public Crowd Crowd => crowd.View;

        Map MapAt(IntPtr map) => objects.Find(each => each.Map?.DangerousGetHandle() == map)?.Map;

        Flood FloodAt(IntPtr flood) => objects.Find(each => each.Flood?.DangerousGetHandle() == flood).Flood;
    }

    /// <summary>Where a difference is in one of the two recordings.</summary>
    public readonly struct DifferencePlace
    {
        /// <summary>Indexes. A call that was not made has the frame's count of calls.</summary>
        public readonly int Frame, Call;

        public readonly string Value;

        internal unsafe DifferencePlace(vf_difference_place place) =>
            (Frame, Call, Value) = ((int)place.frame, (int)place.call, Utf8.Read(place.value));
    }

    /// <summary>Where two recordings first differ.</summary>
    public readonly struct Difference
    {
        public readonly DifferenceKind Kind;
        public readonly int FramesCompared;
        public readonly DifferencePlace A, B;
        public readonly CallKind Call;

        /// <summary>Such as "agent" and "position". The subject is empty for the call as a whole.</summary>
        public readonly string Subject, Field;

        /// <summary>Of that subject, or <see cref="Vf.NoRegion"/>.</summary>
        public readonly uint Index;

        internal unsafe Difference(vf_difference found)
        {
            (Kind, FramesCompared, Call, Index) = (found.kind, (int)found.frames_compared, found.call, found.index);
            (A, B) = (new DifferencePlace(found.a), new DifferencePlace(found.b));
            (Subject, Field) = (Utf8.Read(found.subject), Utf8.Read(found.field));
        }
    }
}
