// The part of GodotSharp that the addon uses, under Godot's names. What Godot lacks is in Host, or internal.
using System;
using System.Collections.Generic;

namespace Godot;

public class SceneTree
{
    public bool Paused { get; set; }
}

public class Node
{
    public enum ProcessModeEnum : long { Inherit, Pausable, WhenPaused, Always, Disabled }

    public enum InternalMode : long { Disabled, Front, Back }

    public ProcessModeEnum ProcessMode { get; set; }

    public int ProcessPriority { get; set; }

    public int ProcessPhysicsPriority { get; set; }

    internal List<Node> Children { get; } = new();

    public SceneTree GetTree() => Host.Tree;

    public void AddChild(Node node, bool forceReadableName, InternalMode @internal) => Children.Add(node);

    public virtual void _EnterTree() { }

    public virtual void _PhysicsProcess(double delta) { }

    public virtual void _Process(double delta) { }

    public virtual void _ExitTree() { }
}

public readonly struct Variant(bool value)
{
    public static implicit operator Variant(bool from) => new(from);

    public bool AsBool() => value;
}

public readonly struct Callable(Func<double> function)
{
    internal Func<double> Function => function;

    public static Callable From(Func<double> func) => new(func);
}

public class SignalAwaiter
{
    public bool IsCompleted => true;

    public void OnCompleted(Action continuation) => continuation();

    public Variant[] GetResult() => [];
}

public static class Performance
{
    public static void AddCustomMonitor(string id, Callable callable) => Host.Monitors.Add(id, callable.Function);

    public static void RemoveCustomMonitor(string id) => Host.Monitors.Remove(id);
}

public static class Engine
{
    public static double TimeScale { get; set; } = 1;

    internal static double Fraction { get; set; }

    public static bool IsEditorHint() => false;

    public static double GetPhysicsInterpolationFraction() => Fraction;
}

public static class Time
{
    internal static double Seconds { get; set; } = 5;

    public static ulong GetTicksUsec() => (ulong)Math.Round(Seconds * 1e6);
}

public static class OS
{
    public static bool HasFeature(string tagName) => tagName == (Host.ProjectFolder == null ? "template" : "editor");
}

public static class ProjectSettings
{
    public static bool HasSetting(string name) => Host.Settings.ContainsKey(name);

    public static Variant GetSetting(string name, Variant defaultValue) => Host.Settings.GetValueOrDefault(name, defaultValue);

    public static string GlobalizePath(string path) => path.Replace("res:/", Host.ProjectFolder);
}

public static class GD
{
    public static void Print(string what) => Host.Output.Add(what);

    public static void Print(params object[] what) => Print(string.Concat(what));

    public static void PushWarning(string message) => Print($"WARNING: {message}");

    public static void PushError(string message) => Print($"ERROR: {message}");
}
