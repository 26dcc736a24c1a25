/* Stores a JSON file as a version 1 save, and loads it as version 3.
 *   make run EXAMPLE=saves [ARGS=player.json]
 * Version 1 is a player. Version 2 moves the player under a key, and version 3 adds a world. */
#include <string.h>

#include "example.h"

#define SAVE "aura-example.sav"

static const char SCHEMA[] =
    "{\"name\": \"game\", \"version\": 3, \"fields\": ["
    "  {\"name\": \"player\", \"kind\": \"object\", \"required\": true, \"schema\": {\"fields\": ["
    "    {\"name\": \"name\", \"kind\": \"string\", \"default\": \"Nameless\"},"
    "    {\"name\": \"level\", \"kind\": \"uint32\", \"default\": 1},"
    "    {\"name\": \"inventory\", \"kind\": \"array\", \"default\": [], \"schema\": {\"fields\": ["
    "      {\"name\": \"count\", \"kind\": \"uint32\", \"default\": 1}]}}]}},"
    "  {\"name\": \"world\", \"kind\": \"object\", \"required\": true, \"schema\": {\"fields\": ["
    "    {\"name\": \"day\", \"kind\": \"uint32\", \"required\": true},"
    "    {\"name\": \"weather\", \"kind\": \"string\", \"default\": \"clear\"}]}}]}";

static aura_status_t append(aura_save_output_t *output, const char *text) {
  return aura_save_output_append(output, text, strlen(text));
}

/* A real migration would use the game's own JSON library. If any append fails, so does the migration, so it is enough
 * to check one of them. */
static aura_status_t nest_player(void *user, const char *json, size_t size, aura_save_output_t *output) {
  (void)user;
  append(output, "{\"player\": ");
  aura_save_output_append(output, json, size);
  return append(output, "}");
}

static aura_status_t add_world(void *user, const char *json, size_t size, aura_save_output_t *output) {
  (void)user, (void)size;
  aura_save_output_append(output, json, (size_t)(strrchr(json, '}') - json));
  return append(output, ", \"world\": {\"day\": 1}}");
}

static void add_step(aura_save_migrations_t *migrations, uint32_t from, const char *description, aura_save_step_fn run) {
  aura_save_migration_desc_t desc;
  aura_save_migration_desc_init(&desc, sizeof desc);
  desc.from_version = from;
  desc.to_version = from + 1;
  desc.description = description;
  desc.run = run;
  must(aura_save_migrations_add(migrations, &desc, NULL));
}

static aura_status_t print_step(void *user, const aura_save_migration_t *step) {
  (void)user;
  printf("version %u to %u: %s\n", (unsigned)step->from_version, (unsigned)step->to_version, step->description);
  return AURA_OK;
}

static void *or_exit(void *pointer, const char *what) {
  if (pointer != NULL) return pointer;
  perror(what);
  exit(1);
}

/* Stops reading just past the size limit of a save. The slot then refuses the data as too large. */
static char *read_file(const char *path, size_t *size) {
  const size_t chunk = (size_t)1 << 20;
  FILE *file = or_exit(fopen(path, "rb"), path);
  char *bytes = NULL;
  for (*size = 0; !feof(file) && *size <= 1024 * chunk;) {
    bytes = or_exit(realloc(bytes, *size + chunk), path);
    *size += fread(bytes + *size, 1, chunk, file);
    if (ferror(file)) or_exit(NULL, path);
  }
  fclose(file);
  return bytes;
}

int main(int argc, char **argv) {
  aura_save_schema_t *schema;
  aura_save_migrations_t *migrations;
  aura_save_slot_t *old, *loaded;
  aura_save_slot_info_t info;
  size_t size;

  /* The first release of the game saves... */
  char *json = read_file(argc > 1 ? argv[1] : "examples-c/saves.json", &size);
  must(aura_save_slot_create("example", &old));
  must(aura_save_slot_set_version(old, 1));
  must(aura_save_slot_set_data(old, AURA_SAVE_FORMAT_JSON, json, size));
  must(aura_save_slot_write(old, SAVE));
  must(aura_save_slot_destroy(old));
  free(json);

  /* ...and the third loads. */
  must(aura_save_schema_from_json(SCHEMA, strlen(SCHEMA), &schema));
  must(aura_save_migrations_create(&migrations));
  add_step(migrations, 1, "move the player under a key", nest_player);
  add_step(migrations, 2, "add the world", add_world);
  aura_status_t status = aura_save_slot_load(SAVE, schema, migrations, 0, &loaded);
  /* A game that knows its schema should validate as it writes, so that it never stores a save that it cannot load. */
  if (status == AURA_OK) status = aura_save_slot_write_validated(loaded, SAVE, schema);
  must(aura_save_delete(SAVE));
  must(status);

  must(aura_save_migrations_list(migrations, print_step, NULL));
  must(aura_save_slot_info(loaded, &info, sizeof info));
  json = or_exit(calloc((size_t)info.data_size + 1, 1), "the result");
  must(aura_save_slot_data(loaded, json, (size_t)info.data_size, &size));
  puts(json);
  int upgraded = info.version == 3 && strstr(json, "\"world\":{\"day\":1,\"weather\":\"clear\"}") != NULL;

  free(json);
  must(aura_save_slot_destroy(loaded));
  must(aura_save_migrations_destroy(migrations));
  must(aura_save_schema_destroy(schema));
  return upgraded ? 0 : 1;
}
