#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>A budget's last frame.</summary>
    public readonly struct BudgetStats
    {
        internal BudgetStats(in aura_budget_stats_t raw) => Raw = raw;

        /// <summary>The time that the queues took.</summary>
        public double SpentMs => Raw.spent_ms;

        /// <summary>How far they went over the budget. The next frame's queues get this much less.</summary>
        public double DebtMs => Raw.debt_ms;

        /// <summary>The time taken by the queues that drain whole. It is not part of <see cref="SpentMs"/>.</summary>
        public double WholeMs => Raw.whole_ms;

        /// <summary>With a target, what is kept back from the Scene queues for the systems after them.</summary>
        public double ExpectedRenderMs => Raw.expected_render_ms;

        internal aura_budget_stats_t Raw { get; }
    }

    /// <summary>One time budget a frame, shared by deferred queues.</summary>
    public sealed unsafe class Budget : AuraObject
    {
        // The library cannot see that a queue is added twice, because each registration has its own `user`.
        private readonly Dictionary<IDeferredQueue, bool> _queues = new(new SameObject());

        /// <summary>
        /// Makes a budget with no scheduler, which the caller drains and disposes. The default is 4 ms, and the
        /// system's clock; a clock gives monotonic nanoseconds.
        /// </summary>
        public Budget(double? ms = null, Func<ulong>? clock = null)
        {
            aura_budget_desc_t desc;
            aura_budget_desc_init(&desc, (nuint)sizeof(aura_budget_desc_t));
            var surroundings = new Surroundings(clock, Errors);
            desc.ms = ms ?? desc.ms;
            (desc.clock, desc.on_error, desc.release) = (surroundings.Clock, Trampolines.Notify, Trampolines.Release);
            desc.user = surroundings.Hold();
            aura_budget_t* budget;
            Calls.Adopt(desc.user, aura_budget_create(&desc, &budget));
            Own(budget);
        }

        internal Budget(Scheduler owner, void* handle) : base(owner, handle) { }

        /// <summary>
        /// A queue or a job has thrown. In a scheduler this is the same event as <see cref="Scheduler.Error"/>.
        /// </summary>
        public event Action<CallbackError> Error
        {
            add => Errors.Handlers += value;
            remove => Errors.Handlers -= value;
        }

        /// <summary>The time that all queues share in a frame. It must cover their reserves.</summary>
        public double Ms
        {
            get => Stats.Raw.ms;
            set => Check(aura_budget_set_ms(Raw, value));
        }

        /// <summary>
        /// While true, each queue with work is run once a frame with no deadline. It also reads true in the frames of
        /// <see cref="Scheduler.Advance(double, double)"/>.
        /// </summary>
        public bool IsUnbounded
        {
            get => Stats.Raw.unbounded != 0;
            set => Check(aura_budget_set_unbounded(Raw, value ? 1u : 0u));
        }

        /// <summary>
        /// The length of a frame. Queues get what is really left of it, up to <see cref="Ms"/>. 0, the default, gives
        /// them that much in every frame.
        /// </summary>
        public double TargetMs
        {
            get
            {
                double ms;
                Check(aura_budget_target_ms(Raw, &ms));
                return ms;
            }
            set => Check(aura_budget_set_target_ms(Raw, value));
        }

        /// <summary>The last frame.</summary>
        public BudgetStats Stats
        {
            get
            {
                aura_budget_stats_t stats;
                Check(aura_budget_stats(Raw, &stats, (nuint)sizeof(aura_budget_stats_t)));
                return new BudgetStats(stats);
            }
        }

        internal aura_budget_t* Raw => (aura_budget_t*)Handle;

        /// <summary>Adds a queue. The same name, or the same queue, is refused.</summary>
        public QueueRegistration AddQueue(IDeferredQueue queue, QueueOptions? options = null)
        {
            options ??= new QueueOptions();
            var callback = new QueueCallback(this, Calls.Required(queue, nameof(queue)), options.Name);
            var vtable = new aura_queue_vtable_t
            {
                struct_size = (uint)sizeof(aura_queue_vtable_t),
                pending = Trampolines.Pending,
                run = Trampolines.RunWithTwo,
                flush = queue is IFlushableQueue ? Trampolines.Flush : IntPtr.Zero,
                attach = Trampolines.Attach,
                detach = Trampolines.Detach,
            };
            aura_queue_desc_t desc;
            aura_queue_desc_init(&desc, (nuint)sizeof(aura_queue_desc_t));
            (desc.phase, desc.priority, desc.flags) = ((uint)options.Phase, options.Priority, options.Flags);
            (desc.min_every_frames, desc.reserve_ms) = (options.MinEveryOr(desc.min_every_frames), options.ReserveMs);
            using var name = new Utf8(options.Name);
            desc.name = name;
            desc.vtable = &vtable;
            desc.release = Trampolines.Release;
            lock (_queues)
            {
                if (_queues.ContainsKey(queue))
                {
                    string message = $"this {queue.GetType().Name} is already registered; remove it first";
                    throw new ValidationException(Status.Duplicate, message);
                }
            }

            desc.user = callback.Hold();
            ulong id;
            Calls.Adopt(desc.user, aura_budget_register(Raw, &desc, &id), this);
            return new QueueRegistration(this, id);
        }

        /// <summary>The queues in the order that they drain, job queues included.</summary>
        public IReadOnlyList<QueueInfo> GetQueues()
        {
            var queues = new List<QueueInfo>();
            Calls.Visit(
                queue => queues.Add(new QueueInfo(this, (aura_queue_info_t*)queue)),
                user => aura_budget_queues(Raw, Trampolines.RunWith, user),
                this);
            return queues;
        }

        /// <summary>Flushes each queue once, outside the budget, such as behind a loading screen.</summary>
        public void FlushAll() => Check(aura_budget_flush_all(Raw));

        /// <summary>For a budget with no scheduler: starts a frame, which renews the budget.</summary>
        public void BeginFrame() => Check(aura_budget_begin_frame(Raw));

        /// <summary>For a budget with no scheduler: gives the queues of Scene or Idle their turns.</summary>
        public void Drain(Phase phase = Phase.Idle) => Check(aura_budget_drain(Raw, (uint)phase));

        /// <summary>For a budget with no scheduler: detaches every queue. The object must still be disposed.</summary>
        public void Shutdown() => Check(aura_budget_dispose(Raw));

        internal QueueStats StatsOf(ulong queue)
        {
            aura_queue_stats_t stats;
            Check(aura_budget_queue_stats(Raw, queue, &stats, (nuint)sizeof(aura_queue_stats_t)));
            return new QueueStats(stats);
        }

        private protected override int Destroy() => aura_budget_destroy(Raw);

        private sealed class SameObject : IEqualityComparer<IDeferredQueue>
        {
            public bool Equals(IDeferredQueue? x, IDeferredQueue? y) => ReferenceEquals(x, y);

            public int GetHashCode(IDeferredQueue queue) => RuntimeHelpers.GetHashCode(queue);
        }

        private sealed class QueueCallback : Callback
        {
            private readonly Budget _budget;

            internal QueueCallback(Budget budget, IDeferredQueue queue, string? name)
            {
                (_budget, Queue, Source) = (budget, queue, $"queue:{name ?? queue.GetType().Name}");
            }

            internal IDeferredQueue Queue { get; }

            private string Source { get; }

            internal override void Run(Role role, void* argument)
            {
                var call = (Arguments*)argument;
                switch (role)
                {
                    case Role.Pending:
                        *(long*)call->Output = Math.Max(0, Queue.Pending(call->Number));
                        break;
                    case Role.Run:
                        *(long*)call->Output = Math.Max(0, Queue.Run(new Deadline(call->Input)));
                        break;
                    case Role.Flush:
                        ((IFlushableQueue)Queue).Flush();
                        break;
                    case Role.Attach:
                        lock (_budget._queues)
                        {
                            _budget._queues[Queue] = true;
                        }

                        (Queue as IAttachableQueue)?.Attach();
                        break;
                    case Role.Detach:
                        lock (_budget._queues)
                        {
                            _budget._queues.Remove(Queue);
                        }

                        (Queue as IAttachableQueue)?.Detach();
                        break;
                }
            }

            internal override void Failed(Exception exception) =>
                _budget.Errors.Report(new CallbackError(Source, null, exception));
        }
    }
}
