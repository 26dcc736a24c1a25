#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using Aura;
using Unity.Jobs;
using UnityEngine;
using UnityEngine.LowLevel;
using static Aura.Tests.Expect;
using Stage = UnityEngine.PlayerLoop;
#if UNITY_EDITOR
using UnityEditor;
#endif

/// <summary>Plays the assembled package several times in one domain, as the editor does with domain reload off.</summary>
internal static class Game
{
    private const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;
    private const string Late = "Update <Update> Scene <PreLateUpdate> Render <PostLateUpdate> Idle Present Cleanup";
    private const string UnityAlone = "<EarlyUpdate> <PreUpdate> <Update> <PreLateUpdate> <PostLateUpdate>";

    private static readonly List<string> s_ran = new();

    private static void Main()
    {
        var plays = new List<Action>
        {
            KeepsItsOwnStep, FollowsFixedUpdate, KeepsOthersSystems, EndsMidFrame, Logs, Orbits, MarksSystems, JobsWaitForUnity,
        };
#if UNITY_EDITOR
        plays.Add(EndsBeforeAReload);
        Initialize<InitializeOnLoadMethodAttribute>();
        Contains("play mode", Throws<InvalidOperationException>(() => AuraLoop.Install()).Message);
#endif
        plays.ForEach(Play);
        Console.WriteLine($"{plays.Count} passed, 0 failed");
    }

    private static void Play(Action play)
    {
        Type[] stages =
        {
            typeof(Stage.EarlyUpdate), typeof(Stage.FixedUpdate), typeof(Stage.PreUpdate), typeof(Stage.Update),
            typeof(Stage.PreLateUpdate), typeof(Stage.PostLateUpdate),
        };
        PlayerLoop.SetPlayerLoop(new() { subSystemList = Array.ConvertAll(stages, type => Holding(type, Noting($"<{type.Name}>"))) });
#if UNITY_EDITOR
        var editorTool = new Scheduler();
        EditorApplication.Raise(PlayModeStateChange.ExitingEditMode);
        True(editorTool.IsDisposed);
#endif
        Player.Play();
        Initialize<RuntimeInitializeOnLoadMethodAttribute>();
        play();
        new Scheduler().AddSystem(Phase.Update, _ => { });
        Player.Quit();
#if UNITY_EDITOR
        // An OnDestroy, which comes after `quitting`.
        AuraLoop.Install();
        Player.Stop();
        EditorApplication.Raise(PlayModeStateChange.EnteredEditMode);
#endif
        NothingIsLeft();
        Sequence("", Player.Console);
    }

    private static void KeepsItsOwnStep()
    {
        Engine engine = Traced(new() { Scheduler = new() { FixedDt = 0.01 } });
        True(AuraLoop.Install() == engine && AuraLoop.Engine == engine);
        Contains("Uninstall", Throws<InvalidOperationException>(() => AuraLoop.Install(new())).Message);
        Equal($"<EarlyUpdate> <FixedUpdate> <PreUpdate> Platform Input Tasks Fixed Fixed {Late}", Frame(0.025f));
        Near(0.5, engine.Scheduler.Stats.Alpha);

        (double dt, double realDt) = (-1, -1);
        engine.Scheduler.AddSystem(Phase.Update, frame => (dt, realDt) = (frame.Dt, frame.RealDt));
        foreach ((float seconds, float scale) in new[] { (0.0101f, 0.5f), (0.02f, 0), (2, 1f) })
        {
            Time.timeScale = scale;
            Frame(seconds);
            Near(Time.deltaTime, dt);
            Near(Math.Min(seconds, 1.0 / 3), realDt);
        }

        Equal(0.0, engine.Scheduler.Stats.DroppedSeconds);
    }

    private static void FollowsFixedUpdate()
    {
        AuraLoop.FollowsFixedUpdate = true;
        Scheduler scheduler = Traced().Scheduler;
        scheduler.AddSystem(Phase.Fixed, frame => Near(Time.fixedDeltaTime, frame.Dt));
        const string Early = "<EarlyUpdate> Platform Input Tasks";
        Equal($"{Early} <PreUpdate> {Late}", Frame(0.01f));
        Equal($"{Early} Fixed <FixedUpdate> Fixed <FixedUpdate> <PreUpdate> {Late}", Frame(0.035f));
        Near(0.25, scheduler.Stats.Alpha);
        Time.timeScale = 0;
        Equal($"{Early} <PreUpdate> {Late}", Frame(0.1f));
    }

    private static void KeepsOthersSystems()
    {
        Traced();
        // Another package moves all of Update, with Aura's system, into a group of its own.
        PlayerLoopSystem loop = PlayerLoop.GetCurrentPlayerLoop();
        loop.subSystemList[3] = Holding(typeof(Game), Noting("other"), loop.subSystemList[3]);
        PlayerLoop.SetPlayerLoop(loop);
        AuraLoop.Install();
        Equal($"<EarlyUpdate> <PreUpdate> other Platform Input Tasks {Late}", Frame(0.001f));
        Equal(6, Ours(PlayerLoop.GetCurrentPlayerLoop()));
        AuraLoop.Uninstall();
        NothingIsLeft();
        Equal(UnityAlone.Replace("<Update>", "other <Update>"), Frame(0.001f));
    }

    private static void EndsMidFrame()
    {
        Traced().Scheduler.AddSystem(Phase.Update, _ => AuraLoop.Uninstall());
        Equal(UnityAlone.Replace("<Update>", "Platform Input Tasks Update <Update>"), Frame(0.001f));
        NothingIsLeft();
        Traced().Dispose();
        Equal(UnityAlone, Frame(0.001f));
        Traced();
        Contains(Late, Frame(0.001f));
    }

    private static void Logs()
    {
        Engine engine = Traced();
        engine.Logger.Info("{0}");
        engine.Logger.CreateChild("net").Warn("lost");
        engine.Logger.Error("down");
        engine.Scheduler.AddSystem("bad", Phase.Update, _ => throw new FormatException());
        Contains(Late, Frame(0.001f));
        Frame(0.001f);
        Equal(4, Player.Console.Count);
        Sequence("Log: {0} Warning: [net] lost Error: down", Player.Console.GetRange(0, 3));
        Contains("Error: [aura] 'bad' in UPDATE", Player.Console[3]);
        Contains(nameof(Logs), Player.Console[3]);
        Player.Console.Clear();
    }

    private static void MarksSystems()
    {
        Scheduler scheduler = AuraLoop.Install().Scheduler;
        List<string> samples = Player.Samples = new();
        scheduler.AddSystem("camera", Phase.Update, _ => samples.Add("ran"));
        scheduler.AddSystem("größe", Phase.Render, _ => { });
        Frame(0.001f);
        Player.Samples = null;
#if ENABLE_PROFILER
        Sequence("<camera> ran </camera> <größe> </größe>", samples);
#else
        Sequence("ran", samples);
#endif
    }

    private static void JobsWaitForUnity()
    {
        static IEnumerator Load()
        {
            yield return new AsyncOperation();
            s_ran.Add("loaded");
            yield return default(JobHandle);
            s_ran.Add($"completed{Player.JobCompletions}");
        }

        Budget budget = AuraLoop.Install().Scheduler.Budget;
        budget.IsUnbounded = true;
        new Jobs(budget).Push(Load());
        Equal(UnityAlone, Frame(0.001f));
        Player.IsOperationDone = true;
        Equal($"{UnityAlone} loaded", Frame(0.001f));
        Equal(UnityAlone, Frame(0.001f));
        Player.IsJobDone = true;
        Equal($"{UnityAlone} completed1", Frame(0.001f));
    }

    private static void Orbits()
    {
        var orbit = new Orbit();
        typeof(Orbit).GetMethod("OnEnable", Private)!.Invoke(orbit, null);
        Frame(0.25f);
        Near(Math.Sin(0.15), orbit.transform.position.y);
        Player.Quit();
        typeof(Orbit).GetMethod("OnDisable", Private)!.Invoke(orbit, null);
    }

#if UNITY_EDITOR
    private static void EndsBeforeAReload()
    {
        Traced().AddPlugin("saver", null, _ => s_ran.Add("saved"));
        Frame(0.001f);
        new Tasks().Post(() => { });
        AuraRuntime.UnhandledError = _ => throw new InvalidOperationException("a handler outlived its play");
        AssemblyReloadEvents.Raise();
        NothingIsLeft();
        Equal("saved", s_ran[s_ran.Count - 1]);
        Logs();
    }
#endif

    private static void NothingIsLeft()
    {
        Equal((0L, 0L, 0), (AuraRuntime.LiveHandles, AuraRuntime.LiveCallbacks, Ours(PlayerLoop.GetCurrentPlayerLoop())));
        True(AuraLoop.Engine == null && !AuraLoop.FollowsFixedUpdate);
    }

    private static Engine Traced(EngineOptions? options = null)
    {
        Engine engine = AuraLoop.Install(options);
        foreach (Phase phase in Enum.GetValues(typeof(Phase)))
        {
            engine.Scheduler.AddSystem(phase, _ => s_ran.Add($"{phase}"));
        }

        return engine;
    }

    private static string Frame(float seconds)
    {
        s_ran.Clear();
        Player.Frame(seconds);
        return string.Join(" ", s_ran);
    }

    private static PlayerLoopSystem Noting(string name) => new() { updateDelegate = () => s_ran.Add(name) };

    private static PlayerLoopSystem Holding(Type type, params PlayerLoopSystem[] systems) =>
        new() { type = type, subSystemList = systems };

    private static int Ours(PlayerLoopSystem system)
    {
        int count = system.type == typeof(AuraLoop) ? 1 : 0;
        Array.ForEach(system.subSystemList ?? Array.Empty<PlayerLoopSystem>(), inner => count += Ours(inner));
        return count;
    }

    private static void Initialize<TAttribute>()
    {
        foreach (Type type in typeof(AuraLoop).Assembly.GetTypes())
        {
            MethodInfo[] marked = Array.FindAll(type.GetMethods(Private), method => method.IsDefined(typeof(TAttribute)));
            Array.ForEach(marked, method => method.Invoke(null, null));
        }
    }
}
