using System;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    /// <summary>
    /// Where a crowd lies in the game's arrays. There is an agent for each position. It goes by its
    /// flood, or else its wanted velocity, or else straight to its goal. See crowd.h and formation.h.
    /// </summary>
    public unsafe ref struct Crowd
    {
        /// <summary>A step reads and writes these.</summary>
        public VectorColumn Positions, Velocities;

        public FloatColumn Radii, Speeds;

        /// <summary>Everyone's, where that column is left out.</summary>
        public float Radius, Speed;

        public VectorColumn Wanted, Goals;

        /// <summary>True of an agent whose value is not 0.</summary>
        public Column Active, Holding;

        /// <summary>The walls, or null for open ground.</summary>
        public Map Map;

        /// <summary>Floods of that map.</summary>
        public ReadOnlySpan<Flood> Floods;

        /// <summary>Each agent's index in the floods, or -1 for none. By default all take the first.</summary>
        public Column FloodIds;

        delegate Status Operation<T>(vf_crowd* crowd, T arguments);

        /// <summary>Moves the crowd on by some seconds. The time is the game's clock.</summary>
        public readonly void Step(Context context, double time, float seconds)
        {
            using var call = Call.Begin();
            Run(call, Access.Read, (context: call.Read(NotNull(context, nameof(context))), time, seconds),
                static (crowd, given) => vf_crowd_step(given.context, crowd, given.time, given.seconds));
        }

        /// <summary>Edits the map so that its floods lead round queues. Its own costs are 1 by default.</summary>
        public readonly void AvoidQueues(ReadOnlySpan<float> ownCosts = default)
        {
            using var call = Call.Begin();
            fixed (float* own = &Optional(ownCosts, NotNull(Map, nameof(Map)).Cells.ElementCount, nameof(ownCosts)))
                Run(call, Access.Change, (IntPtr)own,
                    static (crowd, costs) => vf_crowd_avoid_queues(crowd, (float*)costs));
        }

        /// <summary>Writes a place in a formation to the goal of each active agent.</summary>
        public readonly void FormUp(Context context, FormationOptions options) =>
            FormUp(context, options, null, Positions.Count);

        /// <summary>The same for the agents with these ids. An empty selection is nobody.</summary>
        public readonly void FormUp(Context context, FormationOptions options, ReadOnlySpan<uint> selection)
        {
            fixed (uint* ids = selection) FormUp(context, options, ids, selection.Length);
        }

        /// <summary>
        /// Says why a step would move one agent as it does, and lists the walls and the neighbours that it
        /// heeds. Nobody moves. See explanation.h.
        /// </summary>
        public readonly Explanation Explain(Context context, double time, float seconds, uint agent,
                                            out Influence[] influences)
        {
            using var call = Call.Begin();
            IntPtr owner = call.Read(NotNull(context, nameof(context)));
            Explanation explanation = default;
            Influence[] found = null;
            Run(call, Access.Read, owner, (crowd, on) =>
            {
                Explanation why;
                nuint count;
                vf_crowd_explain(on, crowd, time, seconds, agent, &why, null, 0, &count).Check();
                explanation = why;
                fixed (Influence* first = found = new Influence[count])
                    return vf_crowd_explain(on, crowd, time, seconds, agent, &why, first, count, &count);
            });
            influences = found;
            return explanation;
        }

        /// <summary>Locks a map and its floods, and writes the floods' handles.</summary>
        internal static IntPtr Use(Call call, Access access, Map map, ReadOnlySpan<Flood> floods, IntPtr* handles)
        {
            if (floods.Length > Vf.MaxCrowdFloods)
                throw new ArgumentException($"{floods.Length} floods are over a crowd's limit of {Vf.MaxCrowdFloods}");
            IntPtr walls = map == null ? IntPtr.Zero : call.Use(map, access);
            for (int i = 0; i < floods.Length; i++)
            {
                Flood flood = NotNull(floods[i], nameof(floods));
                if (flood.Parent != map) throw new ArgumentException($"flood {i} is not of the crowd's map");
                // A change is alone with the map, and so with its floods.
                handles[i] = call.Use(flood, access == Access.Change ? Access.Keep : access);
            }
            return walls;
        }

        readonly void FormUp(Context context, FormationOptions options, uint* ids, int count)
        {
            using var call = Call.Begin();
            IntPtr owner = call.Read(NotNull(context, nameof(context)));
            Run(call, Access.Read, (owner, ids: (IntPtr)ids, count, options), static (crowd, given) =>
                vf_crowd_form_up(given.owner, crowd, (uint*)given.ids, (nuint)given.count, &given.options));
        }

        readonly void Run<T>(Call call, Access access, T arguments, Operation<T> operation)
        {
            IntPtr* floods = stackalloc IntPtr[(int)Vf.MaxCrowdFloods];
            int count = Positions.Count;
            fixed (byte* positions = Positions.View, velocities = Velocities.View, radii = Radii.View,
                   speeds = Speeds.View, wanted = Wanted.View, goals = Goals.View, active = Active.View,
                   holding = Holding.View, floodIds = FloodIds.View)
            {
                var crowd = new vf_crowd
                {
                    count = (nuint)count,
                    positions = Positions.Pinned(count, nameof(Positions)),
                    velocities = Velocities.Pinned(count, nameof(Velocities)),
                    radii = Radii.Pinned(count, nameof(Radii)),
                    speeds = Speeds.Pinned(count, nameof(Speeds)),
                    radius = Radius,
                    speed = Speed,
                    wanted = Wanted.Pinned(count, nameof(Wanted)),
                    goals = Goals.Pinned(count, nameof(Goals)),
                    active = Active.Pinned(count, nameof(Active)),
                    holding = Holding.Pinned(count, nameof(Holding)),
                    map = Use(call, access, Map, Floods, floods),
                    floods = floods,
                    flood_count = (nuint)Floods.Length,
                    flood_ids = FloodIds.Pinned(count, nameof(FloodIds)),
                };
                operation(&crowd, arguments).Check();
            }
        }
    }
}
