#nullable enable

namespace Aura
{
    using System;
    using System.Threading;
    using System.Threading.Tasks;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>
    /// Work that any thread posts, and one thread runs in order. An engine runs its queue after the Tasks phase.
    /// </summary>
    public sealed unsafe class Tasks : AuraObject
    {
        private readonly QueueContext _context;

        /// <summary>Makes a queue that runs tasks when it is flushed. The caller disposes it.</summary>
        public Tasks()
        {
            Own(CreateNative());
            (_context, Continuations) = (new QueueContext(this, null, null), new Continuations(this));
        }

        internal Tasks(AuraObject owner, void* handle) : base(owner, handle)
        {
            (_context, Continuations) = (new QueueContext(this, null, null), new Continuations(this));
        }

        /// <summary>How many tasks wait. Any thread.</summary>
        public long Pending
        {
            get
            {
                ulong value;
                Check(aura_tasks_pending(Raw, &value));
                return Math.Max(0, (long)value - Continuations.EndMarkers);
            }
        }

        /// <summary>
        /// Posts to this queue. A continuation that the queue's end drops is reported to
        /// <see cref="AuraRuntime.UnhandledError"/>.
        /// </summary>
        public SynchronizationContext Context => _context;

        /// <summary>
        /// Is cancelled when the queue begins to end. A method that waits with this token then resumes, and runs its
        /// <c>finally</c> blocks.
        /// </summary>
        public CancellationToken Closed => Continuations.Closed;

        internal Continuations Continuations { get; }

        /// <summary>The context of the engine that hosts this one, from which the queue's methods are taken back.</summary>
        internal SynchronizationContext? HostContext { get; set; }

        private aura_tasks_t* Raw => (aura_tasks_t*)Handle;

        /// <summary>
        /// Queues a task. If the queue ends first it never runs; <see cref="RunAsync(Func{Task})"/> tells of that. An
        /// <c>await</c> in it resumes on the queue. It sees the poster's <c>AsyncLocal</c> values. Any thread.
        /// </summary>
        public Registration Post(Action task)
        {
            Calls.Required(task, nameof(task));
            // With no context, an async lambda would go on in the thread pool, where its exception ends the process.
            ulong id = Post(new QueuedCall(_context, run => ((Action)run!)(), task));
            return new Registration(this, id, (self, posted) => aura_tasks_cancel(((Tasks)self).Raw, posted));
        }

        /// <summary>
        /// As <see cref="Post(Action)"/>, for an async method that nobody awaits. Its exception is reported as a task's.
        /// </summary>
        public Registration Post(Func<Task> task)
        {
            Calls.Required(task, nameof(task));
            return Post(() => QueueContext.Observe(this, task()));
        }

        /// <summary>
        /// Starts an async method on the queue, where each of its <c>await</c>s resumes too. The result ends as the
        /// method does, or is cancelled when the queue ends. Any thread.
        /// </summary>
        public Task RunAsync(Func<Task> work)
        {
            Calls.Required(work, nameof(work));
            return QueueContext.Start<object?>(this, work, _ => null);
        }

        /// <summary>As <see cref="RunAsync(Func{Task})"/>, with a result.</summary>
        public Task<T> RunAsync<T>(Func<Task<T>> work) =>
            QueueContext.Start(this, Calls.Required(work, nameof(work)), done => ((Task<T>)done).Result);

        /// <summary>
        /// Makes each <c>await</c> on this thread resume on the queue, until the result or the queue is disposed. Call
        /// it on the frame's thread.
        /// </summary>
        public IDisposable InstallContext()
        {
            var context = new QueueContext(this, SynchronizationContext.Current, null);
            SynchronizationContext.SetSynchronizationContext(context);
            return context;
        }

        /// <summary>
        /// Runs the waiting tasks now, and those that they post, for up to 64 rounds. It goes on past failures, and
        /// then throws <see cref="CallbackFailuresException"/>.
        /// </summary>
        public void Flush()
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            CheckAll(aura_tasks_flush(Raw));
        }

        /// <summary>
        /// For a queue with no engine: drops the waiting tasks and refuses new ones. The object must still be disposed.
        /// </summary>
        public void Shutdown()
        {
            Check(aura_tasks_dispose(Raw));
            Continuations.Close();
        }

        /// <summary>Makes a queue for a scheduler with no engine. One of its systems flushes the queue and owns it.</summary>
        internal static Tasks CreateFor(Scheduler scheduler)
        {
            var tasks = new Tasks(scheduler, CreateNative());
            try
            {
                scheduler.AddLastSystem("await:queue", Phase.Tasks, 0, new FlushSystem(tasks));
                return tasks;
            }
            catch (Exception)
            {
                _ = tasks.Destroy();
                throw;
            }
        }

        internal ulong Post(Callback callback)
        {
            void* user = callback.Hold();
            ulong id;
            Calls.Adopt(user, aura_tasks_post(Raw, Trampolines.Run, user, Trampolines.Release, &id), this);
            return id;
        }

        /// <summary>Runs an async method up to its first <c>await</c>, in the queue's context.</summary>
        internal void StartNow(Func<Task> method)
        {
            if (Continuations.HasEnded)
            {
                throw new ObjectDisposedException(nameof(Scheduler));
            }

            var call = new QueuedCall(_context, _ => QueueContext.Observe(this, Begin(method)), null);
            Continuations.RunWithWoken(first => ((QueuedCall)first!).Invoke(), call);
        }

        private protected override void CleanUp() => Continuations.Close();

        private protected override Exception Gather() =>
            Calls.Gather(user => aura_tasks_failures(Raw, Trampolines.Notify, user));

        private protected override int Destroy() => aura_tasks_destroy(Raw);

        private static aura_tasks_t* CreateNative()
        {
            aura_tasks_t* tasks;
            Calls.Check(aura_tasks_create(&tasks));
            return tasks;
        }

        /// <summary>Puts an exception in the task even if the method is not <c>async</c>.</summary>
        private static Task Begin(Func<Task> method)
        {
            try
            {
                return method() ?? throw Calls.Invalid("the method returned null; return a Task");
            }
            catch (Exception exception)
            {
                return Task.FromException(exception);
            }
        }

        private sealed class FlushSystem : Callback
        {
            private readonly Tasks _tasks;

            internal FlushSystem(Tasks tasks) => _tasks = tasks;

            internal override void Run(Role role, void* argument)
            {
                try
                {
                    _tasks.Flush();
                }
                catch (CallbackFailuresException exception)
                {
                    foreach (CallbackError failure in exception.Failures)
                    {
                        _tasks.Errors.Report(failure);
                    }
                }
            }

            internal override void Released() => _ = _tasks.Destroy();
        }
    }
}
