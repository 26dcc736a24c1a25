#nullable enable

namespace Aura
{
    using System;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>The parts of a frame, in the order they run.</summary>
    public enum Phase
    {
        /// <summary>Window and OS events.</summary>
        Platform = (int)AURA_PHASE_PLATFORM,

        /// <summary>Turning input into commands.</summary>
        Input = (int)AURA_PHASE_INPUT,

        /// <summary>Results from other threads. An engine's task queue follows.</summary>
        Tasks = (int)AURA_PHASE_TASKS,

        /// <summary>The deterministic simulation, once per fixed step.</summary>
        Fixed = (int)AURA_PHASE_FIXED,

        /// <summary>Per-frame gameplay and cameras.</summary>
        Update = (int)AURA_PHASE_UPDATE,

        /// <summary>State to the scene, using alpha. The Scene queues follow.</summary>
        Scene = (int)AURA_PHASE_SCENE,

        /// <summary>Drawing.</summary>
        Render = (int)AURA_PHASE_RENDER,

        /// <summary>Work that can wait. The Idle queues follow.</summary>
        Idle = (int)AURA_PHASE_IDLE,

        /// <summary>The buffer swap, which may block.</summary>
        Present = (int)AURA_PHASE_PRESENT,

        /// <summary>The end of the frame.</summary>
        Cleanup = (int)AURA_PHASE_CLEANUP,
    }

    /// <summary>How one frame runs.</summary>
    [Flags]
    public enum FrameFlags
    {
        /// <summary>An ordinary frame.</summary>
        None = 0,

        /// <summary>No clamp, snap, smoothing or cap on steps.</summary>
        Exact = (int)AURA_FRAME_EXACT,

        /// <summary>Skips Render and Present.</summary>
        NoRender = (int)AURA_FRAME_NO_RENDER,

        /// <summary>Skips Input, Fixed and Update.</summary>
        NoSimulate = (int)AURA_FRAME_NO_SIMULATE,

        /// <summary>The host calls <see cref="Scheduler.Tick"/> and <see cref="Scheduler.SetAlpha"/>.</summary>
        HostTicks = (int)AURA_FRAME_HOST_TICKS,
    }

    /// <summary>A system, a timer's firing, or a listener for the end of a frame.</summary>
    public delegate void FrameCallback(FrameContext context);

    /// <summary>What a system is told about the frame. Times are in seconds. It cannot outlive the call.</summary>
    public readonly unsafe ref struct FrameContext
    {
        private readonly aura_frame_context_t* _raw;

        internal FrameContext(void* raw, Scheduler scheduler)
        {
            _raw = (aura_frame_context_t*)raw;
            Scheduler = scheduler;
        }

        /// <summary>The scheduler that runs this frame.</summary>
        public Scheduler Scheduler { get; }

        /// <summary>
        /// The time that this call covers: the step in Fixed, scaled time in Update and Scene, real time elsewhere.
        /// </summary>
        public double Dt => _raw->dt;

        /// <summary>The frame's time after the clamp and the snap. It is never scaled or paused.</summary>
        public double RealDt => _raw->real_dt;

        /// <summary>The step.</summary>
        public double FixedDt => _raw->fixed_dt;

        /// <summary>A moving average of <see cref="RealDt"/>, for display.</summary>
        public double SmoothedDt => _raw->smoothed_dt;

        /// <summary>How far time has got from the last step to the next, in [0, 1). Interpolate with it.</summary>
        public double Alpha => _raw->alpha;

        /// <summary>What simulated time is multiplied by.</summary>
        public double TimeScale => _raw->time_scale;

        /// <summary>The sum of Update's <see cref="Dt"/>.</summary>
        public double SimTime => _raw->sim_time;

        /// <summary>The sum of <see cref="RealDt"/>.</summary>
        public double RealTime => _raw->real_time;

        /// <summary>1 in the first frame.</summary>
        public ulong Frame => _raw->frame;

        /// <summary>In Fixed the index of the running step; elsewhere the steps run so far.</summary>
        public ulong Tick => _raw->tick;

        /// <summary>The running phase.</summary>
        public Phase Phase => (Phase)_raw->phase;

        /// <summary>In Fixed the step's index in this frame; elsewhere 0.</summary>
        public int Substep => (int)_raw->substep;

        /// <summary>The steps due in this frame; 0 before Fixed.</summary>
        public int FixedSteps => (int)_raw->fixed_steps;

        /// <summary>Whether Fixed and Update are paused.</summary>
        public bool IsPaused => _raw->paused != 0;

        /// <summary>Whether <c>Advance</c> runs this frame.</summary>
        public bool IsScripted => _raw->scripted != 0;

        /// <summary>False under <see cref="FrameFlags.NoSimulate"/>.</summary>
        public bool IsSimulated => _raw->simulated != 0;

        /// <summary>
        /// The worker that runs this system, from 0 to one less than their count. No two systems have the same at once,
        /// so it can pick a scratch buffer. The driving thread is 0.
        /// </summary>
        public int Worker => (int)_raw->worker;

        /// <summary>Whether a rollback is running this tick again.</summary>
        public bool IsResimulating => _raw->resimulating != 0;
    }
}
