#pragma warning disable SYSLIB0024 // .NET has only one domain, so Program runs these only under Mono.
using System;
using System.IO;
using System.Threading.Tasks;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    static class MonoTests
    {
        const int Threads = 64;

        // As Unity's editor does on each change to a script.
        public static void ADomainUnloadsWithWhatAGameForgot()
        {
            static int CountThreads() => Directory.GetDirectories("/proc/self/task").Length;
            int before = CountThreads();
            var domain = AppDomain.CreateDomain("scripts");
            domain.CreateInstance(typeof(Game).Assembly.FullName, typeof(Game).FullName);
            Assert(CountThreads() > before + Threads / 2);
            Assert(Task.Run(() => AppDomain.Unload(domain)).Wait(TimeSpan.FromSeconds(60)));
            Assert(CountThreads() < before + Threads / 2);
        }

        sealed class Game
        {
            static Request unfinished;

            public Game()
            {
                new Context(new ContextOptions { Backend = Backend.Cpu, Threads = Threads }).AllocatePinned<float>(1);
                var diagram = new Diagram(new Ledger().NewContext((_, _) => { }));
                diagram.SetSites(new Point[1]);
                diagram.SubmitLocate(new Point[50000], new uint[50000]).Wait();
                unfinished = diagram.SubmitLocate(new Point[50000], new uint[50000]);
                GC.Collect();
            }
        }
    }
}
