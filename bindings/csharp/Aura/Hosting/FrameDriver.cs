#nullable enable

namespace Aura
{
    using System;

    /// <summary>
    /// Runs an engine's frames from another engine's loop, which has already measured, clamped and scaled the time.
    /// The loop's calls never throw: a frame that cannot run goes to <see cref="AuraRuntime.UnhandledError"/>, once
    /// until one does run. Use it from one thread.
    /// </summary>
    public sealed class FrameDriver : IDisposable
    {
        private const double ShortestStep = 1e-6, Day = 86400, LongestFrozenFrame = 0.25;

        /// <summary>The highest cap that the library takes.</summary>
        private const int MostSteps = 10_000_000;

        private readonly Scheduler _scheduler;
        private double _lastScale = 1, _ownStep;
        private double? _hostStep;
        private bool _isOpen, _isFrameFollowing, _isFrozen, _isHostPaused, _holdsPause, _isFailing;

        /// <summary>
        /// Makes the engine. The host has already limited the time, so there is no snap, no clamp and no cap on steps
        /// unless the options ask for them.
        /// </summary>
        public FrameDriver(EngineOptions? options = null)
        {
            Engine = new Engine(options);
            _scheduler = Engine.Scheduler;
            _scheduler.SnapMs = options?.Scheduler?.SnapMs ?? 0;
            _scheduler.MaxFrameSeconds = options?.Scheduler?.MaxFrameSeconds ?? Day;
            _scheduler.MaxSubsteps = options?.Scheduler?.MaxSubsteps ?? MostSteps;
#if NET
            // Not on Mono, where the async local that this needs would make every await allocate.
            Engine.Tasks.HostContext = System.Threading.SynchronizationContext.Current;
#endif
        }

        /// <summary>The first frame or step initializes and starts it. While it is stopped, no frame begins.</summary>
        public Engine Engine { get; }

        /// <summary>
        /// Whether Fixed runs on each <see cref="Tick"/>, rather than at the scheduler's own step. A frame that is open
        /// ends the way it began. Under a rollback it has no effect, because the step must not change and the peers
        /// set the pace.
        /// </summary>
        public bool FollowsHostStep { get; set; }

        /// <summary>
        /// Opens a frame, after ending one that the host left open. Under <see cref="FollowsHostStep"/> it runs through
        /// Tasks, so that input comes before the steps.
        /// </summary>
        /// <param name="scaledSeconds">The host's delta, which becomes the <c>Dt</c> of Update and Scene.</param>
        /// <param name="timeScale">The host's scale, which replaces the scheduler's.</param>
        /// <param name="wallSeconds">The time since the last frame by the clock, for when the delta cannot tell.</param>
        public void BeginFrame(double scaledSeconds, double timeScale, double wallSeconds)
        {
            EndFrame();
            double scale = ScaleBehind(scaledSeconds, timeScale, wallSeconds);
            try
            {
                if (_isOpen || !IsRunning())
                {
                    return;
                }

                (_isFrameFollowing, _isFrozen) = (FollowsHostStep && _scheduler.Rollback == null, scale == 0);
                if (!_isFrameFollowing && _hostStep != null)
                {
                    // If this is refused, later frames go on with the host's step.
                    double step = OwnStep();
                    _hostStep = null;
                    _scheduler.FixedDt = step;
                }

                // The scheduler multiplies by the scale, so it is given the time from before the host did.
                double seconds = _isFrozen ? Math.Min(wallSeconds, LongestFrozenFrame) : scaledSeconds / scale;
                _scheduler.TimeScale = scale;
                _scheduler.BeginFrame(seconds, _isFrameFollowing ? FrameFlags.HostTicks : FrameFlags.None);
                _isOpen = true;
            }
            catch (Exception exception)
            {
                Report(exception);
            }

            if (_isFrameFollowing)
            {
                RunThrough(Phase.Tasks);
            }
        }

        /// <summary>
        /// Reports one of the host's physics steps, inside a frame or between two. Under <see cref="FollowsHostStep"/>
        /// it runs Fixed with that <c>Dt</c>, unless the step is under a microsecond.
        /// </summary>
        public void Tick(double seconds)
        {
            try
            {
                bool isFollowing = _isOpen ? _isFrameFollowing : FollowsHostStep;
                // Starting the engine runs its plugins, which may make a rollback.
                if (isFollowing && seconds >= ShortestStep && IsRunning() && _scheduler.Rollback == null)
                {
                    _ownStep = OwnStep();
                    _hostStep = _scheduler.FixedDt = seconds;
                    _scheduler.Tick();
                }
            }
            catch (Exception exception)
            {
                Report(exception);
            }
        }

        /// <summary>
        /// Gives the open frame the host's interpolation fraction. While no steps run, alpha stays where it was, or a
        /// paused scene would shake between its last two states.
        /// </summary>
        public void SetAlpha(double alpha)
        {
            try
            {
                if (_isOpen && _isFrameFollowing && !_isFrozen && !_scheduler.IsPaused)
                {
                    _scheduler.SetAlpha(alpha);
                }
            }
            catch (Exception exception)
            {
                Report(exception);
            }
        }

        /// <summary>Pauses the scheduler with the host. A pause that the game set before the host's outlasts it.</summary>
        public void SetHostPaused(bool isPaused)
        {
            try
            {
                if (isPaused != _isHostPaused)
                {
                    bool wasPaused = _scheduler.IsPaused;
                    _scheduler.IsPaused = isPaused || (wasPaused && !_holdsPause);
                    (_isHostPaused, _holdsPause) = (isPaused, !wasPaused);
                }
            }
            catch (Exception exception)
            {
                Report(exception);
            }
        }

        /// <summary>Runs the open frame, if there is one, up to and including a phase.</summary>
        public void RunThrough(Phase phase)
        {
            try
            {
                if (_isOpen)
                {
                    _scheduler.RunThrough(phase);
                }
            }
            catch (Exception exception)
            {
                Report(exception);
            }
        }

        /// <summary>Runs the rest of the open frame, if there is one.</summary>
        public void EndFrame()
        {
            try
            {
                if (_isOpen)
                {
                    _scheduler.EndFrame();
                    (_isOpen, _isFailing) = (false, false);
                }
            }
            catch (Exception exception)
            {
                // Only a busy or re-entered scheduler still has the frame.
                _isOpen = exception is UsageException;
                Report(exception);
            }
        }

        /// <summary>Disposes the engine, abandons an open frame, and logs the disposers that fail.</summary>
        public void Dispose()
        {
            try
            {
                Engine.Dispose();
            }
            catch (Exception exception)
            {
                AuraRuntime.Log(new CallbackError("dispose:Engine", null, exception));
            }
        }

        /// <summary>
        /// A script may have changed the scale since the host applied it. The wall clock tells which one the delta has.
        /// </summary>
        private double ScaleBehind(double scaled, double current, double wall)
        {
            double scale = Math.Abs(scaled - wall * _lastScale) < Math.Abs(scaled - wall * current) ? _lastScale : current;
            _lastScale = current;
            return scale > 0 ? scale : scaled > 0 ? 1 : 0;
        }

        /// <summary>The step that the game set last, which the host's may have replaced since.</summary>
        private double OwnStep()
        {
            double step = _scheduler.FixedDt;
            return step == _hostStep ? _ownStep : step;
        }

        private bool IsRunning()
        {
            EngineState state = Engine.State;
            if (state is not (EngineState.Created or EngineState.Initialized))
            {
                return state == EngineState.Running;
            }

            Engine.Init();
            if (Engine.State == EngineState.Initialized)
            {
                Engine.Start();
            }

            return Engine.State == EngineState.Running;
        }

        private void Report(Exception exception)
        {
            // The host goes on calling for the rest of the frame in which the engine was disposed.
            if (!_isFailing && !Engine.IsDisposed)
            {
                _isFailing = true;
                AuraRuntime.Log(new CallbackError("frame", null, exception));
            }
        }
    }
}
