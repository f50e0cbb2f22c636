// territory.c in C#, as a Unity project would call it. Put the shared library in Assets/Plugins, and
// pin an array of Vector2, or of any struct that has an x and then a y.
using System;
using System.Runtime.InteropServices;

static class Voroflood
{
    [StructLayout(LayoutKind.Sequential)]
    public struct DiagramOptions
    {
        public float MinX, MinY, MaxX, MaxY;
        public float Amplitude, Wavelength;
        public uint Octaves, Seed;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Points
    {
        public IntPtr Xy;
        public UIntPtr Count, Stride;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Fields
    {
        public IntPtr Regions, Distances, Borders;
    }

    const string Library = "voroflood";

    [DllImport(Library)] public static extern int vf_context_create(IntPtr options, out IntPtr context);
    [DllImport(Library)] public static extern void vf_context_destroy(IntPtr context);
    [DllImport(Library)] public static extern DiagramOptions vf_diagram_options_default();
    [DllImport(Library)] public static extern int vf_diagram_create(IntPtr context, ref DiagramOptions options, out IntPtr diagram);
    [DllImport(Library)] public static extern void vf_diagram_destroy(IntPtr diagram);
    [DllImport(Library)] public static extern int vf_diagram_set_sites(IntPtr diagram, Points sites);
    [DllImport(Library)] public static extern int vf_diagram_locate(IntPtr diagram, Points agents, ref Fields fields);
    [DllImport(Library)] static extern IntPtr vf_last_error();

    public static void Check(int status)
    {
        if (status != 0) throw new InvalidOperationException(Marshal.PtrToStringAnsi(vf_last_error()));
    }
}

[StructLayout(LayoutKind.Sequential)]
struct Unit
{
    public float X, Y;
    public int Health;

    public Unit(float x, float y, int health)
    {
        X = x;
        Y = y;
        Health = health;
    }
}

static class Territory
{
    static unsafe Voroflood.Points PointsOf(Unit* units, int count)
    {
        return new Voroflood.Points { Xy = (IntPtr)(&units->X), Count = (UIntPtr)count, Stride = (UIntPtr)sizeof(Unit) };
    }

    // Each frame. The arrays are read in place, so this makes no garbage.
    static unsafe void FindOwners(IntPtr diagram, Unit[] towers, Unit[] soldiers, uint[] owners)
    {
        fixed (Unit* sites = towers, agents = soldiers)
        fixed (uint* regions = owners)
        {
            var fields = new Voroflood.Fields { Regions = (IntPtr)regions };
            Voroflood.Check(Voroflood.vf_diagram_set_sites(diagram, PointsOf(sites, towers.Length)));
            Voroflood.Check(Voroflood.vf_diagram_locate(diagram, PointsOf(agents, soldiers.Length), ref fields));
        }
    }

    static void Main()
    {
        Unit[] towers = { new Unit(200, 300, 900), new Unit(800, 250, 900), new Unit(500, 850, 900) };
        Unit[] soldiers = { new Unit(120, 90, 10), new Unit(640, 700, 10), new Unit(790, 400, 7), new Unit(480, 280, 3) };
        var owners = new uint[soldiers.Length];

        IntPtr context = IntPtr.Zero, diagram = IntPtr.Zero;
        try
        {
            var world = Voroflood.vf_diagram_options_default();
            world.MaxX = world.MaxY = 1000;
            world.Amplitude = 12;
            Voroflood.Check(Voroflood.vf_context_create(IntPtr.Zero, out context));
            Voroflood.Check(Voroflood.vf_diagram_create(context, ref world, out diagram));
            FindOwners(diagram, towers, soldiers, owners);
        }
        finally
        {
            Voroflood.vf_diagram_destroy(diagram);
            Voroflood.vf_context_destroy(context);
        }

        for (int i = 0; i < owners.Length; i++)
            Console.WriteLine($"soldier {i} is on tower {owners[i]}'s ground");
    }
}
