// One save in memory, and saves in files. Paths are UTF-8.
#pragma once

#include <vector>

#include "save_migrations.hpp"

namespace aura {

using Timestamp = std::chrono::time_point<std::chrono::system_clock, std::chrono::milliseconds>;

struct SaveInfo {
  /// From an `aura_save_slot_info_t` or an `aura_save_entry_t`.
  template <class Raw>
  explicit SaveInfo(const Raw& raw, decltype(Raw::timestamp_ms)* = nullptr) noexcept
      : timestamp(std::chrono::milliseconds(raw.timestamp_ms)),
        data_size(raw.data_size),
        format(static_cast<SaveFormat>(raw.format)),
        version(raw.version),
        compressed(raw.compressed),
        from_backup(raw.from_backup) {}

  Timestamp timestamp;
  std::uint64_t data_size;
  SaveFormat format;
  std::uint32_t version;
  bool compressed, from_backup;
};

/// One save in a folder. Its text is valid during the visit. If `code` is not ok, only `path` and `message` are
/// filled in.
struct SaveEntry : SaveInfo {
  explicit SaveEntry(const aura_save_entry_t& raw) noexcept
      : SaveInfo(raw),
        code(static_cast<Code>(raw.status)),
        auto_save(raw.auto_save),
        play_time(raw.play_time),
        path(raw.path),
        message(raw.message),
        id(raw.id),
        name(raw.name),
        description(raw.description),
        metadata(raw.metadata) {}

  Code code;
  bool auto_save;
  Seconds play_time;
  std::string_view path, message, id, name, description, metadata;
};

class SaveSlotView : public View<aura_save_slot_t> {
 public:
  using View::View;

  Result<std::string> id() const { return detail::get_buffer(aura_save_slot_id, handle_); }
  Result<SaveInfo> info() const {
    return detail::get_sized<SaveInfo, aura_save_slot_info_t>(aura_save_slot_info, handle_);
  }

  Result<> set_json(std::string_view json) const {
    return detail::call(aura_save_slot_set_data, handle_, SaveFormat::json, json.data(), json.size());
  }
  Result<> set_binary(Bytes bytes) const {
    return detail::call(aura_save_slot_set_data, handle_, SaveFormat::binary, bytes.data, bytes.size);
  }
  Result<std::vector<std::byte>> data() const {
    return detail::get_buffer<std::vector<std::byte>>(aura_save_slot_data, handle_);
  }
  /// The data as text. Binary data is `Code::invalid_argument`.
  Result<std::string> json() const {
    if (const Result<SaveInfo> held = info(); held && held->format != SaveFormat::json) {
      return Error(Code::invalid_argument,
                   "the slot '" + id().value_or("") + "' holds binary data; read it with data()");
    }
    return detail::get_buffer<std::string, 0>(aura_save_slot_data, handle_);
  }

  Result<> set_version(std::uint32_t number) const { return detail::call(aura_save_slot_set_version, handle_, number); }
  Result<> set_compressed(bool on) const { return detail::call(aura_save_slot_set_compressed, handle_, on); }
  template <class Duration>
  Result<> set_timestamp(std::chrono::time_point<std::chrono::system_clock, Duration> time) const {
    const Timestamp rounded = std::chrono::floor<std::chrono::milliseconds>(time);
    return detail::call(aura_save_slot_set_timestamp_ms, handle_, rounded.time_since_epoch().count());
  }

  Result<std::string> metadata() const { return detail::get_buffer(aura_save_slot_metadata, handle_); }
  Result<> merge_metadata(std::string_view json) const {
    return detail::call(aura_save_slot_merge_metadata, handle_, json.data(), json.size());
  }
  Result<> set_metadata_text(std::string_view key, std::string_view value) const {
    return detail::call(aura_save_slot_set_metadata_text, handle_, key, value);
  }
  Result<> set_metadata_number(std::string_view key, double value) const {
    return detail::call(aura_save_slot_set_metadata_number, handle_, key, value);
  }
  Result<> set_metadata_bool(std::string_view key, bool value) const {
    return detail::call(aura_save_slot_set_metadata_bool, handle_, key, value);
  }
  Result<std::string> metadata_text(std::string_view key) const {
    return detail::get_buffer(aura_save_slot_metadata_text, handle_, key);
  }
  Result<double> metadata_number(std::string_view key) const {
    return detail::get<double>(aura_save_slot_metadata_number, handle_, key);
  }
  Result<bool> metadata_bool(std::string_view key) const {
    return detail::get<bool>(aura_save_slot_metadata_bool, handle_, key);
  }

  Result<> upgrade(SaveSchemaView schema, SaveMigrationsView migrations = {},
                   UnknownFields unknown = UnknownFields::keep) const {
    return detail::call(aura_save_slot_upgrade, handle_, schema.raw(), migrations.raw(), unknown);
  }

  /// Checks that the slot would load with this schema and no migrations.
  Result<> validate(SaveSchemaView schema) const {
    return detail::call(aura_save_slot_validate, handle_, schema.raw());
  }

  Result<> write(std::string_view path) const { return detail::call(aura_save_slot_write, handle_, path); }
  /// Writes only if `validate` passes.
  Result<> write_validated(std::string_view path, SaveSchemaView schema) const {
    return detail::call(aura_save_slot_write_validated, handle_, path, schema.raw());
  }
  Result<> force_write(std::string_view path) const { return detail::call(aura_save_slot_force_write, handle_, path); }
  Result<std::vector<std::byte>> to_bytes() const {
    return detail::get_buffer<std::vector<std::byte>>(aura_save_slot_to_bytes, handle_);
  }
  Result<std::string> to_snapshot() const { return detail::get_buffer(aura_save_slot_to_snapshot, handle_); }
};

class SaveSlot : public Owner<SaveSlotView, detail::Fn<aura_save_slot_destroy>> {
 public:
  using Owner::Owner;

  static Result<SaveSlot> create(std::string_view id) { return detail::create<SaveSlot>(aura_save_slot_create, id); }
  static Result<SaveSlot> read(std::string_view path) { return detail::create<SaveSlot>(aura_save_slot_read, path); }
  /// `read` and `upgrade` in one call.
  static Result<SaveSlot> load(std::string_view path, SaveSchemaView schema, SaveMigrationsView migrations = {},
                               UnknownFields unknown = UnknownFields::keep) {
    return detail::create<SaveSlot>(aura_save_slot_load, path, schema.raw(), migrations.raw(), unknown);
  }
  static Result<SaveSlot> from_bytes(Bytes bytes) {
    return detail::create<SaveSlot>(aura_save_slot_from_bytes, bytes.data, bytes.size);
  }
  static Result<SaveSlot> from_snapshot(std::string_view json) {
    return detail::create<SaveSlot>(aura_save_slot_from_snapshot, json.data(), json.size());
  }
};

/// `visit(const SaveEntry&)`, newest first.
template <class F>
Result<> list_saves(std::string_view folder, F&& visit) {
  return detail::visit<SaveEntry, aura_save_entry_t>(visit, aura_save_list, folder);
}

/// Deletes a save with its backup. A file that is no Aura save is left alone, and gives `Code::corrupt`.
inline Result<> delete_save(std::string_view path) { return detail::call(aura_save_delete, path); }

}  // namespace aura
