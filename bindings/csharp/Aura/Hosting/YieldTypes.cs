#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;

    /// <summary>The host's own types that a job can yield to wait for, such as Unity's <c>AsyncOperation</c>.</summary>
    internal static class YieldTypes
    {
        private static readonly object s_lock = new();

        // It is replaced whole, so that a job's step reads it with no lock.
        private static volatile (Type Type, Func<object, bool> IsDone)[] s_types = { };

        internal static void Add(Type type, Func<object, bool> isDone)
        {
            lock (s_lock)
            {
                var types = new List<(Type, Func<object, bool>)>(Array.FindAll(s_types, known => known.Type != type));
                types.Insert(0, (type, isDone));
                s_types = types.ToArray();
            }
        }

        internal static void Clear() => s_types = Array.Empty<(Type, Func<object, bool>)>();

        /// <summary>Gives the test for a yielded value, or null if its type is not one of these.</summary>
        internal static Func<object, bool>? Find(object yielded)
        {
            foreach ((Type type, Func<object, bool> isDone) in s_types)
            {
                if (type.IsInstanceOfType(yielded))
                {
                    return isDone;
                }
            }

            return null;
        }
    }
}
