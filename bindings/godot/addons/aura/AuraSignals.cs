#nullable enable

namespace Aura
{
    using System.Threading;
    using System.Threading.Tasks;
    using Godot;

    /// <summary>Lets an async method wait for a signal and still resume on the engine's task queue.</summary>
    public static class AuraSignals
    {
        /// <summary>
        /// Gives a task that ends with the signal's arguments. Unlike the signal itself it can be cancelled, and an
        /// <c>await</c> on it resumes in the awaiting method's context, never inside the emit.
        /// </summary>
        public static Task<Variant[]> ToTask(this SignalAwaiter signal, CancellationToken token = default)
        {
            if (signal.IsCompleted)
            {
                return Task.FromResult(signal.GetResult());
            }

            var outcome = new TaskCompletionSource<Variant[]>(TaskCreationOptions.RunContinuationsAsynchronously);
            CancellationTokenRegistration watch = token.Register(() => outcome.TrySetCanceled(token));
            signal.OnCompleted(() =>
            {
                watch.Dispose();
                outcome.TrySetResult(signal.GetResult());
            });
            return outcome.Task;
        }
    }
}
