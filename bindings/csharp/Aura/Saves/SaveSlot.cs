#nullable enable

namespace Aura
{
    using System;
    using System.Runtime.InteropServices;
    using System.Text;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>What a save's data is.</summary>
    public enum SaveFormat
    {
        /// <summary>JSON text, which can be migrated and validated.</summary>
        Json = (int)AURA_SAVE_FORMAT_JSON,

        /// <summary>Bytes that only the host understands. They can be migrated, but not validated.</summary>
        Binary = (int)AURA_SAVE_FORMAT_BINARY,
    }

    /// <summary>One save, in memory.</summary>
    public sealed unsafe partial class SaveSlot : AuraObject
    {
        /// <summary>
        /// Makes an empty binary slot of version 0, stamped with the present time. The caller disposes it.
        /// </summary>
        public SaveSlot(string id)
        {
            using var text = new Utf8(id);
            aura_save_slot_t* slot;
            Check(aura_save_slot_create(text, &slot));
            Own(slot);
        }

        private SaveSlot(aura_save_slot_t* slot) => Own(slot);

        /// <summary>Its id.</summary>
        public string Id => Calls.CopyText((to, room, size) => aura_save_slot_id(Raw, to, room, size), this);

        /// <summary>What its data is.</summary>
        public SaveFormat Format => (SaveFormat)Info.format;

        /// <summary>The data's size in bytes.</summary>
        public long DataSize => (long)Info.data_size;

        /// <summary>Whether it was read from the backup, because the save itself was damaged or missing.</summary>
        public bool IsFromBackup => Info.from_backup != 0;

        /// <summary>The data's version. 0 means that it has none.</summary>
        public uint Version
        {
            get => Info.version;
            set => Check(aura_save_slot_set_version(Raw, value));
        }

        /// <summary>The host's own flag. Aura compresses nothing.</summary>
        public bool IsCompressed
        {
            get => Info.compressed != 0;
            set => Check(aura_save_slot_set_compressed(Raw, value ? 1u : 0u));
        }

        /// <summary>When the data was set. Once this is assigned, setting the data leaves it alone.</summary>
        public DateTimeOffset Timestamp
        {
            get => ToTime(Info.timestamp_ms);
            set => Check(aura_save_slot_set_timestamp_ms(Raw, value.ToUnixTimeMilliseconds()));
        }

        private aura_save_slot_t* Raw => (aura_save_slot_t*)Handle;

        private aura_save_slot_info_t Info
        {
            get
            {
                aura_save_slot_info_t info;
                Check(aura_save_slot_info(Raw, &info, (nuint)sizeof(aura_save_slot_info_t)));
                return info;
            }
        }

        /// <summary>Replaces the data. JSON, as UTF-8, is checked.</summary>
        public void SetData(ReadOnlySpan<byte> data, SaveFormat format = SaveFormat.Binary)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(data))
            {
                Check(aura_save_slot_set_data(Raw, (uint)format, bytes, (nuint)data.Length));
            }
        }

        /// <summary>Replaces the data with JSON, which is checked.</summary>
        public void SetJson(string json)
        {
            using var text = new Utf8(json);
            Check(aura_save_slot_set_data(Raw, AURA_SAVE_FORMAT_JSON, (byte*)text, text.Size));
        }

        /// <summary>A copy of the data.</summary>
        public byte[] GetData() => Calls.CopyBytes((to, room, size) => aura_save_slot_data(Raw, to, room, size), this);

        /// <summary>The data as text. Binary data is refused.</summary>
        public string GetJson() => Format == SaveFormat.Json
            ? Encoding.UTF8.GetString(GetData())
            : throw Calls.Invalid($"the slot '{Id}' holds binary data; read it with GetData");

        /// <summary>
        /// Migrates the data to the schema's version, fills in defaults and validates. A failure changes nothing.
        /// </summary>
        public void Upgrade(SaveSchema schema, SaveMigrations? migrations = null, bool dropUnknown = false)
        {
            aura_save_schema_t* shape = Calls.Required(schema, nameof(schema)).Raw;
            Check(aura_save_slot_upgrade(Raw, shape, SaveMigrations.Of(migrations), SaveSchema.Flags(dropUnknown)));
        }

        /// <summary>
        /// Throws a <see cref="SaveException"/> unless the slot would load with this schema and no migrations.
        /// </summary>
        public void Validate(SaveSchema schema) =>
            Check(aura_save_slot_validate(Raw, Calls.Required(schema, nameof(schema)).Raw));

        /// <summary>All the metadata, as a JSON object.</summary>
        public string GetMetadata() =>
            Calls.CopyText((to, room, size) => aura_save_slot_metadata(Raw, to, room, size), this);

        /// <summary>Merges a JSON object into the metadata. A null removes its key.</summary>
        public void MergeMetadata(string json)
        {
            using var text = new Utf8(json);
            Check(aura_save_slot_merge_metadata(Raw, text, text.Size));
        }

        /// <summary>
        /// Sets one key of the metadata to plain text. The usual ones are "name", "description" and "version".
        /// </summary>
        public void SetMetadata(string key, string value)
        {
            using Utf8 name = new(key), text = new(value);
            Check(aura_save_slot_set_metadata_text(Raw, name, text));
        }

        /// <summary>Sets one key of the metadata to a finite number. The usual one is "playTime", in seconds.</summary>
        public void SetMetadata(string key, double value)
        {
            using var name = new Utf8(key);
            Check(aura_save_slot_set_metadata_number(Raw, name, value));
        }

        /// <summary>Sets one key of the metadata to a boolean. The usual one is "autoSave".</summary>
        public void SetMetadata(string key, bool value)
        {
            using var name = new Utf8(key);
            Check(aura_save_slot_set_metadata_bool(Raw, name, value ? 1u : 0u));
        }

        /// <summary>One key's text, or null if there is no such key. Another kind is refused.</summary>
        public string? GetMetadataText(string key)
        {
            using var text = new Utf8(key);
            byte* name = text;
            CopyingCall copy = (to, room, size) => aura_save_slot_metadata_text(Raw, name, to, room, size);
            return copy(null, 0, null) == AURA_ERR_NOT_FOUND ? null : Calls.CopyText(copy, this);
        }

        /// <summary>One key's number, or null if there is no such key. Another kind is refused.</summary>
        public double? GetMetadataNumber(string key)
        {
            using var name = new Utf8(key);
            double value;
            return Calls.Found(aura_save_slot_metadata_number(Raw, name, &value), this) ? value : null;
        }

        /// <summary>One key's boolean, or null if there is no such key. Another kind is refused.</summary>
        public bool? GetMetadataBool(string key)
        {
            using var name = new Utf8(key);
            bool value;
            return Calls.Found(aura_save_slot_metadata_bool(Raw, name, &value), this) ? value : null;
        }

        /// <summary>A file may hold a time that .NET cannot, which must not make a whole listing fail.</summary>
        internal static DateTimeOffset ToTime(long ms)
        {
            long first = DateTimeOffset.MinValue.ToUnixTimeMilliseconds();
            long last = DateTimeOffset.MaxValue.ToUnixTimeMilliseconds();
            return DateTimeOffset.FromUnixTimeMilliseconds(Math.Clamp(ms, first, last));
        }

        private protected override int Destroy() => aura_save_slot_destroy(Raw);
    }
}
