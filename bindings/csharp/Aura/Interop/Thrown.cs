#nullable enable

namespace Aura.Interop
{
    using System;
    using System.Collections.Generic;
    using System.Threading;
    using static Aura.Interop.Native;

    /// <summary>
    /// Carries exceptions across the library's frames. A callback that throws returns a status that no other exception
    /// has, and the library hands that status back with the failure. What no handler claims belongs to the call that
    /// ran the callback, so nothing stays here once the outermost call has returned.
    /// </summary>
    internal static unsafe class Thrown
    {
        private const int FirstTicket = 1 << 30;

        /// <summary>What parallel systems have thrown, by ticket. The driving thread claims it when their batch ends.</summary>
        private static readonly Dictionary<int, Exception> s_shared = new();

        /// <summary>How many callbacks this thread is inside.</summary>
        [ThreadStatic]
        internal static int Depth;

        [ThreadStatic]
        private static List<Entry>? t_entries;

        private static int s_tickets;

        /// <summary>
        /// Gives the status for the running callback to return. <c>isShared</c> lets any thread claim the exception.
        /// It never throws.
        /// </summary>
        internal static int Keep(Exception exception, bool isShared = false)
        {
            try
            {
                using (var message = Utf8.Lossy(Describe(exception)))
                {
                    _ = aura_set_error(message);
                }

                int ticket = FirstTicket | (Interlocked.Increment(ref s_tickets) & (FirstTicket - 1));
                if (isShared)
                {
                    lock (s_shared)
                    {
                        s_shared[ticket] = exception;
                    }
                }
                else
                {
                    (t_entries ??= new List<Entry>()).Add(new Entry(ticket, Depth, exception));
                }

                return ticket;
            }
            catch (Exception)
            {
                return AURA_ERR_CALLBACK;
            }
        }

        internal static Status ToStatus(int status) => status >= FirstTicket ? Status.Callback : (Status)status;

        internal static string Describe(Exception exception)
        {
            try
            {
                return $"{exception.GetType().Name}: {exception.Message}";
            }
            catch (Exception)
            {
                return exception.GetType().Name;
            }
        }

        /// <summary>Joins a failure to its exception. One that did not start as an exception gets a new one.</summary>
        internal static CallbackError Claim(aura_error_t* error)
        {
            Phase? phase = error->phase == AURA_PHASE_NONE ? null : (Phase)error->phase;
            Exception exception = Claim(error->status) ?? ClaimShared(error->status)
                ?? Calls.ToException(error->status, Utf8.Read(error->message));
            return new CallbackError(Utf8.Read(error->source), phase, exception);
        }

        internal static Exception? ClaimShared(int ticket)
        {
            lock (s_shared)
            {
                return s_shared.Remove(ticket, out Exception? exception) ? exception : null;
            }
        }

        /// <summary>Takes what the callbacks of the call that has just returned threw, oldest first.</summary>
        internal static List<Exception>? ClaimRest()
        {
            List<Entry>? entries = t_entries;
            if (entries == null)
            {
                return null;
            }

            int first = entries.Count;
            while (first > 0 && entries[first - 1].Depth > Depth)
            {
                first--;
            }

            List<Exception>? rest = null;
            for (int i = first; i < entries.Count; i++)
            {
                if (entries[i].Exception is Exception exception)
                {
                    (rest ??= new List<Exception>()).Add(exception);
                }
            }

            entries.RemoveRange(first, entries.Count - first);
            t_entries = first == 0 ? null : entries;
            return rest;
        }

        /// <summary>
        /// Logs what the library dropped, such as the failures of a teardown whose caller had returned.
        /// </summary>
        internal static void LogRest()
        {
            if (t_entries != null)
            {
                ClaimRest()?.ForEach(exception => AuraRuntime.Log(new CallbackError("callback", null, exception)));
            }
        }

        private static Exception? Claim(int ticket)
        {
            List<Entry>? entries = t_entries;
            if (entries == null || ticket < FirstTicket)
            {
                return null;
            }

            // Tickets rise, so a flush with a million failures need not search them all for each.
            int low = 0, high = entries.Count - 1;
            while (low < high)
            {
                int middle = (low + high) / 2;
                bool isBefore = (entries[middle].Ticket - ticket) << 2 < 0;
                (low, high) = isBefore ? (middle + 1, high) : (low, middle);
            }

            if (low != high || entries[low].Ticket != ticket)
            {
                return null;
            }

            Exception? exception = entries[low].Exception;
            entries[low].Exception = null;
            while (entries.Count > 0 && entries[entries.Count - 1].Exception == null)
            {
                entries.RemoveAt(entries.Count - 1);
            }

            return exception;
        }

        private sealed class Entry
        {
            internal Entry(int ticket, int depth, Exception exception)
            {
                (Ticket, Depth, Exception) = (ticket, depth, exception);
            }

            internal int Ticket { get; }

            internal int Depth { get; }

            internal Exception? Exception { get; set; }
        }
    }
}
