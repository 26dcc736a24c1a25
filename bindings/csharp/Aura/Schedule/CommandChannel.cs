#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>One kind of command, whose payload is always a <typeparamref name="T"/>.</summary>
    public sealed class CommandChannel<T> : ICommandChannel where T : unmanaged
    {
        private readonly Commands _commands;
        private readonly string _source;
        private readonly Enum? _name;
        private readonly object _lock = new();
        private Handler[] _handlers = Array.Empty<Handler>();
        private ulong _lastId;

        internal CommandChannel(Commands commands, uint kind, Enum? name)
        {
            (_commands, Kind, _name) = (commands, kind, name);
            _source = $"command:{name ?? (object)kind}";
        }

        /// <summary>The number that the library and a replay know it by.</summary>
        public uint Kind { get; }

        Enum? ICommandChannel.Name => _name;

        Type ICommandChannel.PayloadType => typeof(T);

        /// <summary>Adds a command for the next tick that has not begun. Any thread.</summary>
        public void Push(T command) => _commands.Push(Kind, command);

        /// <summary>Adds a command for a tick. Any thread.</summary>
        public void PushAt(ulong tick, T command) => _commands.PushAt(tick, Kind, command);

        /// <inheritdoc cref="Commands.PushKeyed(ulong, uint, ReadOnlySpan{byte})"/>
        public void PushKeyed(ulong key, T command) => _commands.PushKeyed(key, Kind, command);

        /// <summary>Adds a handler after the others. <see cref="Commands.Dispatch"/> runs it.</summary>
        public Registration On(Action<T> handler)
        {
            Calls.Required(handler, nameof(handler));
            return On((command, _) => handler(command));
        }

        /// <summary>As <see cref="On(Action{T})"/>, for a handler that also takes the command's <see cref="Command.Player"/>.</summary>
        public Registration On(Action<T, int?> handler)
        {
            Calls.Required(handler, nameof(handler));
            lock (_lock)
            {
                // The array is replaced, so that a handler can add or remove another during a dispatch.
                _handlers = new List<Handler>(_handlers) { new Handler { Id = ++_lastId, Run = handler } }.ToArray();
                return new Registration(_commands, _lastId, (_, id) => Remove(id));
            }
        }

        bool ICommandChannel.Handle(Command command)
        {
            Handler[] handlers = _handlers;
            foreach (Handler handler in handlers)
            {
                try
                {
                    handler.Run?.Invoke(command.As<T>(), command.Player);
                }
                catch (Exception exception)
                {
                    _commands.Report(_source, exception);
                }
            }

            return handlers.Length > 0;
        }

        private int Remove(ulong id)
        {
            lock (_lock)
            {
                if (_commands.IsDisposed || Array.Find(_handlers, handler => handler.Id == id) is not Handler found)
                {
                    return AURA_ERR_NOT_FOUND;
                }

                found.Run = null;
                _handlers = Array.FindAll(_handlers, handler => handler != found);
                return AURA_OK;
            }
        }

        private sealed class Handler
        {
            internal ulong Id { get; set; }

            internal Action<T, int?>? Run { get; set; }
        }
    }

    internal interface ICommandChannel
    {
        Enum? Name { get; }

        Type PayloadType { get; }

        /// <summary>Runs the handlers and reports their exceptions. False if there are none.</summary>
        bool Handle(Command command);
    }
}
