#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>Says whether a group's systems run this time.</summary>
    public delegate bool GroupCondition(FrameContext context);

    /// <summary>What a group starts with.</summary>
    public sealed class GroupOptions
    {
        /// <summary>The group that it is in, if any.</summary>
        public SystemGroup? Parent { get; set; }

        /// <summary>See <see cref="SystemGroup.TimeScale"/>. Default 1.</summary>
        public double TimeScale { get; set; } = 1;

        /// <summary>
        /// Makes its Update and Scene systems, and its children's, ignore the scheduler's pause and scale, as a menu's
        /// must. Such a group refuses Fixed systems, and timers and waits on the Ticks and Scaled clocks.
        /// </summary>
        public bool RealTime { get; set; }

        /// <summary>
        /// Is asked at the start of each run of a phase in which the group is on and has systems. If it says no or
        /// throws, they and its children's sit that run out. It does not hold timers.
        /// </summary>
        public GroupCondition? Condition { get; set; }
    }

    /// <summary>Owns systems, timers, waits and other groups, such as those of a level or a game state.</summary>
    public sealed unsafe class SystemGroup : IDisposable
    {
        private const double HighestScale = 1e6;

        private bool _isEnabled = true, _isRemoved;
        private double _timeScale;

        internal SystemGroup(Scheduler scheduler, string? name, GroupOptions options)
        {
            (Scheduler, Parent, _timeScale) = (scheduler, options.Parent, options.TimeScale);
            aura_group_desc_t desc;
            aura_group_desc_init(&desc, (nuint)sizeof(aura_group_desc_t));
            (desc.parent, desc.time_scale) = (scheduler.IdOf(Parent), _timeScale);
            desc.flags = options.RealTime ? AURA_GROUP_REAL_TIME : 0;
            using var text = new Utf8(name);
            desc.name = text;
            desc.condition = options.Condition == null ? IntPtr.Zero : Trampolines.RunWithTwo;
            desc.release = Trampolines.Release;
            desc.user = new GroupCallback(this, options.Condition).Hold();
            ulong id;
            Calls.Adopt(desc.user, aura_scheduler_add_group(scheduler.Raw, &desc, &id), scheduler);
            Id = id;
        }

        /// <summary>The library's id. It is never reused.</summary>
        public ulong Id { get; }

        /// <summary>The group that it is in, if any.</summary>
        public SystemGroup? Parent { get; }

        /// <summary>Its own switch. Disabling it stops its systems at once, and holds its timers and waits still.</summary>
        public bool IsEnabled
        {
            get => Scheduler.ReadRewindable(
                Id, ref _isEnabled, static (scheduler, id, value) => aura_scheduler_is_group_enabled(scheduler, id, value));

            set
            {
                Scheduler.Check(aura_scheduler_set_group_enabled(Scheduler.Raw, Id, value ? 1u : 0u));
                _isEnabled = value;
            }
        }

        /// <summary>Whether it and all the groups above it are enabled, and none has been removed.</summary>
        public bool IsActive => !_isRemoved && IsEnabled && Parent?.IsActive != false;

        /// <summary>Whether it has ended, alone, with a group above it, or with its scheduler.</summary>
        public bool IsRemoved => _isRemoved || Parent?.IsRemoved == true;

        /// <summary>
        /// Multiplies the <c>Dt</c> of its Fixed, Update and Scene systems, and the pace of its timers and waits on the
        /// Ticks and Scaled clocks. The scales of nested groups multiply. A negative scale is 0, NaN is 1, and the most
        /// is a million.
        /// </summary>
        public double TimeScale
        {
            get => Scheduler.ReadRewindable(
                Id, ref _timeScale, static (scheduler, id, value) => aura_scheduler_group_time_scale(scheduler, id, value));

            set
            {
                Scheduler.Check(aura_scheduler_set_group_time_scale(Scheduler.Raw, Id, value));
                _timeScale = double.IsNaN(value) ? 1 : Math.Min(Math.Max(value, 0), HighestScale);
            }
        }

        internal Scheduler Scheduler { get; }

        /// <summary>Removes it at once with all that it owns, and cancels its waits. False if it had already ended.</summary>
        public bool Remove()
        {
            Scheduler.FrameLock.RefuseInParallelSystem("remove a group");
            // A method that the removal cancels may wait on the group again before the call returns.
            bool wasRemoved = _isRemoved, hasRemoved;
            _isRemoved = true;
            try
            {
                hasRemoved = new Registration(Scheduler, Id, (self, id) => aura_scheduler_remove_group(((Scheduler)self).Raw, id))
                    .Remove();
            }
            catch (Exception)
            {
                _isRemoved = wasRemoved;
                throw;
            }

            // During a frame the library releases the group later, in a place that depends on the frame rate.
            Scheduler.CancelWaitsOfRemovedGroups();
            return hasRemoved;
        }

        /// <summary>Does <see cref="Remove"/>. If a rollback refuses that, it is done when the rollback ends.</summary>
        public void Dispose()
        {
            try
            {
                Remove();
            }
            catch (LifecycleException refusal) when (Scheduler.Rollback is Rollback rollback)
            {
                rollback.RemoveAtEnd(Remove, refusal);
            }
        }

        private sealed class GroupCallback : Callback
        {
            private readonly SystemGroup _group;
            private readonly GroupCondition? _condition;

            internal GroupCallback(SystemGroup group, GroupCondition? condition) => (_group, _condition) = (group, condition);

            internal override void Run(Role role, void* argument)
            {
                var call = (Arguments*)argument;
                *(uint*)call->Output = _condition!(new FrameContext(call->Input, _group.Scheduler)) ? 1u : 0u;
            }

            internal override void Released()
            {
                if (!_group.IsRemoved)
                {
                    _group._isRemoved = true;
                    _group.Scheduler.CancelWaitsOfRemovedGroups();
                }
            }
        }
    }

    /// <summary>A group as it was when <see cref="Scheduler.GetGroups"/> was called.</summary>
    public sealed class GroupInfo
    {
        internal unsafe GroupInfo(aura_group_info_t* raw)
        {
            (Id, ParentId, Name, TimeScale) = (raw->id, raw->parent, Utf8.Read(raw->name), raw->time_scale);
            (IsEnabled, IsActive) = (raw->enabled != 0, raw->active != 0);
            IsRealTime = (raw->flags & AURA_GROUP_REAL_TIME) != 0;
        }

        /// <summary>Its id.</summary>
        public ulong Id { get; }

        /// <summary>The group that it is in, or 0.</summary>
        public ulong ParentId { get; }

        /// <summary>Its name, given or made up.</summary>
        public string Name { get; }

        /// <summary>Its own time scale.</summary>
        public double TimeScale { get; }

        /// <summary>Its own switch.</summary>
        public bool IsEnabled { get; }

        /// <summary>Whether it and all the groups above it are enabled.</summary>
        public bool IsActive { get; }

        /// <summary>Whether it or a group above it runs in real time.</summary>
        public bool IsRealTime { get; }
    }

    public sealed unsafe partial class Scheduler
    {
        /// <summary>Adds a group, which starts enabled. Its name must be unique among groups and systems.</summary>
        public SystemGroup AddGroup(string? name = null, GroupOptions? options = null) =>
            new SystemGroup(this, name, options ?? new GroupOptions());

        /// <summary>The groups in the order they were added, so each comes after its parent.</summary>
        public IReadOnlyList<GroupInfo> GetGroups()
        {
            var groups = new List<GroupInfo>();
            Calls.Visit(
                group => groups.Add(new GroupInfo((aura_group_info_t*)group)),
                user => aura_scheduler_groups(Raw, Trampolines.RunWith, user),
                this);
            return groups;
        }

        internal ulong IdOf(SystemGroup? group) =>
            group == null ? 0
            : group.Scheduler == this ? group.Id
            : throw Calls.Invalid($"group {group.Id} belongs to another scheduler; add one to this scheduler");

        internal void CancelWaitsOfRemovedGroups() => _waits?.CancelRemoved();
    }
}
