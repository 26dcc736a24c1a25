#include "test.h"

#define JSON(text) text, sizeof text - 1
/* In the current folder, and not ASCII. */
#define PATH "aura-test-\xe3\x82\xbb\xc3\xa9.sav"

static aura_save_migrations_t *migrations;
static aura_save_schema_t *schema;
static aura_save_slot_t *slot;
static aura_save_output_t *last_output;

static aura_status_t log_json(void *refuse, const char *json, size_t size) {
  EXPECT(strlen(json) == size);
  if (refuse != NULL) return AURA_ERR_NOT_FOUND;
  log_word(json);
  return AURA_OK;
}

/* Wraps the data in an object under its own name, unless the name asks for something else. */
static aura_status_t step(void *user, const char *json, size_t size, aura_save_output_t *output) {
  const char *name = user;
  last_output = output;
  if (strcmp(name, "fail") == 0) return aura_set_error("no gold");
  if (strcmp(name, "mute") == 0) return AURA_OK;
  if (strcmp(name, "null") == 0) EXPECT_STATUS(AURA_ERR_INVALID_ARGUMENT, aura_save_output_append(output, NULL, 1));
  if (strcmp(name, "end") == 0) EXPECT_OK(aura_save_migrations_destroy(migrations));
  if (strcmp(name, "meddle") == 0) {
    EXPECT_OK(aura_save_slot_set_compressed(slot, 1));
    EXPECT_OK(aura_save_schema_destroy(schema));
  }
  log_word(name);
  aura_save_output_append(output, JSON("{\""));
  aura_save_output_append(output, name, strlen(name));
  aura_save_output_append(output, JSON("\":"));
  aura_save_output_append(output, json, size);
  aura_save_output_append(output, JSON("}"));
  return AURA_OK;
}

static aura_status_t add(uint32_t from, uint32_t to, const char *name, aura_id_t *id) {
  aura_save_migration_desc_t desc;
  aura_save_migration_desc_init(&desc, sizeof desc);
  desc.from_version = from;
  desc.to_version = to;
  desc.description = name;
  desc.run = step;
  desc.user = (void *)name;
  desc.release = log_release;
  return aura_save_migrations_add(migrations, &desc, id);
}

static aura_status_t migrate(uint32_t from, uint32_t to) {
  return aura_save_migrations_migrate(migrations, JSON("1"), from, to, log_json, NULL);
}

static aura_status_t log_migration(void *user, const aura_save_migration_t *migration) {
  (void)user;
  log_word(migration->description);
  return aura_save_migrations_remove(migrations, migration->id);
}

static aura_status_t log_problem(void *stop, const aura_save_problem_t *problem) {
  log_word(problem->path);
  log_word(problem->expected);
  log_word(problem->found);
  if (stop == NULL) return AURA_OK;
  EXPECT_OK(aura_save_schema_destroy(schema));
  return aura_set_error("enough");
}

static void a_schema_is_built_by_calls(void) {
  aura_save_schema_t *item;
  aura_save_field_desc_t field;
  char name[8];
  uint32_t version = 0;
  EXPECT_OK(aura_save_schema_create("item", 0, &item));
  EXPECT_OK(aura_save_schema_create("player", 2, &schema));
  aura_save_field_desc_init(&field, sizeof field);
  field.name = "count";
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "kind is 0", aura_save_schema_add_field(item, &field));
  field.kind = AURA_SAVE_KIND_UINT32;
  field.default_json = "-1";
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "default", aura_save_schema_add_field(item, &field));
  field.default_json = "1";
  EXPECT_OK(aura_save_schema_add_field(item, &field));
  EXPECT_STATUS(AURA_ERR_DUPLICATE, aura_save_schema_add_field(item, &field));
  aura_save_field_desc_init(&field, sizeof field);
  field.name = "bag";
  field.kind = AURA_SAVE_KIND_ARRAY;
  field.flags = AURA_SAVE_FIELD_REQUIRED;
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "no element kind", aura_save_schema_add_field(schema, &field));
  field.schema = item;
  EXPECT_OK(aura_save_schema_add_field(schema, &field));
  EXPECT_OK(aura_save_schema_destroy(item));
  EXPECT_STATUS(AURA_ERR_INVALID_HANDLE, aura_save_schema_add_field(schema, &field));

  EXPECT_OK(aura_save_schema_name(schema, name, sizeof name, NULL));
  EXPECT_OK(aura_save_schema_version(schema, &version));
  EXPECT(strcmp(name, "player") == 0 && version == 2);
  EXPECT_OK(aura_save_schema_normalize(schema, JSON("{\"x\":0,\"bag\":[{}]}"), AURA_SAVE_DROP_UNKNOWN, log_json, NULL));
  EXPECT_LOG("{\"bag\":[{\"count\":1}]}");
  EXPECT_STATUS(AURA_ERR_CALLBACK, aura_save_schema_normalize(schema, JSON("{}"), 0, log_json, name));
  EXPECT_ERROR(AURA_ERR_SCHEMA_MISMATCH, "bag: expected array", aura_save_schema_validate(schema, JSON("{}"), NULL, NULL));
  EXPECT_STATUS(AURA_ERR_SCHEMA_MISMATCH, aura_save_schema_validate(schema, JSON("{\"bag\":[1,{\"count\":-1}]}"), log_problem, NULL));
  EXPECT_LOG("bag[0] object 1 bag[1].count uint32 -1");
  EXPECT_ERROR(AURA_ERR_CALLBACK, "enough", aura_save_schema_validate(schema, JSON("{\"bag\":[1,2]}"), log_problem, name));
  EXPECT_LOG("bag[0] object 1");
}

static void steps_run_fail_and_are_released_once(void) {
  bool found = false;
  EXPECT_OK(aura_save_migrations_create(&migrations));
  EXPECT_OK(add(1, 2, "a", NULL));
  EXPECT_OK(add(2, 3, "b", NULL));
  EXPECT_STATUS(AURA_ERR_DUPLICATE, add(1, 2, "again", NULL));
  EXPECT_OK(aura_save_migrations_has_path(migrations, 1, 3, &found));
  EXPECT(found);
  EXPECT_OK(migrate(1, 3));
  EXPECT_LOG("a b {\"b\":{\"a\":1}}");
  EXPECT_STATUS(AURA_ERR_INVALID_HANDLE, aura_save_output_append(last_output, JSON("1")));
  EXPECT_OK(aura_save_migrations_list(migrations, log_migration, NULL));
  EXPECT_LOG("a ~a b ~b");
  EXPECT_OK(add(1, 2, "fail", NULL));
  EXPECT_OK(add(2, 3, "mute", NULL));
  EXPECT_OK(add(3, 4, "null", NULL));
  EXPECT_ERROR(AURA_ERR_CALLBACK, "1 -> 2 ('fail') failed: no gold", migrate(1, 2));
  EXPECT_ERROR(AURA_ERR_CALLBACK, "gave no JSON", migrate(2, 3));
  EXPECT_ERROR(AURA_ERR_CALLBACK, "NULL", migrate(3, 4));
  EXPECT_ERROR(AURA_ERR_NO_MIGRATION, "4 to 5", migrate(1, 5));
  EXPECT_OK(aura_save_migrations_destroy(migrations));
  EXPECT_LOG("null ~fail ~mute ~null");
}

static void a_step_may_destroy_its_migrations(void) {
  EXPECT_OK(aura_save_migrations_create(&migrations));
  EXPECT_OK(add(1, 2, "end", NULL));
  EXPECT_OK(add(2, 3, "never", NULL));
  EXPECT_STATUS(AURA_ERR_DISPOSED, migrate(1, 3));
  EXPECT_LOG("end ~end ~never");
}

static void a_step_may_use_the_slot_and_the_schema(void) {
  aura_save_slot_info_t info;
  EXPECT_OK(aura_save_migrations_create(&migrations));
  EXPECT_OK(aura_save_schema_create("game", 1, &schema));
  EXPECT_OK(aura_save_slot_from_snapshot(JSON("{\"id\":\"x\",\"format\":\"json\",\"data\":\"1\"}"), &slot));
  EXPECT_OK(add(0, 1, "meddle", NULL));
  EXPECT_OK(aura_save_slot_upgrade(slot, schema, migrations, 0));
  EXPECT_OK(aura_save_slot_info(slot, &info, sizeof info));
  EXPECT(info.version == 1 && info.compressed && info.data_size == strlen("{\"meddle\":1}"));
  EXPECT_OK(aura_save_slot_destroy(slot));
  EXPECT_OK(aura_save_migrations_destroy(migrations));
}

static void a_slot_converts_both_ways(void) {
  char bytes[256], text[256];
  size_t size = 0;
  double number = 0;
  bool flag = false;
  EXPECT_OK(aura_save_slot_create("quick", &slot));
  EXPECT_OK(aura_save_slot_set_timestamp_ms(slot, 7));
  EXPECT_OK(aura_save_slot_set_data(slot, AURA_SAVE_FORMAT_BINARY, "\0\1\2", 3));
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "format is 2", aura_save_slot_set_data(slot, 2, "", 0));
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "line 1, column 2", aura_save_slot_set_data(slot, AURA_SAVE_FORMAT_JSON, JSON("{x")));
  EXPECT_STATUS(AURA_ERR_LIMIT, aura_save_slot_set_data(slot, AURA_SAVE_FORMAT_BINARY, "", ((size_t)1 << 30) + 1));
  EXPECT_OK(aura_save_slot_set_metadata_text(slot, "name", "a\"b"));
  EXPECT_OK(aura_save_slot_set_metadata_number(slot, "playTime", 2.5));
  EXPECT_OK(aura_save_slot_set_metadata_bool(slot, "autoSave", 1));
  EXPECT_STATUS(AURA_ERR_BUFFER_TOO_SMALL, aura_save_slot_to_bytes(slot, NULL, 0, &size));
  EXPECT_OK(aura_save_slot_to_bytes(slot, bytes, size, NULL));
  EXPECT_OK(aura_save_slot_destroy(slot));

  EXPECT_STATUS(AURA_ERR_CORRUPT, aura_save_slot_from_bytes(bytes, size - 1, &slot));
  EXPECT_OK(aura_save_slot_from_bytes(bytes, size, &slot));
  EXPECT_OK(aura_save_slot_id(slot, text, sizeof text, NULL));
  EXPECT_TEXT(text, "quick");
  EXPECT_OK(aura_save_slot_metadata_text(slot, "name", text, sizeof text, NULL));
  EXPECT_OK(aura_save_slot_metadata_number(slot, "playTime", &number));
  EXPECT_OK(aura_save_slot_metadata_bool(slot, "autoSave", &flag));
  EXPECT(strcmp(text, "a\"b") == 0 && number == 2.5 && flag);
  EXPECT_STATUS(AURA_ERR_NOT_FOUND, aura_save_slot_metadata_bool(slot, "other", &flag));
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "not a number", aura_save_slot_metadata_number(slot, "name", &number));
  EXPECT_OK(aura_save_slot_merge_metadata(slot, JSON("{\"name\":null,\"autoSave\":null}")));
  EXPECT_OK(aura_save_slot_metadata(slot, text, sizeof text, NULL));
  EXPECT_TEXT(text, "{\"playTime\":2.5}");
  EXPECT_OK(aura_save_slot_to_snapshot(slot, text, sizeof text, NULL));
  EXPECT_TEXT(text, "{\"id\":\"quick\",\"format\":\"binary\",\"timestamp\":7,\"metadata\":{\"playTime\":2.5},"
                    "\"compressed\":false,\"data\":\"AAEC\"}");
  EXPECT_OK(aura_save_slot_destroy(slot));
}

static aura_status_t log_and_delete(void *user, const aura_save_entry_t *entry) {
  (void)user;
  if (strstr(entry->path, PATH) == NULL) return AURA_OK;
  EXPECT(entry->status == AURA_OK && entry->version == 1 && entry->play_time == 90 && !entry->auto_save);
  log_word(entry->name);
  return aura_save_delete(entry->path);
}

static void a_file_is_written_loaded_listed_and_deleted(void) {
  aura_save_slot_t *loaded = NULL;
  char text[64] = {0};
  aura_save_delete(PATH);
  EXPECT_OK(aura_save_schema_from_json(JSON("{\"name\":\"s\",\"version\":1,\"fields\":[{\"name\":\"n\",\"kind\":\"int32\",\"default\":4}]}"), &schema));
  EXPECT_OK(aura_save_slot_create("quick", &slot));
  EXPECT_OK(aura_save_slot_set_data(slot, AURA_SAVE_FORMAT_JSON, JSON("\xef\xbb\xbf{\r\n}")));
  EXPECT_OK(aura_save_slot_merge_metadata(slot, JSON("{\"name\":\"Cave\",\"playTime\":90}")));
  EXPECT_OK(aura_save_slot_set_version(slot, 2));
  EXPECT_OK(aura_save_slot_write(slot, PATH));
  EXPECT_OK(aura_save_slot_write(slot, PATH));
  EXPECT_STATUS(AURA_ERR_TOO_NEW, aura_save_slot_load(PATH, schema, NULL, 0, &loaded));
  EXPECT_OK(aura_save_slot_set_version(slot, 1));
  EXPECT_STATUS(AURA_ERR_TOO_NEW, aura_save_slot_write(slot, PATH));
  EXPECT_OK(aura_save_slot_force_write(slot, PATH));
  EXPECT_OK(aura_save_slot_load(PATH, schema, NULL, 0, &loaded));
  EXPECT_OK(aura_save_slot_data(loaded, text, sizeof text, NULL));
  EXPECT_TEXT(text, "{\"n\":4}");
  EXPECT_OK(aura_save_list(".", log_and_delete, NULL));
  EXPECT_LOG("Cave");
  EXPECT_STATUS(AURA_ERR_NOT_FOUND, aura_save_slot_read(PATH, &loaded));
  EXPECT_OK(aura_save_slot_destroy(loaded));
  EXPECT_OK(aura_save_slot_destroy(slot));
  EXPECT_OK(aura_save_schema_destroy(schema));
}

static void damage_is_seen_and_survived(void) {
  const char *path = "aura-test-damage.sav";
  aura_save_slot_info_t info;
  FILE *file;
  EXPECT_OK(aura_save_slot_create("quick", &slot));
  EXPECT_OK(aura_save_slot_write(slot, path));
  EXPECT_OK(aura_save_slot_write(slot, path));
  EXPECT_OK(aura_save_slot_destroy(slot));
  EXPECT((file = fopen(path, "wb")) != NULL && fclose(file) == 0);
  EXPECT_OK(aura_save_slot_read(path, &slot));
  EXPECT_OK(aura_save_slot_info(slot, &info, sizeof info));
  EXPECT(info.from_backup);
  EXPECT_OK(aura_save_slot_destroy(slot));
  EXPECT(remove("aura-test-damage.sav.bak") == 0);
  EXPECT_ERROR(AURA_ERR_CORRUPT, "no backup", aura_save_slot_read(path, &slot));
  EXPECT_OK(aura_save_delete(path));
}

static aura_status_t append_zero(void *user, const char *bytes, size_t size, aura_save_output_t *output) {
  (void)user;
  return aura_save_output_append(output, bytes, size + 1);
}

static void binary_data_is_migrated_and_validated_before_a_write(void) {
  const char *path = "aura-test-binary.sav";
  aura_save_migration_desc_t desc;
  char bytes[8];
  size_t size = 0;
  EXPECT_OK(aura_save_schema_create("raw", 2, &schema));
  EXPECT_OK(aura_save_migrations_create(&migrations));
  aura_save_migration_desc_init(&desc, sizeof desc);
  desc.to_version = 2;
  desc.run = append_zero;
  EXPECT_OK(aura_save_migrations_add_binary(migrations, &desc, NULL));
  EXPECT_OK(aura_save_slot_create("raw", &slot));
  EXPECT_OK(aura_save_slot_set_data(slot, AURA_SAVE_FORMAT_BINARY, "\xff\0\1", 3));
  EXPECT_ERROR(AURA_ERR_SCHEMA_MISMATCH, "no version", aura_save_slot_write_validated(slot, path, schema));
  EXPECT_STATUS(AURA_ERR_NOT_FOUND, aura_save_delete(path));
  EXPECT_OK(aura_save_slot_upgrade(slot, schema, migrations, 0));
  EXPECT_OK(aura_save_slot_data(slot, bytes, sizeof bytes, &size));
  EXPECT(size == 4 && memcmp(bytes, "\xff\0\1", 4) == 0);
  EXPECT_OK(aura_save_slot_validate(slot, schema));
  EXPECT_OK(aura_save_slot_write_validated(slot, path, schema));
  EXPECT_OK(aura_save_delete(path));
  EXPECT_OK(aura_save_slot_destroy(slot));
  EXPECT_OK(aura_save_migrations_destroy(migrations));
  EXPECT_OK(aura_save_schema_destroy(schema));
}

SUITE(saves, CASE(a_schema_is_built_by_calls), CASE(steps_run_fail_and_are_released_once),
      CASE(a_step_may_destroy_its_migrations), CASE(a_step_may_use_the_slot_and_the_schema),
      CASE(a_slot_converts_both_ways), CASE(a_file_is_written_loaded_listed_and_deleted),
      CASE(damage_is_seen_and_survived), CASE(binary_data_is_migrated_and_validated_before_a_write))
