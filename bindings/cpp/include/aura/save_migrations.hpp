// The steps that bring old data up to date.
#pragma once

#include <vector>

#include "save_schema.hpp"

namespace aura {

enum class SaveFormat : std::uint32_t {
  json = AURA_SAVE_FORMAT_JSON,
  binary = AURA_SAVE_FORMAT_BINARY,
};

/// A registered step. Its text is valid during the visit.
struct SaveMigration {
  explicit SaveMigration(const aura_save_migration_t& raw) noexcept
      : id(raw.id),
        from_version(raw.from_version),
        to_version(raw.to_version),
        description(raw.description, raw.description_size),
        format(static_cast<SaveFormat>(raw.format)) {}

  Id id;
  std::uint32_t from_version, to_version;
  std::string_view description;
  SaveFormat format;
};

/// Any thread may use a set at any time. Its steps run one at a time.
class SaveMigrationsView : public View<aura_save_migrations_t> {
 public:
  using View::View;

  /// `step(std::string_view json)` returns the new JSON as a string, or a Result of one.
  template <class F>
  Result<Registration> add(std::uint32_t from_version, std::uint32_t to_version, std::string_view description,
                           F step) const {
    return add_step<std::string, std::string_view>(aura_save_migrations_add, from_version, to_version, description,
                                                   std::move(step));
  }
  template <class F>
  Result<Registration> add(std::uint32_t from_version, std::uint32_t to_version, F step) const {
    return add(from_version, to_version, "", std::move(step));
  }
  /// A step for binary slots. `step(Bytes old)` returns the new data as a `std::vector<std::byte>`, or a Result of one.
  template <class F>
  Result<Registration> add_binary(std::uint32_t from_version, std::uint32_t to_version, std::string_view description,
                                  F step) const {
    return add_step<std::vector<std::byte>, Bytes>(aura_save_migrations_add_binary, from_version, to_version,
                                                   description, std::move(step));
  }
  template <class F>
  Result<Registration> add_binary(std::uint32_t from_version, std::uint32_t to_version, F step) const {
    return add_binary(from_version, to_version, "", std::move(step));
  }
  Result<> remove(Id migration) const { return detail::call(aura_save_migrations_remove, handle_, migration); }

  /// `visit(const SaveMigration&)`.
  template <class F>
  Result<> list(F&& visit) const {
    return detail::visit<SaveMigration, aura_save_migration_t>(visit, aura_save_migrations_list, handle_);
  }
  Result<bool> has_path(std::uint32_t from_version, std::uint32_t to_version) const {
    return detail::get<bool>(aura_save_migrations_has_path, handle_, from_version, to_version);
  }
  Result<std::string> migrate(std::string_view json, std::uint32_t from_version, std::uint32_t to_version) const {
    return detail::get_json(aura_save_migrations_migrate, handle_, json.data(), json.size(), from_version, to_version);
  }

 private:
  template <class Output, class Input, class F>
  Result<Registration> add_step(decltype(&aura_save_migrations_add) add_to_set, std::uint32_t from_version,
                                std::uint32_t to_version, std::string_view description, F step) const {
    if (Result<> text = detail::whole(description); !text) return text.error();
    const detail::Text text(description);
    aura_save_migration_desc_t desc = detail::defaults(aura_save_migration_desc_init);
    desc.from_version = from_version;
    desc.to_version = to_version;
    desc.description = text;
    desc.run = [](void* user, const char* data, std::size_t size, aura_save_output_t* output) noexcept {
      Output migrated;
      const aura_status_t status =
          detail::guard_into(migrated, [&] { return (*static_cast<F*>(user))(Input{data, size}); });
      if (status != AURA_OK) return status;
      return aura_save_output_append(output, reinterpret_cast<const char*>(migrated.data()), migrated.size());
    };
    return detail::add_described<aura_save_migrations_remove>(std::move(step), add_to_set, handle_, desc);
  }
};

class SaveMigrations : public Owner<SaveMigrationsView, detail::Fn<aura_save_migrations_destroy>> {
 public:
  using Owner::Owner;

  static Result<SaveMigrations> create() { return detail::create<SaveMigrations>(aura_save_migrations_create); }
};

}  // namespace aura
