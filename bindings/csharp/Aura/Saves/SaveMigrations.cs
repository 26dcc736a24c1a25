#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>A registered step.</summary>
    public sealed class SaveMigration
    {
        internal unsafe SaveMigration(aura_save_migration_t* raw)
        {
            (Id, FromVersion, ToVersion) = (raw->id, raw->from_version, raw->to_version);
            Description = Utf8.Read(raw->description, raw->description_size);
            Format = (SaveFormat)raw->format;
        }

        /// <summary>The id of its registration.</summary>
        public ulong Id { get; }

        /// <summary>The version it reads.</summary>
        public uint FromVersion { get; }

        /// <summary>The version it gives.</summary>
        public uint ToVersion { get; }

        /// <summary>What it changes.</summary>
        public string Description { get; }

        /// <summary>The kind of data that it migrates.</summary>
        public SaveFormat Format { get; }
    }

    /// <summary>
    /// The steps that bring old data up to date. Any thread may use a set at any time; its steps run one at a time.
    /// </summary>
    public sealed unsafe class SaveMigrations : AuraObject
    {
        /// <summary>Makes an empty set, which the caller disposes.</summary>
        public SaveMigrations()
        {
            aura_save_migrations_t* migrations;
            Check(aura_save_migrations_create(&migrations));
            Own(migrations);
        }

        internal aura_save_migrations_t* Raw => (aura_save_migrations_t*)Handle;

        /// <summary>Registers a step, which turns one version's JSON into a higher one's.</summary>
        public Registration Add(uint fromVersion, uint toVersion, Func<string, string> step, string? description = null)
        {
            Calls.Required(step, nameof(step));
            return Add(SaveFormat.Json, fromVersion, toVersion, description, argument =>
            {
                var call = (Arguments*)argument;
                string json = step(Utf8.Read(call->Input, call->Size))
                    ?? throw Calls.Invalid("the step returned null; return the new JSON");
                using var result = new Utf8(json);
                Calls.Check(aura_save_output_append((aura_save_output_t*)call->Output, result, result.Size));
            });
        }

        /// <summary>Registers a step from bytes to bytes. It runs when a binary slot is loaded or upgraded.</summary>
        public Registration AddBinary(
            uint fromVersion, uint toVersion, Func<byte[], byte[]> step, string? description = null)
        {
            Calls.Required(step, nameof(step));
            return Add(SaveFormat.Binary, fromVersion, toVersion, description, argument =>
            {
                var call = (Arguments*)argument;
                byte[] result = step(new ReadOnlySpan<byte>(call->Input, (int)call->Size).ToArray())
                    ?? throw Calls.Invalid("the step returned null; return the new bytes");
                var output = (aura_save_output_t*)call->Output;
                fixed (byte* bytes = result)
                {
                    Calls.Check(aura_save_output_append(output, bytes, (nuint)result.Length));
                }
            });
        }

        /// <summary>The steps, ordered by the version they read and then the one they give.</summary>
        public IReadOnlyList<SaveMigration> GetSteps()
        {
            var steps = new List<SaveMigration>();
            Calls.Visit(
                step => steps.Add(new SaveMigration((aura_save_migration_t*)step)),
                user => aura_save_migrations_list(Raw, Trampolines.RunWith, user),
                this);
            return steps;
        }

        /// <summary>Whether JSON steps, or binary steps, lead from one version to the other.</summary>
        public bool HasPath(uint fromVersion, uint toVersion)
        {
            bool hasPath;
            Check(aura_save_migrations_has_path(Raw, fromVersion, toVersion, &hasPath));
            return hasPath;
        }

        /// <summary>
        /// Runs the fewest steps from one version to the other. One that throws gives <see cref="CallbackException"/>.
        /// </summary>
        public string Migrate(string json, uint fromVersion, uint toVersion)
        {
            var result = new TextReceiver();
            using var text = new Utf8(json);
            void* user = result.Hold();
            int status =
                aura_save_migrations_migrate(Raw, text, text.Size, fromVersion, toVersion, Trampolines.Bytes, user);
            Callback.Free(user);
            Check(status);
            return result.Text;
        }

        internal static aura_save_migrations_t* Of(AuraObject? migrations) =>
            migrations == null ? null : ((SaveMigrations)migrations).Raw;

        private protected override int Destroy() => aura_save_migrations_destroy(Raw);

        private Registration Add(SaveFormat format, uint from, uint to, string? description, RawCallback step)
        {
            aura_save_migration_desc_t desc;
            aura_save_migration_desc_init(&desc, (nuint)sizeof(aura_save_migration_desc_t));
            (desc.from_version, desc.to_version) = (from, to);
            using var text = new Utf8(description);
            desc.description = text;
            (desc.run, desc.release) = (Trampolines.Convert, Trampolines.Release);
            desc.user = new SimpleCallback(step).Hold();
            ulong id;
            int status = format == SaveFormat.Json
                ? aura_save_migrations_add(Raw, &desc, &id)
                : aura_save_migrations_add_binary(Raw, &desc, &id);
            Calls.Adopt(desc.user, status, this);
            return new Registration(this, id, (self, added) => aura_save_migrations_remove(Of(self), added));
        }
    }
}
