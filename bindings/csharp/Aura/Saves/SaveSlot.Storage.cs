#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.InteropServices;
    using Aura.Interop;
    using static Aura.Interop.Native;

    public sealed unsafe partial class SaveSlot
    {
        /// <summary>
        /// Reads a save of any data version, or its backup if it is damaged or missing. The caller disposes the slot.
        /// </summary>
        public static SaveSlot Read(string path)
        {
            AuraRuntime.EnsureLoaded();
            using var text = new Utf8(path);
            aura_save_slot_t* slot;
            Calls.CheckFile(aura_save_slot_read(text, &slot));
            return new SaveSlot(slot);
        }

        /// <summary><see cref="Read"/> and <see cref="Upgrade"/> in one call. The file is not changed.</summary>
        public static SaveSlot Load(
            string path, SaveSchema schema, SaveMigrations? migrations = null, bool dropUnknown = false)
        {
            aura_save_schema_t* shape = Calls.Required(schema, nameof(schema)).Raw;
            using var text = new Utf8(path);
            aura_save_slot_t* slot;
            uint flags = SaveSchema.Flags(dropUnknown);
            Calls.CheckFile(aura_save_slot_load(text, shape, SaveMigrations.Of(migrations), flags, &slot));
            return new SaveSlot(slot);
        }

        /// <summary>A folder's saves, newest first, without reading their data.</summary>
        public static IReadOnlyList<SaveEntry> List(string folder)
        {
            AuraRuntime.EnsureLoaded();
            var entries = new List<SaveEntry>();
            using var text = new Utf8(folder);
            void* user = new SimpleCallback(entry => entries.Add(new SaveEntry((aura_save_entry_t*)entry))).Hold();
            int status = aura_save_list(text, Trampolines.RunWith, user);
            Callback.Free(user);
            Calls.CheckFile(status);
            return entries;
        }

        /// <summary>
        /// Deletes a save with its backup. False if there was neither. A file that is no Aura save is left alone, and
        /// gives a <see cref="SaveException"/>.
        /// </summary>
        public static bool Delete(string path)
        {
            AuraRuntime.EnsureLoaded();
            using var text = new Utf8(path);
            return Calls.Found(aura_save_delete(text));
        }

        /// <summary>Makes a slot from the result of <see cref="ToBytes"/>. The caller disposes it.</summary>
        public static SaveSlot FromBytes(ReadOnlySpan<byte> file)
        {
            AuraRuntime.EnsureLoaded();
            aura_save_slot_t* slot;
            fixed (byte* bytes = &MemoryMarshal.GetReference(file))
            {
                Calls.Check(aura_save_slot_from_bytes(bytes, (nuint)file.Length, &slot));
            }

            return new SaveSlot(slot);
        }

        /// <summary>Makes a slot from a JSON snapshot. The caller disposes it.</summary>
        public static SaveSlot FromSnapshot(string json)
        {
            AuraRuntime.EnsureLoaded();
            using var text = new Utf8(json);
            aura_save_slot_t* slot;
            Calls.Check(aura_save_slot_from_snapshot(text, text.Size, &slot));
            return new SaveSlot(slot);
        }

        /// <summary>
        /// Writes the slot atomically and durably, keeping the previous good save as a backup. The folder must exist. A
        /// newer save that is there is refused, unless <c>force</c> makes it the backup.
        /// </summary>
        public void Write(string path, bool force = false)
        {
            using var text = new Utf8(path);
            Calls.CheckFile(force ? aura_save_slot_force_write(Raw, text) : aura_save_slot_write(Raw, text), this);
        }

        /// <summary>Writes the slot only if <see cref="Validate"/> passes. Otherwise no file is touched.</summary>
        public void WriteValidated(string path, SaveSchema schema)
        {
            aura_save_schema_t* shape = Calls.Required(schema, nameof(schema)).Raw;
            using var text = new Utf8(path);
            Calls.CheckFile(aura_save_slot_write_validated(Raw, text, shape), this);
        }

        /// <summary>The bytes of the slot's file, for a host with its own storage.</summary>
        public byte[] ToBytes() =>
            Calls.CopyBytes((to, room, size) => aura_save_slot_to_bytes(Raw, to, room, size), this);

        /// <summary>The whole slot as one JSON object.</summary>
        public string ToSnapshot() =>
            Calls.CopyText((to, room, size) => aura_save_slot_to_snapshot(Raw, to, room, size), this);
    }
}
