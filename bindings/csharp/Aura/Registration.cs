#nullable enable

namespace Aura
{
    using System;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>
    /// Something that was added: a timer, a listener, a sink, a task. Keep it only to remove that thing early.
    /// </summary>
    public readonly struct Registration : IDisposable
    {
        private readonly AuraObject? _target;
        private readonly Func<AuraObject, ulong, int>? _remove;

        internal Registration(AuraObject target, ulong id, Func<AuraObject, ulong, int> remove)
        {
            (_target, Id, _remove) = (target, id, remove);
        }

        /// <summary>The library's id. It is never reused, unless it is a tick timer's under a rollback.</summary>
        public ulong Id { get; }

        /// <summary>Removes it. False if it had already ended, alone or with its owner.</summary>
        public bool Remove()
        {
            int status = _remove == null ? AURA_ERR_NOT_FOUND : _remove(_target!, Id);
            bool isOver = status == AURA_ERR_DISPOSED || status == AURA_ERR_INVALID_HANDLE;
            return Calls.Found(isOver ? AURA_ERR_NOT_FOUND : status, _target);
        }

        /// <summary>Does <see cref="Remove"/>. If a rollback refuses that, it is done when the rollback ends.</summary>
        public void Dispose()
        {
            try
            {
                Remove();
            }
            catch (LifecycleException refusal) when ((_target as Scheduler)?.Rollback is Rollback rollback)
            {
                rollback.RemoveAtEnd(Remove, refusal);
            }
        }
    }
}
