#nullable enable

namespace Aura
{
    using System;
    using System.IO;
    using System.Runtime.InteropServices;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>A struct that a rollback saves and rewinds. It stays usable after the rollback has ended.</summary>
    public sealed class RollbackState<T> where T : unmanaged
    {
        private readonly RollbackArray<T> _array;

        internal RollbackState(RollbackArray<T> array) => _array = array;

        /// <summary>The struct itself. Change its fields in place.</summary>
        public ref T Value => ref _array[0];
    }

    /// <summary>An array that a rollback saves and rewinds. It stays usable after the rollback has ended.</summary>
    public sealed class RollbackArray<T> where T : unmanaged
    {
        /// <summary>Not a <c>T[]</c>, which some runtimes refuse to pin if <c>T</c> has a <c>bool</c>.</summary>
        private readonly long[] _words;

        internal RollbackArray(long[] words, int length) => (_words, Length) = (words, length);

        /// <summary>How many elements it has.</summary>
        public int Length { get; }

        /// <summary>The elements themselves. A loop is quickest if it takes this once.</summary>
        public Span<T> Span => MemoryMarshal.Cast<long, T>(new Span<long>(_words)).Slice(0, Length);

        /// <summary>An element itself. Change its fields in place.</summary>
        public ref T this[int index] => ref Span[index];
    }

    public abstract unsafe partial class Rollback
    {
        private const long MostStateBytes = 1 << 30;

        /// <summary>Registers a struct as a part of the game's state. Parts may be added until the first tick.</summary>
        /// <param name="name">It is unique in the rollback. A desync names the part by it.</param>
        /// <param name="initial">What it starts as.</param>
        /// <param name="hash">Hashes the part as it is now. Without it, the bytes are hashed, padding included.</param>
        public RollbackState<T> AddState<T>(string name, T initial = default, Func<ulong>? hash = null) where T : unmanaged =>
            new(AddArray<T>(name, 1, hash)) { Value = initial };

        /// <summary>As <see cref="AddState{T}"/>, for an array of a fixed length, which starts as zeros.</summary>
        public RollbackArray<T> AddArray<T>(string name, int length, Func<ulong>? hash = null) where T : unmanaged
        {
            long size = Calls.Count(length, nameof(length)) * (long)sizeof(T);
            if (size > MostStateBytes)
            {
                throw new ValidationException(Status.Limit, $"the state '{name}' has {size} bytes; the limit is {MostStateBytes}");
            }

            long[] words = new long[size / sizeof(long) + 1];
            using var text = new Utf8(name);
            aura_rollback_state_desc_t desc = DescribeState(text, hash);
            var part = new PinnedPart(words, hash);
            desc.memory = part.Address;
            desc.size = (nuint)size;
            desc.user = part.Hold();
            int status = aura_rollback_add_state(Raw, &desc);
            if (status != AURA_OK)
            {
                part.Released();
            }

            Calls.Adopt(desc.user, status, this);
            return new RollbackArray<T>(words, length);
        }

        /// <summary>Registers a part that you write and read yourself, such as one that holds classes or lists.</summary>
        /// <param name="name">It is unique in the rollback. A desync names the part by it.</param>
        /// <param name="save">Is called after every tick. The writer is reused, so do not keep or dispose it.</param>
        /// <param name="load">Is called for each rewind, with what <c>save</c> wrote. The same goes for the reader.</param>
        /// <param name="hash">Hashes the part as it is now. Without it, what <c>save</c> writes is hashed.</param>
        public void AddState(string name, Action<BinaryWriter> save, Action<BinaryReader> load, Func<ulong>? hash = null)
        {
            var part = new WrittenPart(Calls.Required(save, nameof(save)), Calls.Required(load, nameof(load)), hash);
            using var text = new Utf8(name);
            aura_rollback_state_desc_t desc = DescribeState(text, hash);
            (desc.save, desc.load) = (Trampolines.Save, Trampolines.Bytes);
            desc.user = part.Hold();
            Calls.Adopt(desc.user, aura_rollback_add_state(Raw, &desc), this);
        }

        /// <summary>
        /// The confirmed state, with its tick, for a late joiner or as a server's correction. It holds the parts, the
        /// tick timers, the pending commands and the simulation's switches. A tick timer with no name is refused.
        /// </summary>
        public byte[] ExportState() => Calls.CopyBytes((to, room, size) => aura_rollback_export_state(Raw, to, room, size), this);

        /// <summary>
        /// Replaces the state with an exported one, and makes its tick the next. If later ticks have run here, the next
        /// frame runs them again.
        /// </summary>
        /// <param name="state">What <see cref="ExportState"/> gave.</param>
        /// <param name="timer">Is given the name and the id of each tick timer, and returns what that timer is to run.</param>
        public void ImportState(ReadOnlySpan<byte> state, Func<string, ulong, FrameCallback>? timer = null)
        {
            void* user = new SimpleCallback(argument =>
            {
                var call = (Arguments*)argument;
                string name = Utf8.Read((byte*)call->Input);
                FrameCallback run = timer?.Invoke(name, call->Number)
                    ?? throw Calls.Invalid($"the imported timer '{name}' has nothing to run; give ImportState a function that supplies it");
                var output = (aura_timer_callback_t*)call->Output;
                (output->run, output->release) = (Trampolines.RunWith, Trampolines.Release);
                output->user = new Scheduler.SystemCallback(Scheduler, run).Hold();
            }).Hold();
            fixed (byte* bytes = &MemoryMarshal.GetReference(state))
            {
                int status = aura_rollback_import_state(Raw, bytes, (nuint)state.Length, Trampolines.ImportTimer, user);
                Calls.Visited(user, status, this);
            }
        }

        private static aura_rollback_state_desc_t DescribeState(byte* name, Func<ulong>? hash)
        {
            aura_rollback_state_desc_t desc;
            aura_rollback_state_desc_init(&desc, (nuint)sizeof(aura_rollback_state_desc_t));
            desc.name = name;
            (desc.hash, desc.release) = (hash == null ? IntPtr.Zero : Trampolines.RunWith, Trampolines.Release);
            return desc;
        }

        /// <summary>Keeps an array from moving for as long as the library copies it.</summary>
        private sealed class PinnedPart : Callback
        {
            private readonly Func<ulong>? _hash;
            private GCHandle _pin;

            internal PinnedPart(long[] words, Func<ulong>? hash) => (_pin, _hash) = (GCHandle.Alloc(words, GCHandleType.Pinned), hash);

            internal void* Address => (void*)_pin.AddrOfPinnedObject();

            internal override void Run(Role role, void* argument) => *(ulong*)argument = _hash!();

            internal override void Released() => _pin.Free();
        }

        private sealed class WrittenPart : Callback
        {
            private readonly Action<BinaryWriter> _save;
            private readonly Action<BinaryReader> _load;
            private readonly Func<ulong>? _hash;
            private readonly MemoryStream _stream = new();
            private readonly BinaryWriter _writer;
            private readonly BinaryReader _reader;

            internal WrittenPart(Action<BinaryWriter> save, Action<BinaryReader> load, Func<ulong>? hash)
            {
                (_save, _load, _hash) = (save, load, hash);
                (_writer, _reader) = (new BinaryWriter(_stream), new BinaryReader(_stream));
            }

            internal override void Run(Role role, void* argument)
            {
                switch (role)
                {
                    case Role.Save:
                        Save((Arguments*)argument);
                        break;
                    case Role.Bytes:
                        Load((Arguments*)argument);
                        break;
                    default:
                        *(ulong*)argument = _hash!();
                        break;
                }
            }

            private void Save(Arguments* call)
            {
                _stream.SetLength(0);
                _save(_writer);
                int size = (int)_stream.Length;
                *(nuint*)call->Output = (nuint)size;
                // Otherwise the library calls again, with more room.
                if ((nuint)size <= call->Size)
                {
                    new ReadOnlySpan<byte>(_stream.GetBuffer(), 0, size).CopyTo(new Span<byte>(call->Input, size));
                }
            }

            private void Load(Arguments* call)
            {
                _stream.SetLength((long)call->Size);
                new ReadOnlySpan<byte>(call->Input, (int)call->Size).CopyTo(_stream.GetBuffer());
                _stream.Position = 0;
                _load(_reader);
            }
        }
    }
}
