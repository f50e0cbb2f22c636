using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    static class CallbackTests
    {
        static readonly Point[] Sites = Scattered(20), Agents = Scattered(50000);
        static readonly Point[] BadSites = { new(float.NaN, 0) };

        public static void TheLogGetsTheCause()
        {
            var messages = new List<(LogLevel, string)>();
            using var context = new Context(new ContextOptions { Log = (level, text) => messages.Add((level, text)) });
            using var diagram = new Diagram(context);
            GC.Collect();
            var failure = AssertThrows<VorofloodException>("site 0", () => diagram.SetSites(BadSites));
            AssertSame(messages, new[] { (LogLevel.Error, failure.Message) });
        }

        public static void EachJobRunsOnceWhateverTheJobSystemDoes()
        {
            uint[] nearest = NearestByBruteForce(Sites, Agents);
            foreach (JobSystem jobs in new JobSystem[]
            {
                (count, job) => Parallel.For(0, count, _ => job()),
                (count, job) => Parallel.For(0, 3 * count, _ => job()),
                (_, job) => Task.Run(job),
                (_, _) => { },
            })
            {
                int batches = 0;
                using Context context = new Ledger().NewContext(jobs + ((_, _) => batches++));
                using Diagram diagram = DiagramOf(Sites, context: context);
                var regions = new uint[Agents.Length];
                diagram.Locate(Agents, regions);
                AssertSame(regions, nearest);
                Assert(batches > 0);
            }
        }

        public static void WhatACallbackThrowsComesOutOfTheCall()
        {
            var ledger = new Ledger();
            using (Context context = ledger.NewContext((_, _) => throw new TimeoutException("busy")))
            using (Diagram diagram = DiagramOf(Sites, context: context))
            {
                AssertThrows<TimeoutException>("busy", () => diagram.Locate(Agents, new uint[Agents.Length]));
                ledger.Failure = new InsufficientMemoryException("over budget");
                AssertThrows<InsufficientMemoryException>("over budget", () => new Graph(diagram));
                AssertThrows<InsufficientMemoryException>("over budget", () => ledger.NewContext());
            }
            AssertEqual(ledger.BlockCount, 0);
        }

        public static void ACallbackCannotWaitForItsOwnCall()
        {
            Diagram diagram = null;
            using var context = new Context(new ContextOptions { Log = (_, _) => diagram.SetSites(Sites) });
            using (diagram = new Diagram(context))
            {
                AssertThrows<InvalidOperationException>("Diagram", () => diagram.SetSites(BadSites));
                diagram.SetSites(Sites);
                AssertEqual(diagram.SiteCount, Sites.Length);
            }
        }
    }
}
