// Managed copies of the packed arrays that captures and recordings lend.
using System;

namespace Voroflood
{
    readonly unsafe struct ColumnCopy
    {
        readonly byte[] bytes;
        readonly int size;

        public ColumnCopy(vf_column column, nuint count)
        {
            bytes = Arrays.Copy((byte*)column.first, count * column.size);
            size = (int)column.size;
        }

        public Column View => bytes == null ? default : new Column(new Strided(bytes, bytes.Length / size, size, size));
    }

    sealed unsafe class SitesCopy
    {
        public readonly Point[] Points;
        readonly ColumnCopy teams, active;
        readonly float[] radii, sizes;

        public SitesCopy(vf_points sites, vf_roster roster)
        {
            Points = Arrays.Copy((Point*)sites.xy, sites.count);
            (teams, active) = (new ColumnCopy(roster.teams, sites.count), new ColumnCopy(roster.active, sites.count));
            radii = Arrays.Copy(roster.radii.first, sites.count);
            sizes = Arrays.Copy(roster.sizes.first, sites.count);
        }

        public Roster Roster => new() { Teams = teams.View, Active = active.View, Radii = radii, Sizes = sizes };
    }

    sealed unsafe class ExchangeCopy
    {
        readonly vf_query query; // Its pointers are dead.
        readonly uint k;
        readonly Point[] agents;
        readonly ColumnCopy teams, skips;
        readonly uint[] regions;
        readonly float[] reaches, distances, borders;

        public ExchangeCopy(vf_exchange exchange)
        {
            (query, k) = (exchange.query, exchange.k);
            nuint count = query.agents.count, ranks = count * Math.Max(k, 1);
            agents = Arrays.Copy((Point*)query.agents.xy, count);
            (teams, skips) = (new ColumnCopy(query.agent_teams, count), new ColumnCopy(query.skips, count));
            reaches = Arrays.Copy(query.reaches.first, count);
            regions = Arrays.Copy(exchange.answers.regions, ranks);
            distances = Arrays.Copy(exchange.answers.distances, ranks);
            borders = Arrays.Copy(exchange.answers.borders, count);
        }

        public Exchange View => new()
        {
            Query = new Query(query, agents) { AgentTeams = teams.View, Skips = skips.View, Reaches = reaches },
            K = k,
            Regions = regions,
            Distances = distances,
            Borders = borders,
        };
    }

    sealed unsafe class CrowdCopy
    {
        readonly Point[] positions, velocities, wanted, goals;
        readonly float[] radii, speeds;
        readonly float radius, speed;
        readonly ColumnCopy active, holding, floodIds;
        readonly Map map;
        readonly Flood[] floods;

        public CrowdCopy(vf_crowd crowd, Map map = null, Flood[] floods = null)
        {
            nuint count = crowd.count;
            positions = Arrays.Copy((Point*)crowd.positions.first, count);
            velocities = Arrays.Copy((Point*)crowd.velocities.first, count);
            wanted = Arrays.Copy((Point*)crowd.wanted.first, count);
            goals = Arrays.Copy((Point*)crowd.goals.first, count);
            (radii, speeds) = (Arrays.Copy(crowd.radii.first, count), Arrays.Copy(crowd.speeds.first, count));
            (active, holding) = (new ColumnCopy(crowd.active, count), new ColumnCopy(crowd.holding, count));
            floodIds = new ColumnCopy(crowd.flood_ids, count);
            (radius, speed, this.map, this.floods) = (crowd.radius, crowd.speed, map, floods);
        }

        public Crowd View => new()
        {
            Positions = positions,
            Velocities = velocities,
            Radii = radii,
            Speeds = speeds,
            Radius = radius,
            Speed = speed,
            Wanted = wanted,
            Goals = goals,
            Active = active.View,
            Holding = holding.View,
            Map = map,
            Floods = floods,
            FloodIds = floodIds.View,
        };
    }
}
