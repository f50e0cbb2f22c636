// Runs each public method of each class named *Tests, from the root of the checkout.
// The arguments, if any, are the classes or methods to run.
using System;
using System.Linq;
using System.Reflection;

namespace Voroflood.Tests
{
    static class Program
    {
        static int Main(string[] names)
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests"))
                .Where(type => type != typeof(MonoTests) || Type.GetType("Mono.Runtime") != null)
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => names.Length == 0 || names.Contains(test.Name) ||
                    names.Contains(test.DeclaringType.Name))
                .ToArray();
            int failures = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failures} of {tests.Length} passed");
            return failures == 0 && tests.Length > 0 ? 0 : 1;
        }

        static bool Passes(MethodInfo test)
        {
            Console.WriteLine($"{test.DeclaringType.Name}.{test.Name}");
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED: {failure.InnerException}");
                return false;
            }
        }
    }
}
