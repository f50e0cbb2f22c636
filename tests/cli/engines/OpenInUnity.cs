// Runs a bake's importer against FakeUnity.cs, and writes where the terrains have their ground, for
// import_test.c to judge. Each line is metres east, metres north and the values there.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;

public static class OpenInUnity
{
    public static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        VorofloodImporter.Import(arguments[0]);
        using (StreamWriter heights = File.CreateText("heights"), weights = File.CreateText("weights"))
        {
            foreach (Terrain terrain in Terrain.All)
            {
                TerrainData data = terrain.terrainData;
                float bottom = terrain.transform.localPosition.y;
                Write(heights, terrain, data.heightmapResolution,
                    (x, z) => new[] { bottom + data.Heights[z, x] * data.size.y });
                Write(weights, terrain, data.alphamapResolution,
                    (x, z) => data.terrainLayers.Select((_, layer) => data.Alphamaps[z, x, layer]).ToArray());
                CheckNeighbours(terrain);
            }
        }
    }

    // Unity puts the first and last samples of both kinds of map on a terrain's edges.
    static void Write(TextWriter file, Terrain terrain, int side, Func<int, int, float[]> valuesAt)
    {
        Vector3 corner = terrain.transform.localPosition, size = terrain.terrainData.size;
        for (int i = 0; i < side * side; i++)
        {
            double east = corner.x + (double)size.x * (i % side) / (side - 1);
            double north = corner.z + (double)size.z * (i / side) / (side - 1);
            file.WriteLine($"{east} {north} {string.Join(" ", valuesAt(i % side, i / side))}");
        }
    }

    static void CheckNeighbours(Terrain terrain)
    {
        Vector3 corner = terrain.transform.localPosition, size = terrain.terrainData.size;
        Terrain[] found =
        {
            At(corner.x - size.x, corner.z),
            At(corner.x, corner.z + size.z),
            At(corner.x + size.x, corner.z),
            At(corner.x, corner.z - size.z),
        };
        if (!found.SequenceEqual(terrain.LeftTopRightBottom))
        {
            throw new InvalidOperationException($"the terrain at {corner.x}, {corner.z} has wrong neighbours");
        }
    }

    static Terrain At(float x, float z) => Terrain.All.Find(terrain =>
        Math.Abs(terrain.transform.localPosition.x - x) + Math.Abs(terrain.transform.localPosition.z - z) < 0.01);
}
