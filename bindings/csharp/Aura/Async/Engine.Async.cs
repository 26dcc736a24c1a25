#nullable enable

namespace Aura
{
    using System.Threading;
    using System.Threading.Tasks;

    public sealed partial class Engine
    {
        /// <summary>As <see cref="Run()"/>, and it also returns, without throwing, when the token is cancelled.</summary>
        public void Run(CancellationToken token) => Scheduler.RunUntil(token, Run, StopUnlessDisposed);

        /// <summary>
        /// Stops the engine, cancels <see cref="Tasks.Closed"/>, the waits and the jobs, waits for every async method
        /// that has begun on its queue, and then disposes it. No frames need to run: the methods resume in the caller's
        /// context. Any thread.
        /// </summary>
        /// <param name="token">Ends the waiting. The engine is still disposed, and the result is cancelled.</param>
        public Task ShutdownAsync(CancellationToken token = default) => QueueContext.IsCurrent(Tasks)
            ? throw new UsageException(
                Status.Reentrant,
                "ShutdownAsync from the engine's own queue would wait for itself; call Stop, and shut down after Run")
            : FinishAndDispose(token);

        private async Task FinishAndDispose(CancellationToken token)
        {
            try
            {
                StopUnlessDisposed();
                Tasks.Continuations.BeginClose();
                await Tasks.Continuations.FinishAsync(StopUnlessDisposed, token);
            }
            finally
            {
                Dispose();
            }
        }
    }
}
