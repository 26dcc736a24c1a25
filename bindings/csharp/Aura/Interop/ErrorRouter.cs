#nullable enable

namespace Aura.Interop
{
    using System;
    using System.Collections.Generic;

    /// <summary>
    /// Takes the failures of an owner and its parts to their <c>Error</c> event or, with no handler, to the log.
    /// </summary>
    internal sealed class ErrorRouter
    {
        private const int MostNested = 16;
        private const int MostRemembered = 4096;

        [ThreadStatic]
        private static int t_nested;

        private readonly Dictionary<string, bool> _logged = new();

        internal event Action<CallbackError>? Handlers;

        internal void Report(CallbackError error)
        {
            Action<CallbackError>? handlers = Handlers;
            try
            {
                // A handler that causes the next failure must not overflow the stack.
                if (++t_nested > MostNested || handlers == null)
                {
                    LogOnce(error);
                    return;
                }

                foreach (Delegate handler in handlers.GetInvocationList())
                {
                    try
                    {
                        ((Action<CallbackError>)handler)(error);
                    }
                    catch (Exception exception)
                    {
                        LogOnce(new CallbackError("error handler", error.Phase, exception));
                    }
                }
            }
            finally
            {
                t_nested--;
            }
        }

        /// <summary>So that a system that throws in every frame does not flood the log.</summary>
        internal void LogOnce(CallbackError error)
        {
            string key = $"{error.Source} {error.Exception.GetType().FullName}";
            lock (_logged)
            {
                if (_logged.Count == MostRemembered)
                {
                    _logged.Clear();
                }

                if (!_logged.TryAdd(key, true))
                {
                    return;
                }
            }

            AuraRuntime.Log(error);
        }
    }
}
