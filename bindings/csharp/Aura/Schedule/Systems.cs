#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>Where a system stands in its phase, and how often it runs.</summary>
    public sealed class SystemOptions
    {
        /// <summary>The order for the system that takes a tick's commands, ahead of those that use them.</summary>
        public const int CommandsOrder = AURA_ORDER_COMMANDS;

        /// <summary>Lower runs first; ties go by registration.</summary>
        public int Order { get; set; }

        /// <summary>
        /// The names of systems in the same phase that run first, or of groups whose systems all do. They may be added
        /// later.
        /// </summary>
        public IReadOnlyList<string>? After { get; set; }

        /// <summary>As <see cref="After"/>, for the systems and groups that run later.</summary>
        public IReadOnlyList<string>? Before { get; set; }

        /// <summary>Ignores a name in those lists while nothing has it. Otherwise such a name stops every frame.</summary>
        public bool OptionalDependencies { get; set; }

        /// <summary>The group that it is in, if any.</summary>
        public SystemGroup? Group { get; set; }

        /// <summary>
        /// Runs on every Nth tick, in Fixed, or frame, with the time since its last run as <c>Dt</c>.
        /// </summary>
        public int Every { get; set; } = 1;

        /// <summary>
        /// Picks its turn: it runs when (n + 1) mod <see cref="Every"/> equals this. In Fixed, n is the tick's index, and
        /// elsewhere it is the number of the phase's earlier runs. It cannot be combined with <see cref="Stagger"/>.
        /// </summary>
        public int Offset { get; set; }

        /// <summary>
        /// Spreads the systems that have the same <see cref="Every"/> evenly. A system's turn then depends on what was
        /// added before it, so peers that must agree use <see cref="Offset"/>.
        /// </summary>
        public bool Stagger { get; set; }

        /// <summary>
        /// Lets it run on a worker, at the same time as other parallel systems. Two of them still run in plan order if
        /// one is ordered after the other, or writes what the other reads or writes.
        /// </summary>
        public bool Parallel { get; set; }

        /// <summary>The names of what a parallel system reads. They are your own, and need not be registered.</summary>
        public IReadOnlyList<string>? Reads { get; set; }

        /// <summary>The names of what a parallel system changes. It may read them too.</summary>
        public IReadOnlyList<string>? Writes { get; set; }
    }

    /// <summary>A system that was added. Keep it only to disable or remove the system.</summary>
    public sealed unsafe class SystemRegistration : IDisposable
    {
        private readonly Scheduler _scheduler;
        private bool _isEnabled = true;

        internal SystemRegistration(Scheduler scheduler, ulong id) => (_scheduler, Id) = (scheduler, id);

        /// <summary>The library's id. It is never reused.</summary>
        public ulong Id { get; }

        /// <summary>A disabled system stops at once, keeps its place and satisfies its dependants.</summary>
        public bool IsEnabled
        {
            get => _scheduler.ReadRewindable(
                Id, ref _isEnabled, static (scheduler, id, value) => aura_scheduler_is_system_enabled(scheduler, id, value));

            set
            {
                _scheduler.Check(aura_scheduler_set_system_enabled(_scheduler.Raw, Id, value ? 1u : 0u));
                _isEnabled = value;
            }
        }

        /// <summary>Removes the system, which never runs again. False if it had already ended.</summary>
        public bool Remove() =>
            new Registration(_scheduler, Id, (self, id) => aura_scheduler_remove_system(((Scheduler)self).Raw, id))
                .Remove();

        /// <summary>Does <see cref="Remove"/>. If a rollback refuses that, it is done when the rollback ends.</summary>
        public void Dispose()
        {
            try
            {
                Remove();
            }
            catch (LifecycleException refusal) when (_scheduler.Rollback is Rollback rollback)
            {
                rollback.RemoveAtEnd(Remove, refusal);
            }
        }
    }

    /// <summary>One line of a scheduler's plan.</summary>
    public sealed class SystemInfo
    {
        internal unsafe SystemInfo(aura_system_info_t* raw)
        {
            (Id, Name, Phase) = (raw->id, Utf8.Read(raw->name), (Phase)raw->phase);
            (Order, Every, IsEnabled) = (raw->order, (int)raw->every, raw->enabled != 0);
            (GroupId, Offset) = (raw->group, (int)raw->offset);
            After = Utf8List.Read(raw->after, raw->after_count);
            Before = Utf8List.Read(raw->before, raw->before_count);
            IsParallel = raw->parallel != 0;
            Reads = Utf8List.Read(raw->reads, raw->reads_count);
            Writes = Utf8List.Read(raw->writes, raw->writes_count);
        }

        /// <summary>Its id.</summary>
        public ulong Id { get; }

        /// <summary>Its name, given or made up.</summary>
        public string Name { get; }

        /// <summary>Its phase.</summary>
        public Phase Phase { get; }

        /// <summary>Its order.</summary>
        public int Order { get; }

        /// <summary>1, or its interval.</summary>
        public int Every { get; }

        /// <summary>Its own switch. It runs only if its groups are enabled too.</summary>
        public bool IsEnabled { get; }

        /// <summary>The systems and groups that it runs after.</summary>
        public IReadOnlyList<string> After { get; }

        /// <summary>The systems and groups that it runs before.</summary>
        public IReadOnlyList<string> Before { get; }

        /// <summary>The group that it is in, or 0.</summary>
        public ulong GroupId { get; }

        /// <summary>Its turn, as it was given or as stagger chose it.</summary>
        public int Offset { get; }

        /// <summary>Whether it may run on a worker.</summary>
        public bool IsParallel { get; }

        /// <summary>The names of what it reads.</summary>
        public IReadOnlyList<string> Reads { get; }

        /// <summary>The names of what it changes.</summary>
        public IReadOnlyList<string> Writes { get; }
    }
}
