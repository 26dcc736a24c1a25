/* A game's states as groups: a menu, two levels, a pause menu, a kill-cam in slow motion, and a timer that is saved. */
#include "example.h"

enum { FPS = 60, FUSE_TICKS = 300 };

typedef struct {
  aura_scheduler_t *scheduler;
  aura_id_t menu, pause_menu, level, world, bomb;
  double menu_seconds, player_seconds, enemy_seconds;
  int level_ticks, exploded_at, loaded_levels;
} game_t;

/* All that this game needs to go on later. */
typedef struct {
  int level_ticks;
  double fuse_seconds;
} save_t;

static aura_status_t add_up_dt(void *seconds, const aura_frame_context_t *ctx) {
  *(double *)seconds += ctx->dt;
  return AURA_OK;
}

static aura_status_t count_tick(void *user, const aura_frame_context_t *ctx) {
  game_t *game = user;
  (void)ctx;
  game->level_ticks++;
  return AURA_OK;
}

static aura_status_t explode(void *user, const aura_frame_context_t *ctx) {
  game_t *game = user;
  (void)ctx;
  game->exploded_at = game->level_ticks;
  return AURA_OK;
}

static aura_status_t end_kill_cam(void *user, const aura_frame_context_t *ctx) {
  game_t *game = user;
  return aura_scheduler_set_group_time_scale(ctx->scheduler, game->world, 1);
}

static aura_status_t is_paused(void *user, const aura_frame_context_t *ctx, uint32_t *runs) {
  (void)user;
  *runs = ctx->paused;
  return AURA_OK;
}

/* A group's `release` runs after all that it owned has been released, so it can free the level's data. */
static void unload_level(void *user) {
  game_t *game = user;
  game->loaded_levels--;
}

static aura_group_desc_t group_named(const char *name) {
  aura_group_desc_t desc;
  aura_group_desc_init(&desc, sizeof desc);
  desc.name = name;
  return desc;
}

static void add_system(game_t *game, aura_id_t group, uint32_t phase, aura_system_fn run, void *user) {
  aura_system_desc_t desc;
  aura_system_desc_init(&desc, sizeof desc);
  desc.group = group;
  desc.phase = phase;
  desc.run = run;
  desc.user = user;
  must(aura_scheduler_add_system(game->scheduler, &desc, NULL));
}

static aura_id_t add_timer(game_t *game, aura_id_t group, double seconds, aura_system_fn run) {
  aura_timer_desc_t desc;
  aura_id_t id;
  aura_timer_desc_init(&desc, sizeof desc);
  desc.group = group;
  desc.delay_seconds = seconds;
  desc.run = run;
  desc.user = game;
  must(aura_scheduler_add_timer(game->scheduler, &desc, &id));
  return id;
}

/* Both menus run on real time. The main menu has a switch, and the pause menu has a condition. */
static void add_menus(game_t *game) {
  aura_group_desc_t desc = group_named("menu");
  desc.flags = AURA_GROUP_REAL_TIME;
  must(aura_scheduler_add_group(game->scheduler, &desc, &game->menu));
  add_system(game, game->menu, AURA_PHASE_UPDATE, add_up_dt, &game->menu_seconds);
  desc.name = "pause menu";
  desc.condition = is_paused;
  must(aura_scheduler_add_group(game->scheduler, &desc, &game->pause_menu));
  add_system(game, game->pause_menu, AURA_PHASE_UPDATE, add_up_dt, &game->menu_seconds);
}

/* The player is in the level. The enemy and the bomb are in its world, which the kill-cam slows down. */
static void load_level(game_t *game, const char *name, save_t save) {
  if (game->level) must(aura_scheduler_remove_group(game->scheduler, game->level));
  aura_group_desc_t level = group_named(name), world = group_named("world");
  level.user = game;
  level.release = unload_level;
  must(aura_scheduler_add_group(game->scheduler, &level, &game->level));
  world.parent = game->level;
  must(aura_scheduler_add_group(game->scheduler, &world, &game->world));
  add_system(game, game->level, AURA_PHASE_FIXED, count_tick, game);
  add_system(game, game->level, AURA_PHASE_FIXED, add_up_dt, &game->player_seconds);
  add_system(game, game->world, AURA_PHASE_FIXED, add_up_dt, &game->enemy_seconds);
  game->bomb = add_timer(game, game->world, save.fuse_seconds, explode);
  game->level_ticks = save.level_ticks;
  game->exploded_at = 0;
  game->loaded_levels++;
}

static save_t save_level(game_t *game) {
  aura_timer_info_t bomb;
  must(aura_scheduler_timer_info(game->scheduler, game->bomb, &bomb, sizeof bomb));
  return (save_t){game->level_ticks, bomb.remaining_seconds};
}

static void check(bool holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "wrong result: %s\n", what);
  exit(1);
}

static bool is_near(double a, double b) { return a - b < 1e-6 && b - a < 1e-6; }

/* Plays for some seconds, and checks how much time the menus, the player and the enemy were given. */
static void play(game_t *game, const char *what, int seconds, double menu, double player, double enemy) {
  game->menu_seconds = game->player_seconds = game->enemy_seconds = 0;
  for (int frame = 0; frame < seconds * FPS; frame++) must(aura_scheduler_frame(game->scheduler, 1.0 / FPS, 0));
  printf("%-22s menus %.2f s, player %.2f s, enemy %.2f s\n", what, game->menu_seconds, game->player_seconds,
         game->enemy_seconds);
  check(is_near(game->menu_seconds, menu) && is_near(game->player_seconds, player) &&
            is_near(game->enemy_seconds, enemy),
        what);
}

int main(void) {
  const save_t new_level = {0, (double)FUSE_TICKS / FPS};
  game_t game = {0};
  must(aura_scheduler_create(NULL, &game.scheduler));
  add_menus(&game);
  play(&game, "the main menu", 1, 1, 0, 0);

  must(aura_scheduler_set_group_enabled(game.scheduler, game.menu, 0));
  load_level(&game, "harbour", new_level);
  play(&game, "the harbour", 2, 0, 2, 2);

  must(aura_scheduler_pause(game.scheduler));
  play(&game, "the pause menu", 1, 1, 0, 0);
  must(aura_scheduler_resume(game.scheduler));

  /* The timer that ends the kill-cam is outside the world, so it is not slowed itself. */
  must(aura_scheduler_set_group_time_scale(game.scheduler, game.world, 0.25));
  add_timer(&game, game.level, 1, end_kill_cam);
  play(&game, "a kill-cam", 1, 0, 1, 0.25);

  const save_t save = save_level(&game);
  printf("saved with %.2f s left on the fuse\n", save.fuse_seconds);
  play(&game, "the harbour", 4, 0, 4, 4);
  const int first_time = game.exploded_at;
  check(first_time == FUSE_TICKS + 45, "the kill-cam delays the bomb by 45 ticks");

  load_level(&game, "castle", new_level);
  play(&game, "the castle", 4, 0, 4, 4);
  load_level(&game, "harbour", save);
  play(&game, "the harbour, restored", 2, 0, 2, 2);
  check(game.exploded_at == 0, "the castle's bomb went with the castle");
  play(&game, "the harbour", 1, 0, 1, 1);
  printf("the bomb went off in tick %d of the level, and after loading in tick %d\n", first_time, game.exploded_at);
  check(game.exploded_at == first_time, "the saved timer fires in the same tick");

  check(game.loaded_levels == 1, "a removed level is unloaded");
  must(aura_scheduler_destroy(game.scheduler));
  check(game.loaded_levels == 0, "the last level is unloaded");
  return 0;
}
