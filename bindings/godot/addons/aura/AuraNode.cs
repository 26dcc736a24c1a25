#nullable enable

namespace Aura
{
    using System;
    using Godot;

    /// <summary>The autoload that runs one engine from Godot's main loop. Use it from the main thread.</summary>
    public partial class AuraNode : Node
    {
        private static FrameDriver? s_driver;
        private static bool s_isInTree, s_hasLeft;
        private static bool? s_splitsFrame;
        private FrameDriver? _driver;
        private AuraFrameEnd? _frameEnd;
        private ulong _lastMicroseconds;

        /// <summary>The engine. Other autoloads can use it whatever their order. It ends when this one leaves the tree.</summary>
        public static Engine Engine => (s_driver ??= CreateEarly()).Engine;

        /// <summary>Whether Fixed runs with each physics step, rather than at the engine's own step.</summary>
        public static bool FollowsPhysics { get; set; }

        /// <summary>
        /// Whether Render and the phases after it wait until every node's <c>_Process</c> has run. It starts as the
        /// project setting <c>aura/frame/split</c>.
        /// </summary>
        public static bool SplitsFrame
        {
            get => s_splitsFrame ??= ProjectSettings.GetSetting("aura/frame/split", false).AsBool();
            set => s_splitsFrame = value;
        }

        /// <inheritdoc/>
        public override void _EnterTree()
        {
            if (s_isInTree)
            {
                GD.PushError("[aura] a second AuraNode does nothing; remove it and use the autoload");
                return;
            }

            s_isInTree = true;
            _driver = s_driver ??= Create();
            _lastMicroseconds = Time.GetTicksUsec();
            // Menus, tasks and queues go on in a pause.
            ProcessMode = ProcessModeEnum.Always;
            ProcessPriority = ProcessPhysicsPriority = -1000;
            if (_frameEnd == null)
            {
                _frameEnd = new AuraFrameEnd { ProcessMode = ProcessModeEnum.Always, ProcessPriority = int.MaxValue };
                AddChild(_frameEnd, false, InternalMode.Back);
            }

            _frameEnd.Driver = _driver;
            AuraMonitors.Add(_driver.Engine);
        }

        /// <inheritdoc/>
        public override void _PhysicsProcess(double delta) => Synchronized()?.Tick(delta);

        /// <inheritdoc/>
        public override void _Process(double delta)
        {
            ulong now = Time.GetTicksUsec();
            Synchronized()?.BeginFrame(delta, Godot.Engine.TimeScale, (now - _lastMicroseconds) / 1e6);
            _lastMicroseconds = now;
            _driver?.SetAlpha(Godot.Engine.GetPhysicsInterpolationFraction());
            if (SplitsFrame)
            {
                _driver?.RunThrough(Phase.Scene);
            }
            else
            {
                _driver?.EndFrame();
            }
        }

        /// <inheritdoc/>
        public override void _ExitTree()
        {
            if (_driver != null)
            {
                AuraMonitors.Remove();
                _driver.Dispose();
                s_driver = _driver = _frameEnd!.Driver = null;
                (s_isInTree, s_hasLeft) = (false, true);
            }
        }

        private static FrameDriver Create()
        {
            var driver = new FrameDriver();
            driver.Engine.Logger.AddSink(AuraLifetime.Print);
            return driver;
        }

        /// <summary>For an autoload that enters the tree before this one.</summary>
        private static FrameDriver CreateEarly()
        {
            string? problem =
                Godot.Engine.IsEditorHint() ? "does not run in the editor; in a tool script, make an Engine and call Step"
                : !ProjectSettings.HasSetting("autoload/AuraNode") ? "is not running; enable the plugin"
                : s_hasLeft ? "has left the tree, and its engine is disposed; use Engine.Scope for clean-up that needs it"
                : null;
            return problem == null ? Create() : throw new InvalidOperationException($"the Aura autoload {problem}");
        }

        private FrameDriver? Synchronized()
        {
            if (_driver != null)
            {
                _driver.FollowsHostStep = FollowsPhysics;
                _driver.SetHostPaused(GetTree().Paused);
            }

            return _driver;
        }
    }
}
