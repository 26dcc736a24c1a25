#nullable enable
#if UNITY_EDITOR || DEVELOPMENT_BUILD

namespace Aura
{
    using System.Collections.Generic;
    using Unity.Profiling;

    /// <summary>Shows each system, queue, task and timer in Unity's profiler, under its name.</summary>
    internal sealed class ProfilerMarkers
    {
        /// <summary>Nothing tells us that a system has gone, so the cache starts again when it reaches this size.</summary>
        private const int MostCached = 1 << 16;

        private readonly Dictionary<ulong, ProfilerMarker> _markers = new();

        internal static void Attach(Scheduler scheduler)
        {
            var markers = new ProfilerMarkers();
            scheduler.Profiler.SetHooks(work => markers.Find(work).Begin(), work => markers.Find(work).End());
        }

        /// <summary>Each task and timer has an id of its own, so markers are found by a 64-bit hash of the name.</summary>
        private ProfilerMarker Find(Work work)
        {
            // FNV-1a.
            ulong hash = 14695981039346656037;
            foreach (byte letter in work.Utf8Name)
            {
                hash = unchecked((hash ^ letter) * 1099511628211);
            }

            lock (_markers)
            {
                if (!_markers.TryGetValue(hash, out ProfilerMarker marker))
                {
                    if (_markers.Count == MostCached)
                    {
                        _markers.Clear();
                    }

                    _markers[hash] = marker = new ProfilerMarker(work.GetName());
                }

                return marker;
            }
        }
    }
}
#endif
