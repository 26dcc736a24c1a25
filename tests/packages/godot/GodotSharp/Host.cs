using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Godot;

/// <summary>Loads a game and runs its main loop as Godot does:  GodotSharp GAME.dll [PROJECT FOLDER, for the editor]</summary>
public static class Host
{
    private const double PhysicsStep = 0.02;

    public static SceneTree Tree { get; } = new();

    public static List<string> Output { get; } = new();

    public static Dictionary<string, Variant> Settings { get; } = new();

    public static Dictionary<string, Func<double>> Monitors { get; } = new();

    internal static string? ProjectFolder { get; private set; }

    /// <summary>Real time pays for the physics steps. The scale is read once, and multiplies both deltas.</summary>
    public static void Iterate(double seconds, params Node[] nodes)
    {
        double scale = Engine.TimeScale, steps = Engine.Fraction + seconds / PhysicsStep;
        (Time.Seconds, Engine.Fraction) = (Time.Seconds + seconds, steps % 1);
        nodes = [.. nodes, .. nodes.SelectMany(node => node.Children)];
        Node[] active = Array.FindAll(nodes, node => !Tree.Paused || node.ProcessMode == Node.ProcessModeEnum.Always);
        Array.Sort(active, (a, b) => a.ProcessPhysicsPriority - b.ProcessPhysicsPriority);
        for (; steps >= 1; steps--)
        {
            Array.ForEach(active, node => node._PhysicsProcess(PhysicsStep * scale));
        }

        Array.Sort(active, (a, b) => a.ProcessPriority.CompareTo(b.ProcessPriority));
        Array.ForEach(active, node => node._Process(seconds * scale));
    }

    private static void Main(string[] arguments)
    {
        if (arguments.Length == 1)
        {
            Call(Assembly.LoadFrom(arguments[0]), "Play");
            return;
        }

        ProjectFolder = arguments[1];
        for (int build = 0; build < 2; build++)
        {
            WeakReference context = Edit(arguments[0]);
            for (int attempt = 0; context.IsAlive; attempt++)
            {
                if (attempt == 20)
                {
                    throw new InvalidOperationException("the game's assembly did not unload");
                }

                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference Edit(string path)
    {
        var context = new EditorContext(Path.GetDirectoryName(path)!);
        Assembly game = context.LoadFromAssemblyName(new AssemblyName(Path.GetFileNameWithoutExtension(path)));
        Call(game, "UseAsATool");
        Call(game, "Play");
        context.Unload();
        return new WeakReference(context, trackResurrection: true);
    }

    private static void Call(Assembly game, string name) => game.GetType("Game")!.GetMethod(name)!.Invoke(null, null);

    /// <summary>Loads from memory, which leaves an assembly with no location.</summary>
    private sealed class EditorContext(string folder) : AssemblyLoadContext(isCollectible: true)
    {
        protected override Assembly? Load(AssemblyName name)
        {
            string path = Path.Combine(folder, $"{name.Name}.dll");
            return name.Name != "GodotSharp" && File.Exists(path) ? LoadFromStream(new MemoryStream(File.ReadAllBytes(path))) : null;
        }
    }
}
