/* The simulation, which runs at a fixed step, and where to draw it with and without interpolation. */
#include "demo.h"

#define GRAVITY 420.0f

void place_bodies(demo_t *demo) {
  static const point_t starts[BODIES] = {{60, 30}, {520, 70}, {250, 110}, {170, 44}};
  static const float speeds[BODIES] = {215, -190, 240, -225};
  for (int i = 0; i < BODIES; i++) {
    body_t *body = &demo->bodies[i];
    body->previous = body->current = starts[i];
    body->velocity = (point_t){speeds[i], 0};
    for (int age = 0; age < TRAIL; age++) body->stepped[age] = body->interpolated[age] = starts[i];
  }
}

/* Moves a body along one axis. If it would cross a wall during the step, it bounces at the exact moment that it hits,
 * so no energy is lost. */
static void move(float *at, float *speed, float pull, float dt, float size) {
  float to = *at + *speed * dt + pull * dt * dt / 2;
  float wall = SDL_clamp(to, RADIUS, size - RADIUS);
  if (wall != to) {
    float impact = SDL_copysignf(SDL_sqrtf(*speed * *speed + 2 * pull * (wall - *at)), to - wall);
    dt -= 2 * (wall - *at) / (*speed + impact);
    *speed = -impact;
    to = wall + *speed * dt + pull * dt * dt / 2;
  }
  *at = to;
  *speed += pull * dt;
}

/* FIXED. The physics is two systems, so that stepping by one system has something to show. */
aura_status_t slide_bodies(void *user, const aura_frame_context_t *ctx) {
  demo_t *demo = user;
  for (body_t *body = demo->bodies; body < demo->bodies + BODIES; body++) {
    body->previous = body->current;
    move(&body->current.x, &body->velocity.x, 0, (float)ctx->dt, ARENA_WIDTH);
  }
  demo->moved_in_frame = ctx->frame;
  return AURA_OK;
}

/* FIXED */
aura_status_t drop_bodies(void *user, const aura_frame_context_t *ctx) {
  demo_t *demo = user;
  for (body_t *body = demo->bodies; body < demo->bodies + BODIES; body++) {
    move(&body->current.y, &body->velocity.y, GRAVITY, (float)ctx->dt, ARENA_HEIGHT);
  }
  demo->moved_in_frame = ctx->frame;
  return AURA_OK;
}

/* SCENE */
aura_status_t pose_bodies(void *user, const aura_frame_context_t *ctx) {
  demo_t *demo = user;
  /* Keep the trails on screen during a pause, until a step moves the bodies. */
  if (ctx->paused && demo->moved_in_frame != ctx->frame) return AURA_OK;
  float alpha = (float)ctx->alpha;
  for (body_t *body = demo->bodies; body < demo->bodies + BODIES; body++) {
    AGE(body->stepped);
    AGE(body->interpolated);
    body->stepped[0] = body->current;
    body->interpolated[0].x = body->previous.x + (body->current.x - body->previous.x) * alpha;
    body->interpolated[0].y = body->previous.y + (body->current.y - body->previous.y) * alpha;
  }
  return AURA_OK;
}
