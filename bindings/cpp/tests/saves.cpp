#include "support.hpp"

using aura::SaveKind;
using aura::SaveField;

TEST_CASE_FIXTURE(Rig, "a schema validates and normalizes") {
  const auto item =
      aura::SaveSchema::from_json(R"({"name":"item","version":1,"fields":[{"name":"id","kind":"uint32"}]})");
  const auto schema = aura::SaveSchema::create("player", 2).value();
  CHECK_OK(schema.add_field(SaveField("name", SaveKind::string).required()));
  CHECK_OK(schema.add_field(SaveField("lives", SaveKind::int32).default_json("3")));
  CHECK_OK(
      schema.add_field(SaveField("grid", SaveKind::array).element_kind(SaveKind::boolean).dimensions(2).nullable()));
  CHECK_OK(schema.add_field(SaveField("held", SaveKind::object).schema(*item)));
  CHECK((schema.name().value() == "player" && schema.version().value() == 2));
  CHECK_OK(schema.validate(R"({"name":"a","grid":null})"));
  const auto note = [&](const aura::SaveProblem& problem) { log.emplace_back(problem.path); };
  CHECK(schema.validate(R"({"grid":[[1]],"held":{"id":-1}})", note).code() == Code::schema_mismatch);
  CHECK(log == Lines{"grid[0][0]", "held.id", "name"});
  CHECK(schema.normalize(R"({"x":1})", aura::UnknownFields::drop).value() == R"({"lives":3})");
}

TEST_CASE_FIXTURE(Rig, "migrations are lambdas") {
  const auto migrations = aura::SaveMigrations::create().value();
  CHECK_OK(migrations.add(1, 2, "wrap",
                          [token = Token(&freed)](std::string_view json) { return "[" + std::string(json) + "]"; }));
  const auto bad =
      migrations.add(2, 3, "bad", [](std::string_view) -> aura::Result<std::string> { return aura::Error("odd"); });
  CHECK(migrations.migrate("7", 1, 2).value() == "[7]");
  CHECK(contains(migrations.migrate("7", 1, 3).message(), "odd"));
  CHECK_OK(migrations.list([&](const aura::SaveMigration& step) { log.emplace_back(step.description); }));
  CHECK(log == Lines{"wrap", "bad"});
  CHECK_OK(migrations.remove(*bad));
  CHECK((migrations.has_path(1, 2).value() && !migrations.has_path(1, 3).value()));
}

TEST_CASE("a slot's data and metadata survive bytes and snapshots") {
  const auto slot = aura::SaveSlot::create("one").value();
  CHECK(slot.data()->empty());
  const std::vector<std::byte> data(1000, std::byte{0});
  CHECK_OK(slot.set_binary({data.data(), data.size()}));
  CHECK(contains(slot.json().message(), "'one' holds binary data"));
  CHECK_OK(slot.set_compressed(true));
  CHECK_OK(slot.set_timestamp(std::chrono::system_clock::time_point(5s)));
  CHECK_OK(slot.set_metadata_number("playTime", 1.5));
  CHECK_OK(slot.set_metadata_bool("autoSave", true));
  CHECK_OK(slot.merge_metadata(R"({"name":"Cave"})"));
  const auto bytes = slot.to_bytes().value();
  const auto copy =
      aura::SaveSlot::from_snapshot(aura::SaveSlot::from_bytes({bytes.data(), bytes.size()})->to_snapshot().value())
          .value();
  const aura::SaveInfo info = copy.info().value();
  CHECK((info.compressed && info.format == aura::SaveFormat::binary && info.timestamp == aura::Timestamp(5s)));
  CHECK((copy.data().value() == data && copy.metadata_number("playTime").value() == 1.5 &&
         copy.metadata_bool("autoSave").value()));
  CHECK(contains(copy.metadata().value(), "Cave"));
}

TEST_CASE_FIXTURE(Rig, "a save is written, listed, loaded and deleted") {
  const Folder folder;
  const std::string path = folder.path + "/one.sav";
  const auto schema = aura::SaveSchema::create("game", 2).value();
  const auto migrations = aura::SaveMigrations::create().value();
  CHECK_OK(migrations.add(1, 2, [](std::string_view) { return R"({"v":2})"; }));
  const auto slot = aura::SaveSlot::create("one").value();
  CHECK_OK(slot.set_json(R"({"v":1})"));
  CHECK_OK(slot.set_version(1));
  CHECK_OK(slot.write(path));
  CHECK(aura::SaveSlot::load(path, schema, migrations)->json().value() == R"({"v":2})");
  CHECK(slot.upgrade(schema).code() == Code::no_migration);
  CHECK_OK(slot.upgrade(schema, migrations, aura::UnknownFields::drop));
  CHECK_OK(slot.force_write(path));
  CHECK(aura::SaveSlot::read(path)->json().value() == "{}");
  CHECK_OK(aura::list_saves(folder.path, [&](const aura::SaveEntry& entry) {
    log.push_back(std::string(entry.id) + std::to_string(entry.version));
  }));
  CHECK(log == Lines{"one2"});
  CHECK_OK(aura::delete_save(path));
}

TEST_CASE_FIXTURE(Rig, "binary data is migrated, and validated before it is written") {
  const Folder folder;
  const std::string path = folder.path + "/raw.sav";
  const auto schema = aura::SaveSchema::create("raw", 2).value();
  const auto migrations = aura::SaveMigrations::create().value();
  CHECK_OK(migrations.add_binary(1, 2, [](aura::Bytes old) { return std::vector<std::byte>(old.size + 1); }));
  CHECK_OK(migrations.list([](const aura::SaveMigration& step) { CHECK(step.format == aura::SaveFormat::binary); }));
  const auto slot = aura::SaveSlot::create("raw").value();
  CHECK_OK(slot.set_binary({"a\0b", 3}));
  CHECK_OK(slot.set_version(1));
  CHECK(slot.write_validated(path, schema).code() == Code::schema_mismatch);
  CHECK(aura::SaveSlot::read(path).code() == Code::not_found);
  CHECK_OK(slot.upgrade(schema, migrations));
  CHECK_OK(slot.validate(schema));
  CHECK_OK(slot.write_validated(path, schema));
  CHECK(aura::SaveSlot::read(path)->data().value() == std::vector<std::byte>(4));
  CHECK_OK(aura::delete_save(path));
}
