using System;
using System.Collections.Generic;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    /// <summary>The random land of tests/flood/land.c.</summary>
    sealed class Land
    {
        public enum Kind { Rooms, Rubble, Patches, Wild }

        public readonly MapOptions Shape = MapOptions.Default;
        public readonly FloodOptions Options = FloodOptions.Default;
        public readonly float[] Costs;
        public readonly FloodSite[] Sites;

        readonly Rng seeded;

        public Land(Rng seeded, Kind kind, int longestSide)
        {
            this.seeded = seeded;
            (Shape.Width, Shape.Height) = (1 + seeded.Below(longestSide), 1 + seeded.Below(longestSide));
            Costs = Make((int)(Shape.Width * Shape.Height), _ => 1f);
            int cellsPerBlock = new[] { 50, 3, 30, 1 }[(int)kind];
            for (int i = 0; i < Costs.Length / cellsPerBlock; i++)
                Fill(RandomWindow(cellsPerBlock > 3 ? 8u : 1), RandomCost(kind));
            if (kind != Kind.Rubble && seeded.Below(4) == 0) Options.Radius = seeded.Below(11) / 4f;
            if (seeded.Below(5) == 0) Options.Reach = seeded.Below(30);
            var sites = new List<FloodSite>();
            for (uint wanted = 1 + seeded.Below(6); wanted > 0; wanted--) TryAddSite(sites);
            Sites = sites.ToArray();
        }

        void Fill(Window cells, float cost)
        {
            for (uint y = cells.Y; y < cells.Y + cells.Height; y++)
                Array.Fill(Costs, cost, (int)(y * Shape.Width + cells.X), (int)cells.Width);
        }

        float RandomCost(Kind kind)
        {
            float[] few = { float.PositiveInfinity, 1, 2, 0.5f, 3, 50 };
            if (kind != Kind.Wild) return few[seeded.Below(kind == Kind.Patches ? few.Length : 2)];
            if (seeded.Below(12) == 0) return float.PositiveInfinity;
            return seeded.Between(1, 2) * (1 << (int)seeded.Below(18)) / 64;
        }

        Window RandomWindow(uint longestSide)
        {
            uint x = seeded.Below(Shape.Width), y = seeded.Below(Shape.Height);
            return new Window(x, y, 1 + seeded.Below(Math.Min(Shape.Width - x, longestSide)),
                              1 + seeded.Below(Math.Min(Shape.Height - y, longestSide)));
        }

        void TryAddSite(List<FloodSite> sites)
        {
            for (int tries = 0; tries < 20; tries++)
            {
                Window cells = RandomWindow(4);
                var site = new FloodSite { Position = new Point(cells.X + 0.25f, cells.Y + 0.5f) };
                if (seeded.Below(4) == 0) site.Size = new Point(cells.Width - 0.25f, cells.Height - 0.75f);
                if (seeded.Below(3) == 0) site.HeadStart = seeded.Below(16) - 4f;
                long x = cells.X - (site.Size.X > 0 ? 1L : 0);
                if (x < 0 || float.IsInfinity(Costs[cells.Y * Shape.Width + x])) continue;
                sites.Add(site);
                return;
            }
        }
    }
}
