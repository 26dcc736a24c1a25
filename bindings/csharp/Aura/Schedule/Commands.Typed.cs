#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using Aura.Interop;

    public sealed partial class Commands
    {
        /// <summary>It is per thread, so that a dispatch that the library refuses cannot disturb the one that runs.</summary>
        [ThreadStatic]
        private static CommandVisitor? t_others;

        private readonly Dictionary<uint, ICommandChannel> _channels = new();
        private CommandVisitor? _route;

        /// <summary>
        /// A handler has thrown, or a command had none. In a scheduler this is the same event as
        /// <see cref="Scheduler.Error"/>.
        /// </summary>
        public event Action<CallbackError> Error
        {
            add => Errors.Handlers += value;
            remove => Errors.Handlers -= value;
        }

        /// <summary>
        /// Gives the channel for a kind of command. The first call for a kind fixes its type, and a call with another
        /// type is refused, even one of the same size. Any thread.
        /// </summary>
        public CommandChannel<T> ResolveTyped<T>(Enum kind) where T : unmanaged
        {
            decimal number = Convert.ToDecimal(Calls.Required(kind, nameof(kind)), CultureInfo.InvariantCulture);
            return number >= 0 && number <= uint.MaxValue
                ? Resolve<T>((uint)number, kind)
                : throw Calls.Invalid($"the kind {kind} is {number}; it must be from 0 to {uint.MaxValue}");
        }

        /// <summary>As <see cref="ResolveTyped{T}(Enum)"/>, for a kind that is a plain number.</summary>
        public CommandChannel<T> ResolveTyped<T>(uint kind) where T : unmanaged => Resolve<T>(kind, null);

        /// <summary>
        /// Removes the commands due by a tick and gives each, in push order, to its channel's handlers. An exception
        /// goes to <see cref="Error"/>, and the other handlers and commands still run in this call.
        /// </summary>
        /// <param name="tick">The running tick.</param>
        /// <param name="others">Is shown the commands that have no handler. Without it, they are reported.</param>
        public void Dispatch(ulong tick, CommandVisitor? others = null)
        {
            CommandVisitor? outer = t_others;
            t_others = others;
            try
            {
                Take(tick, _route ??= Route);
            }
            finally
            {
                t_others = outer;
            }
        }

        internal void Report(string source, Exception exception) =>
            Errors.Report(new CallbackError(source, null, exception));

        private CommandChannel<T> Resolve<T>(uint kind, Enum? name) where T : unmanaged
        {
            lock (_channels)
            {
                if (!_channels.TryGetValue(kind, out ICommandChannel? known))
                {
                    _channels[kind] = known = new CommandChannel<T>(this, kind, name);
                }

                if (name != null && known.Name is Enum first && first.GetType() != name.GetType())
                {
                    throw Calls.Invalid($"{name.GetType().Name}.{name} and {first.GetType().Name}.{first} "
                        + $"are both kind {kind}; give one of them another number");
                }

                return known as CommandChannel<T> ?? throw Calls.Invalid(
                    $"commands of kind {name ?? (object)kind} are {known.PayloadType}, not {typeof(T)}; "
                    + "use that type, or another kind");
            }
        }

        private void Route(Command command)
        {
            ICommandChannel? channel;
            lock (_channels)
            {
                _channels.TryGetValue(command.Kind, out channel);
            }

            if (channel != null && channel.Handle(command))
            {
                return;
            }

            try
            {
                CommandVisitor others = t_others ?? throw new ValidationException(
                    Status.NotFound,
                    $"a command of kind {channel?.Name ?? (object)command.Kind} has no handler; add one with On");
                others(command);
            }
            catch (Exception exception)
            {
                Report($"command:{channel?.Name ?? (object)command.Kind}", exception);
            }
        }
    }
}
