using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Voroflood.Tests.Support;

namespace Voroflood.Tests
{
    static class AbiTests
    {
        const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic;

        static readonly Assembly Binding = typeof(Vf).Assembly;
        static readonly MethodInfo[] Imports =
            Binding.GetType("Voroflood.Native").GetMethods(Any | BindingFlags.Static);

        public static void StructsAreLaidOutAsTheCCompilerHasThem()
        {
            var structs = new HashSet<Type>();
            foreach (MethodInfo import in Imports)
                foreach (ParameterInfo parameter in import.GetParameters().Append(import.ReturnParameter))
                    Collect(parameter.ParameterType, structs);
            Assert(structs.Contains(typeof(Waypoint)));

            var start = new ProcessStartInfo("cc", "-x c -fsyntax-only -Iinclude -DCL_TARGET_OPENCL_VERSION=120 -");
            (start.RedirectStandardInput, start.UseShellExecute) = (true, false);
            using Process compiler = Process.Start(start);
            using (StreamWriter source = compiler.StandardInput)
            {
                source.WriteLine("#include <voroflood/voroflood.h>\n#include <voroflood/opencl.h>");
                foreach (string claim in structs.SelectMany(Claims))
                    source.WriteLine($"_Static_assert({claim}, \"{claim}\");");
            }
            compiler.WaitForExit();
            AssertEqual(compiler.ExitCode, 0);
        }

        public static void EveryFunctionInTheHeadersIsImportedAndCalled()
        {
            string headers = string.Concat(Directory.GetFiles("include/voroflood").Select(File.ReadAllText));
            var declared = Regex.Matches(headers, @"\nVF_API [^(]*?(\w+)\(").Select(match => match.Groups[1].Value);
            AssertSame(Imports.Select(import => import.Name).OrderBy(name => name), declared.OrderBy(name => name));
            Marshal.PrelinkAll(Imports[0].DeclaringType);

            const BindingFlags Own = Any | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;
            byte[] code = Binding.GetTypes()
                .SelectMany(type => type.GetMethods(Own).Concat<MethodBase>(type.GetConstructors(Own)))
                .SelectMany(method => method.GetMethodBody()?.GetILAsByteArray() ?? new byte[0]).ToArray();
            static byte[] CallOf(MethodInfo import) =>
                BitConverter.GetBytes(import.MetadataToken).Prepend((byte)OpCodes.Call.Value).ToArray();
            var uncalled = Imports.Where(import => code.AsSpan().IndexOf(CallOf(import)) < 0);
            AssertEqual(string.Join(" ", uncalled.Select(import => import.Name)), "");
        }

        public static void CallbacksAreAsIl2CppNeedsThem()
        {
            static bool IsForC(Type type) => type.IsDefined(typeof(UnmanagedFunctionPointerAttribute));
            Delegate[] callbacks = Binding.GetTypes().Where(type => !type.ContainsGenericParameters)
                .SelectMany(type => type.GetFields(Any | BindingFlags.Static))
                .Where(field => IsForC(field.FieldType))
                .Select(field => (Delegate)field.GetValue(null)).ToArray();
            AssertEqual(callbacks.Length, Binding.GetTypes().Count(IsForC));
            foreach (Delegate callback in callbacks)
                Assert(callback.Method.IsStatic && callback.Method.CustomAttributes.Any(attribute =>
                    attribute.AttributeType.Name == "MonoPInvokeCallbackAttribute"));
        }

        static void Collect(Type type, HashSet<Type> structs)
        {
            while (type.IsPointer) type = type.GetElementType();
            bool isStruct = type.Assembly == Binding && !type.IsEnum && !type.IsNested;
            if (!isStruct || !structs.Add(type)) return;
            foreach (FieldInfo field in type.GetFields(Any | BindingFlags.Instance)) Collect(field.FieldType, structs);
        }

        static IEnumerable<string> Claims(Type type)
        {
            string name = type == typeof(Rectangle) ? "vf_rect" : "vf_" + InSnakeCase(type.Name).Replace("vf_", "");
            yield return $"sizeof({name}) == {Marshal.SizeOf(type)}";
            foreach (FieldInfo field in type.GetFields(Any | BindingFlags.Instance))
            {
                // The marshaller would give a bool four bytes, and so it fails here.
                Type held =
                    field.FieldType.IsEnum ? typeof(int) : field.FieldType.IsPointer ? typeof(IntPtr) : field.FieldType;
                string member = InSnakeCase(field.Name);
                yield return $"offsetof({name}, {member}) == {Marshal.OffsetOf(type, field.Name)}";
                yield return $"sizeof((({name} *)0)->{member}) == {Marshal.SizeOf(held)}";
            }
        }

        static string InSnakeCase(string name) => Regex.Replace(name, "(?<=.)([A-Z])", "_$1").ToLowerInvariant();
    }
}
