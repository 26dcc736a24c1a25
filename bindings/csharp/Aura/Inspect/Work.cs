#nullable enable

namespace Aura
{
    using System;
    using System.Threading.Tasks;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>A kind of callback that a frame runs.</summary>
    public enum WorkKind
    {
        /// <summary>A system.</summary>
        System = (int)AURA_WORK_SYSTEM,

        /// <summary>A deferred queue's turn.</summary>
        Queue = (int)AURA_WORK_QUEUE,

        /// <summary>A task. All are named "task".</summary>
        Task = (int)AURA_WORK_TASK,

        /// <summary>A timer's firing. One with no name is named "timer".</summary>
        Timer = (int)AURA_WORK_TIMER,

        /// <summary>A rollback saving the state after a tick.</summary>
        Save = (int)AURA_WORK_SAVE,

        /// <summary>A rollback loading the state as it rewinds.</summary>
        Load = (int)AURA_WORK_LOAD,

        /// <summary>A whole tick that a rollback runs again. Its systems and timers are not shown one by one.</summary>
        Rerun = (int)AURA_WORK_RERUN,
    }

    /// <summary>Is told that a callback is about to run, or has run.</summary>
    public delegate void WorkHook(Work work);

    /// <summary>The callback that a hook is told of. It cannot outlive the call.</summary>
    public readonly unsafe ref struct Work
    {
        private readonly aura_work_t* _raw;

        internal Work(void* raw) => _raw = (aura_work_t*)raw;

        /// <summary>What it is.</summary>
        public WorkKind Kind => (WorkKind)_raw->kind;

        /// <summary>Its phase.</summary>
        public Phase Phase => (Phase)_raw->phase;

        /// <summary>Its id, which is 0 for a rollback's save, load or rerun.</summary>
        public ulong Id => _raw->id;

        /// <summary>Its name, with no allocation.</summary>
        public ReadOnlySpan<byte> Utf8Name => new ReadOnlySpan<byte>(_raw->name, (int)_raw->name_size);

        /// <summary>Its name, as a new string.</summary>
        public string GetName() => Utf8.Read(_raw->name, _raw->name_size);
    }
}
