#nullable enable

namespace Aura
{
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    public sealed unsafe partial class Scheduler
    {
        /// <summary>
        /// Adds a system, which starts with the next frame. A Fixed system that is added in a tick starts with the next
        /// tick. Its dependencies are checked then.
        /// </summary>
        public SystemRegistration AddSystem(Phase phase, FrameCallback run, SystemOptions? options = null) =>
            AddSystem(null, phase, run, options);

        /// <summary>
        /// Adds a system with a name that is unique in the scheduler, for reports and for others to run after.
        /// </summary>
        public SystemRegistration AddSystem(string? name, Phase phase, FrameCallback run, SystemOptions? options = null)
        {
            Calls.Required(run, nameof(run));
            options ??= new SystemOptions();
            Callback callback = options.Parallel ? new ParallelSystemCallback(this, run) : new SystemCallback(this, run);
            aura_system_desc_t desc;
            aura_system_desc_init(&desc, (nuint)sizeof(aura_system_desc_t));
            desc.phase = (uint)phase;
            desc.order = options.Order;
            desc.every = Calls.Count(options.Every, nameof(options.Every));
            desc.flags = (options.Stagger ? AURA_SYSTEM_STAGGER : 0) | (options.Parallel ? AURA_SYSTEM_PARALLEL : 0)
                | (options.OptionalDependencies ? AURA_SYSTEM_OPTIONAL_DEPENDENCIES : 0);
            (desc.group, desc.offset) = (IdOf(options.Group), Calls.Count(options.Offset, nameof(options.Offset)));
            using var text = new Utf8(name);
            desc.name = text;
            using Utf8List after = new(options.After), before = new(options.Before);
            desc.after = after.Start;
            desc.before = before.Start;
            (desc.after_count, desc.before_count) = (after.Count, before.Count);
            using Utf8List reads = new(options.Reads), writes = new(options.Writes);
            desc.reads = reads.Start;
            desc.writes = writes.Start;
            (desc.reads_count, desc.writes_count) = (reads.Count, writes.Count);
            (desc.run, desc.release) = (Trampolines.RunWith, Trampolines.Release);
            desc.user = callback.Hold();
            ulong id;
            Calls.Adopt(desc.user, aura_scheduler_add_system(Raw, &desc, &id), this);
            return new SystemRegistration(this, id);
        }

        /// <summary>
        /// Checks for missing, cross-phase and cyclic dependencies now, rather than at the next frame.
        /// </summary>
        public void Validate() => Check(aura_scheduler_validate(Raw));

        /// <summary>The systems, in the order that the next frame will run them.</summary>
        public IReadOnlyList<SystemInfo> GetPlan()
        {
            var plan = new List<SystemInfo>();
            Calls.Visit(
                system => plan.Add(new SystemInfo((aura_system_info_t*)system)),
                user => aura_scheduler_plan(Raw, Trampolines.RunWith, user),
                this);
            return plan;
        }

        /// <summary>The plan as Graphviz DOT.</summary>
        public string GetPlanDot() =>
            Calls.CopyText((to, room, size) => aura_scheduler_plan_dot(Raw, to, room, size), this);

        internal sealed class SystemCallback : Callback
        {
            private readonly Scheduler _scheduler;
            private readonly FrameCallback _run;

            internal SystemCallback(Scheduler scheduler, FrameCallback run) => (_scheduler, _run) = (scheduler, run);

            internal override void Run(Role role, void* argument) => _run(new FrameContext(argument, _scheduler));
        }
    }
}
