// Stands in for the little of Unity that the importer uses, and is strict about the order of calls.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    public class Object
    {
        public string name;
        public bool IsAsset;
        public static void DestroyImmediate(Object _) { }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    public struct Color32
    {
        public byte r, g, b, a;

        public static implicit operator Color(Color32 c) =>
            new Color { r = c.r / 255f, g = c.g / 255f, b = c.b / 255f, a = c.a / 255f };
    }

    public struct Color
    {
        public float r, g, b, a;
        public float this[int channel] => new[] { r, g, b, a }[channel];
    }

    public static class ColorUtility
    {
        public static bool TryParseHtmlString(string text, out Color colour)
        {
            colour = new Color();
            return Regex.IsMatch(text, "^#[0-9a-f]{6}$") ? true : throw new FormatException(text);
        }
    }

    public class Texture2D : Object
    {
        Color32[] pixels;

        public Texture2D(int width, int height) => pixels = new Color32[width * height];
        public void SetPixel(int x, int y, Color colour) { }
        public void Apply() { }
        public Color32[] GetPixels32() => pixels;

        // Reads an RGBA PNG whose rows are unfiltered or have the Sub filter. Its last row comes first.
        public void LoadImage(byte[] png)
        {
            Func<int, int> numberAt = at => png.Skip(at).Take(4).Aggregate(0, (sum, b) => sum << 8 | b);
            var packed = new MemoryStream();
            for (int at = 8; at < png.Length; at += 12 + numberAt(at))
            {
                packed.Write(png, at + 8, numberAt(at + 4) == 0x49444154 ? numberAt(at) : 0);
            }
            packed.Position = 2;
            var rows = new BinaryReader(new DeflateStream(packed, CompressionMode.Decompress));
            int width = numberAt(16), height = numberAt(20);
            pixels = new Color32[width * height];
            for (int y = height - 1; y >= 0; y--)
            {
                int filter = rows.ReadByte();
                byte[] row = rows.ReadBytes(4 * width);
                for (int i = 0; i < row.Length; i += 4)
                {
                    for (int k = i; k < i + 4 && i > 0; k++)
                    {
                        row[k] += (byte)(filter * row[k - 4]);
                    }
                    pixels[y * width + i / 4] =
                        new Color32 { r = row[i], g = row[i + 1], b = row[i + 2], a = row[i + 3] };
                }
            }
        }
    }

    public class TerrainLayer : Object
    {
        public Texture2D diffuseTexture;
    }

    public class TerrainData : Object
    {
        int resolution = 33;
        public int alphamapResolution = 512;
        public Vector3 size;
        public TerrainLayer[] terrainLayers;
        public float[,] Heights;
        public float[,,] Alphamaps;

        public int heightmapResolution
        {
            get => resolution;
            set
            {
                resolution = value;
                size = new Vector3();
            }
        }

        public void SetHeights(int x, int y, float[,] heights) => Heights = heights;

        public void SetAlphamaps(int x, int y, float[,,] map) =>
            Alphamaps = IsAsset && map.GetLength(2) == terrainLayers.Length ? map : null;
    }

    public class Transform
    {
        public Transform parent;
        public Vector3 localPosition;
    }

    public class GameObject : Object
    {
        public readonly Transform transform = new Transform();
        public object Component;

        public GameObject(string name) => this.name = name;
        public T GetComponent<T>() => (T)Component;
    }

    public class Terrain : Object
    {
        public static readonly List<Terrain> All = new List<Terrain>();
        public Transform transform;
        public TerrainData terrainData;
        public bool allowAutoConnect;
        public Terrain[] LeftTopRightBottom;

        public static GameObject CreateTerrainGameObject(TerrainData data)
        {
            var made = new GameObject("Terrain");
            All.Add(new Terrain { transform = made.transform, terrainData = data });
            made.Component = All.Last();
            return made;
        }

        public void SetNeighbors(Terrain left, Terrain top, Terrain right, Terrain bottom) =>
            LeftTopRightBottom = new[] { left, top, right, bottom };
    }

    // Fills public fields by name, and skips other members.
    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            var tokens = Regex.Matches(json, @"""(\\.|[^""])*""|[\[\]{}]|[^\s,:\[\]{}]+").Cast<Match>();
            return (T)Read(new Queue<string>(tokens.Select(match => match.Value)), typeof(T));
        }

        static object Read(Queue<string> tokens, Type type)
        {
            string token = tokens.Dequeue();
            if (token == "[")
            {
                var items = new System.Collections.ArrayList();
                while (tokens.Peek() != "]")
                {
                    items.Add(Read(tokens, type?.GetElementType()));
                }
                tokens.Dequeue();
                return type == null ? null : items.ToArray(type.GetElementType());
            }
            if (token == "{")
            {
                object made = type != null && type.IsSerializable ? Activator.CreateInstance(type) : null;
                for (string key = tokens.Dequeue(); key != "}"; key = tokens.Dequeue())
                {
                    var field = type?.GetField(key.Trim('"'));
                    object value = Read(tokens, field?.FieldType);
                    field?.SetValue(made, value);
                }
                return made;
            }
            return type == null ? null : Convert.ChangeType(token.Trim('"'), type, CultureInfo.InvariantCulture);
        }
    }
}

namespace UnityEditor
{
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string _) { }
    }

    public static class EditorUtility
    {
        public static string OpenFilePanel(string title, string folder, string extension) => "";
    }

    public static class Undo
    {
        public static void RegisterCreatedObjectUndo(UnityEngine.Object made, string name) { }
    }

    public static class AssetDatabase
    {
        static readonly Dictionary<string, object> Assets = new Dictionary<string, object>();

        public static string CreateFolder(string parent, string name) => parent + "/" + name;
        public static string GUIDToAssetPath(string guid) => guid;
        public static void SaveAssets() { }

        public static void CreateAsset(UnityEngine.Object asset, string path)
        {
            Assets.Add(path, asset);
            asset.IsAsset = true;
        }
    }
}
