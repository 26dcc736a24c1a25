/* Swaps game code while the engine runs: from game.so to game_fast.so or, with --watch, whenever game.so is rebuilt. */
#define _POSIX_C_SOURCE 200809L
#include <dlfcn.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "../example.h"
#include "game.h"

static aura_engine_t *engine;
static world_t world;
static void *library;
static aura_scope_t *game_scope;

/* Call this only between frames. Once a callback has been removed there, Aura never calls its code again. */
static void unload(void) {
  if (!library) return;
  must(aura_scope_destroy(game_scope));
  dlclose(library);
  library = NULL;
}

/* If the file cannot be loaded, the engine keeps running without a game. */
static void reload(const char *path) {
  unload();
  void *opened = dlopen(path, RTLD_NOW);
  game_load_fn *load = NULL;
  if (opened) *(void **)&load = dlsym(opened, "game_load");
  if (!load) {
    fprintf(stderr, "no game: %s\n", dlerror());
    if (opened) dlclose(opened);
    return;
  }
  library = opened;
  aura_scheduler_t *scheduler;
  must(aura_engine_scheduler(engine, &scheduler));
  must(aura_scope_create("game", &game_scope));
  must(load(scheduler, game_scope, &world));
  printf("loaded %s\n", path);
}

static void play_a_second(void) {
  for (int frame = 0; frame < 60; frame++) must(aura_engine_step(engine, 1.0 / 60));
  printf("tick %d, position %d\n", world.ticks, world.position);
  fflush(stdout);
}

static void watch(const char *path) {
  for (struct stat loaded = {0}, now;; nanosleep(&(struct timespec){1, 0}, NULL)) {
    if (stat(path, &now) == 0 && (now.st_ino != loaded.st_ino || now.st_mtime != loaded.st_mtime)) {
      loaded = now;
      reload(path);
    }
    play_a_second();
  }
}

int main(int argc, char **argv) {
  must(aura_engine_create(NULL, &engine));
  must(aura_engine_init(engine));
  must(aura_engine_start(engine));
  if (argc > 1 && strcmp(argv[1], "--watch") == 0) watch(GAMES "/game.so");

  reload(GAMES "/game.so");
  play_a_second();
  reload(GAMES "/game_fast.so");
  play_a_second();
  bool old_code_gone = !dlopen(GAMES "/game.so", RTLD_NOW | RTLD_NOLOAD);

  unload();
  must(aura_engine_destroy(engine));
  return !(old_code_gone && world.ticks == 120 && world.position == 60 * 1 + 60 * 10);
}
