/* What the host and the game's shared object agree on. */
#ifndef GAME_H
#define GAME_H

#include "aura.h"

/* The host owns this, so it survives a reload. */
typedef struct {
  int ticks, position;
} world_t;

/* The game's only export. For everything that it registers, it adds a disposer to `scope` that removes it again. */
typedef aura_status_t game_load_fn(aura_scheduler_t *scheduler, aura_scope_t *scope, world_t *world);
game_load_fn game_load;

#endif
