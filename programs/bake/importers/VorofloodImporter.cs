// Makes Unity terrains of a voroflood bake. Copy this file into Assets/Editor, leave the bake
// outside Assets, and choose Tools > Import Voroflood Bake.
#if UNITY_EDITOR
using System;
using System.IO;
using UnityEditor;
using UnityEngine;

public static class VorofloodImporter
{
    const int Format = 2;
    const float TopCode = 65535;
    const int CoversPerFile = 4;

    // What is read of world.json, under its own names.
    [Serializable]
    public class Manifest
    {
        public int format;
        public Numbers import;
        public string[] covers;
        public string[] cover_colours;
        public Tile[] tiles;
    }

    [Serializable]
    public class Numbers
    {
        public float total_terrain_width;
        public float total_terrain_length;
        public float terrain_height;
        public int tiles_x;
        public int tiles_z;
        public int heightmap_resolution;
        public int control_texture_resolution;
    }

    [Serializable]
    public class Tile
    {
        public float[] position;
        public Files files;
    }

    [Serializable]
    public class Files
    {
        public string height;
        public string weights0;
        public string weights1;
    }

    [MenuItem("Tools/Import Voroflood Bake...")]
    public static void ChooseAndImport()
    {
        string path = EditorUtility.OpenFilePanel("Choose a bake's world.json", "", "json");
        if (!string.IsNullOrEmpty(path))
        {
            Import(path);
        }
    }

    // Saves the terrains' data in a new folder of Assets, and returns their parent in the scene.
    public static GameObject Import(string manifestPath)
    {
        Manifest world = JsonUtility.FromJson<Manifest>(File.ReadAllText(manifestPath));
        if (world.format != Format || world.import == null || world.import.tiles_x == 0)
        {
            throw new InvalidDataException(
                manifestPath + " is not from a bake with --preset unity and this script's format");
        }

        string bake = Path.GetDirectoryName(Path.GetFullPath(manifestPath));
        string name = Path.GetFileName(bake);
        string assets = AssetDatabase.GUIDToAssetPath(AssetDatabase.CreateFolder("Assets", name));
        bool hasWeights = !string.IsNullOrEmpty(world.tiles[0].files.weights0);
        TerrainLayer[] layers = hasWeights ? CreateLayers(world, assets) : null;

        var parent = new GameObject(name);
        var terrains = new Terrain[world.tiles.Length];
        for (int i = 0; i < terrains.Length; i++)
        {
            Tile tile = world.tiles[i];
            string tileName = Path.GetFileNameWithoutExtension(tile.files.height);
            TerrainData data = CreateData(world.import, assets + "/" + tileName + ".asset");
            data.SetHeights(0, 0, ReadHeights(bake, tile.files, data.heightmapResolution));
            if (hasWeights)
            {
                data.terrainLayers = layers;
                data.SetAlphamaps(0, 0, ReadWeights(bake, tile.files, data.alphamapResolution));
            }

            GameObject ground = Terrain.CreateTerrainGameObject(data);
            ground.name = tileName;
            ground.transform.parent = parent.transform;
            float[] at = tile.position;
            ground.transform.localPosition = new Vector3(at[0], at[1], at[2]);
            terrains[i] = ground.GetComponent<Terrain>();
        }
        Connect(terrains, world.import.tiles_x);
        AssetDatabase.SaveAssets();
        Undo.RegisterCreatedObjectUndo(parent, "Import " + name);
        return parent;
    }

    // Each has a plain colour, for an artist to replace.
    static TerrainLayer[] CreateLayers(Manifest world, string assets)
    {
        var layers = new TerrainLayer[world.covers.Length];
        for (int i = 0; i < layers.Length; i++)
        {
            ColorUtility.TryParseHtmlString(world.cover_colours[i], out Color colour);
            colour.a = 0; // Terrain shaders read it as smoothness.
            var texture = new Texture2D(1, 1);
            texture.SetPixel(0, 0, colour);
            texture.Apply();
            string path = assets + "/" + world.covers[i];
            AssetDatabase.CreateAsset(texture, path + ".asset");
            layers[i] = new TerrainLayer { diffuseTexture = texture };
            AssetDatabase.CreateAsset(layers[i], path + ".terrainlayer");
        }
        return layers;
    }

    // A new resolution changes the size, and splat maps are saved only with data that is an asset.
    static TerrainData CreateData(Numbers numbers, string path)
    {
        var data = new TerrainData
        {
            heightmapResolution = numbers.heightmap_resolution,
            alphamapResolution = numbers.control_texture_resolution,
            size = new Vector3(
                numbers.total_terrain_width / numbers.tiles_x,
                numbers.terrain_height,
                numbers.total_terrain_length / numbers.tiles_z),
        };
        AssetDatabase.CreateAsset(data, path);
        return data;
    }

    // The file's rows run from the south, as Unity's do.
    static float[,] ReadHeights(string bake, Files files, int side)
    {
        byte[] codes = File.ReadAllBytes(Path.Combine(bake, files.height));
        var heights = new float[side, side];
        for (int i = 0; i < side * side; i++)
        {
            heights[i / side, i % side] = BitConverter.ToUInt16(codes, 2 * i) / TopCode;
        }
        return heights;
    }

    // A texture's pixels run from the bottom row, which is the south.
    static float[,,] ReadWeights(string bake, Files files, int side)
    {
        string[] paths = { files.weights0, files.weights1 };
        var weights = new float[side, side, paths.Length * CoversPerFile];
        for (int file = 0; file < paths.Length; file++)
        {
            var texture = new Texture2D(1, 1);
            texture.LoadImage(File.ReadAllBytes(Path.Combine(bake, paths[file])));
            Color32[] pixels = texture.GetPixels32();
            UnityEngine.Object.DestroyImmediate(texture);
            for (int i = 0; i < side * side; i++)
            {
                Color pixel = pixels[i];
                for (int channel = 0; channel < CoversPerFile; channel++)
                {
                    weights[i / side, i % side, file * CoversPerFile + channel] = pixel[channel];
                }
            }
        }
        return weights;
    }

    // Tiles go row by row from the north-west. Unity does not save neighbours, but finds them again.
    static void Connect(Terrain[] terrains, int columns)
    {
        for (int i = 0; i < terrains.Length; i++)
        {
            terrains[i].allowAutoConnect = true;
            terrains[i].SetNeighbors(
                i % columns > 0 ? terrains[i - 1] : null,
                i >= columns ? terrains[i - columns] : null,
                i % columns < columns - 1 ? terrains[i + 1] : null,
                i + columns < terrains.Length ? terrains[i + columns] : null);
        }
    }
}
#endif
