#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>What a metric measures.</summary>
    public enum MetricKind
    {
        /// <summary>A running total.</summary>
        Counter = (int)AURA_METRIC_COUNTER,

        /// <summary>The latest reading of something.</summary>
        Gauge = (int)AURA_METRIC_GAUGE,

        /// <summary>How long something took, in milliseconds.</summary>
        Timer = (int)AURA_METRIC_TIMER,
    }

    /// <summary>A metric of one <see cref="Diagnostics"/>, which is quicker than its name.</summary>
    public readonly struct MetricId
    {
        internal MetricId(ulong value) => Value = value;

        /// <summary>The library's id.</summary>
        public ulong Value { get; }
    }

    /// <summary>
    /// Counters, gauges and timers, each with a bounded history. A new name makes a metric, and keeps its kind.
    /// </summary>
    public sealed unsafe class Diagnostics : AuraObject
    {
        /// <summary>
        /// Makes diagnostics, which the caller disposes. Each metric keeps <c>history</c> values, by default 120. A
        /// clock, for the timers, gives monotonic nanoseconds.
        /// </summary>
        public Diagnostics(int? history = null, Func<ulong>? clock = null)
        {
            aura_diagnostics_desc_t desc;
            aura_diagnostics_desc_init(&desc, (nuint)sizeof(aura_diagnostics_desc_t));
            desc.history = history is int kept ? Calls.Count(kept, nameof(history)) : desc.history;
            var surroundings = new Surroundings(clock, Errors);
            (desc.clock, desc.release) = (surroundings.Clock, Trampolines.Release);
            desc.user = surroundings.Hold();
            aura_diagnostics_t* diagnostics;
            Calls.Adopt(desc.user, aura_diagnostics_create(&desc, &diagnostics));
            Own(diagnostics);
        }

        internal Diagnostics(Engine owner, void* handle) : base(owner, handle) { }

        private aura_diagnostics_t* Raw => (aura_diagnostics_t*)Handle;

        /// <summary>Gives the metric with this name and kind, which is made if it is new.</summary>
        public MetricId Resolve(string name, MetricKind kind)
        {
            using var text = new Utf8(name);
            ulong id;
            Check(aura_diagnostics_resolve(Raw, text, (uint)kind, &id));
            return new MetricId(id);
        }

        /// <summary>Adds to a counter.</summary>
        public void Add(MetricId counter, double amount = 1) => Check(aura_diagnostics_add(Raw, counter.Value, amount));

        /// <summary>Adds to a counter.</summary>
        public void Add(string name, double amount = 1)
        {
            using var text = new Utf8(name);
            Check(aura_diagnostics_add_named(Raw, text, amount));
        }

        /// <summary>Sets a gauge.</summary>
        public void Set(MetricId gauge, double value) => Check(aura_diagnostics_set(Raw, gauge.Value, value));

        /// <summary>Sets a gauge.</summary>
        public void Set(string name, double value)
        {
            using var text = new Utf8(name);
            Check(aura_diagnostics_set_named(Raw, text, value));
        }

        /// <summary>Starts a timer, afresh if it is running.</summary>
        public void Begin(MetricId timer) => Check(aura_diagnostics_begin(Raw, timer.Value));

        /// <summary>Starts a timer, afresh if it is running.</summary>
        public void Begin(string name)
        {
            using var text = new Utf8(name);
            Check(aura_diagnostics_begin_named(Raw, text));
        }

        /// <summary>Stops a timer, and records and returns its milliseconds.</summary>
        public double End(MetricId timer)
        {
            double ms;
            Check(aura_diagnostics_end(Raw, timer.Value, &ms));
            return ms;
        }

        /// <summary>Stops a timer, and records and returns its milliseconds.</summary>
        public double End(string name)
        {
            using var text = new Utf8(name);
            double ms;
            Check(aura_diagnostics_end_named(Raw, text, &ms));
            return ms;
        }

        /// <summary>Gives a timer milliseconds that were measured elsewhere.</summary>
        public void Record(MetricId timer, double ms) => Check(aura_diagnostics_record(Raw, timer.Value, ms));

        /// <summary>Gives a timer milliseconds that were measured elsewhere.</summary>
        public void Record(string name, double ms)
        {
            using var text = new Utf8(name);
            Check(aura_diagnostics_record_named(Raw, text, ms));
        }

        /// <summary>A counter's total, a gauge's last value or a timer's last milliseconds.</summary>
        public double GetValue(MetricId metric)
        {
            double value;
            Check(aura_diagnostics_value(Raw, metric.Value, &value));
            return value;
        }

        /// <summary>A counter's total, a gauge's last value or a timer's last milliseconds.</summary>
        public double GetValue(string name)
        {
            using var text = new Utf8(name);
            double value;
            Check(aura_diagnostics_value_named(Raw, text, &value));
            return value;
        }

        /// <summary>Zeroes every metric and forgets its history.</summary>
        public void Reset() => Check(aura_diagnostics_reset(Raw));

        /// <summary>Copies every metric. The copy needs no disposing. Any thread.</summary>
        public DiagnosticsSnapshot GetSnapshot()
        {
            aura_diagnostics_snapshot_t* created;
            Check(aura_diagnostics_snapshot_create(Raw, &created));
            aura_diagnostics_snapshot_t* copy = created;
            try
            {
                var metrics = new List<Metric>();
                Calls.Visit(
                    metric => metrics.Add(new Metric((aura_metric_t*)metric)),
                    user => aura_diagnostics_snapshot_visit(copy, Trampolines.RunWith, user));
                CopyingCall json = (to, room, size) => aura_diagnostics_snapshot_json(copy, to, room, size);
                return new DiagnosticsSnapshot(metrics, Calls.CopyText(json, this));
            }
            finally
            {
                _ = aura_diagnostics_snapshot_destroy(copy);
            }
        }

        /// <summary>
        /// For diagnostics with no engine: refuses updates. The values can be read until the object is disposed.
        /// </summary>
        public void Shutdown() => Check(aura_diagnostics_dispose(Raw));

        private protected override int Destroy() => aura_diagnostics_destroy(Raw);
    }
}
