/* Aura's C API. MIT licence. This file is written by `make generate`; do not edit it. */

/**
 * @file
 * @mainpage Aura's C API
 *
 * Aura runs the frame of a game or an engine. You create a scheduler, add your systems to its phases, and tell it how
 * many seconds each frame took. It runs the simulation at a fixed step, and spreads deferred work over frames within a
 * time budget. An engine adds a lifecycle, a loop and services around one scheduler.
 *
 * @code
 * aura_scheduler_t *scheduler;
 * aura_system_desc_t system;
 * aura_scheduler_create(NULL, &scheduler);
 * aura_system_desc_init(&system, sizeof system);
 * system.phase = AURA_PHASE_FIXED;
 * system.run = simulate;
 * aura_scheduler_add_system(scheduler, &system, NULL);
 * while (playing) aura_scheduler_frame(scheduler, seconds_since_last_frame(), 0);
 * aura_scheduler_destroy(scheduler);
 * @endcode
 *
 * The same rules hold for every call.
 *
 * @par Errors
 * A call that can fail returns an `aura_status_t`, and `aura_last_error()` then says why it failed. Out-parameters come
 * last, and are written only if the call succeeds.
 *
 * @par Handles
 * A handle looks like a pointer, but it is a number that is never used twice. Passing one that is NULL, destroyed or of
 * the wrong type gives an error and never a crash. Destroy what you create. A handle that you get from its owner, such
 * as a scheduler's budget, is borrowed: do not destroy it, because it ends when its owner does.
 *
 * @par Pointers and text
 * Every other pointer must be NULL, or valid for its type and size. Text is UTF-8. Aura copies what you pass to it, so
 * you can free it when the call returns.
 *
 * @par Descriptors
 * Options go in a struct whose name ends in `_desc_t`. Fill it with its defaults first, by calling
 * `aura_x_desc_init(&desc, sizeof desc)`, and then set the fields that you need.
 *
 * @par Buffers
 * A call whose result has no fixed length takes `buffer`, `capacity` and `size`. It sets `size` to the length of the
 * result, including a text's NUL, even when it returns `AURA_ERR_BUFFER_TOO_SMALL`. So pass `NULL, 0, &size` to ask how
 * much room you need. `size` may be NULL.
 *
 * @par Callbacks
 * You register a callback with a `user` pointer and an optional `release` function. If the registration succeeds, Aura
 * calls `release` exactly once, after the callback has returned for the last time. If it fails, `user` is still yours.
 * To report a failure, a callback returns non-zero, usually with `return aura_set_error("why");`. A callback may make
 * any call, except to start another frame, flush or drain on the object that is running it. It must return normally and
 * on its own thread: it must not throw, call `longjmp`, or switch to a fiber that calls Aura. The pointers that it is
 * given are valid until it returns.
 *
 * @par Threads
 * Any thread may use an object and its borrowed parts, but only one at a time; a second thread gets `AURA_ERR_BUSY`.
 * Calls that are marked "any thread" work at any time. Aura starts no thread unless you ask for its pool of workers
 * with `aura_scheduler_set_workers`. Without workers, a callback runs on the thread whose call caused it.
 *
 * @par Ending an object
 * `dispose` runs an object's clean-up and reports any failures, and can be called more than once. `destroy` disposes
 * the object if that has not been done, and ends its handle. You can call `destroy` from any thread or callback, and it
 * never waits: if a call is in progress, that call runs no more of its frame's callbacks and cleans up before it
 * returns.
 *
 * @par Sections
 * - @ref statuses_phases_and_versions
 * - @ref schedulers
 * - @ref systems
 * - @ref groups
 * - @ref parallel_systems
 * - @ref running_a_frame
 * - @ref scheduler_settings
 * - @ref tick_limit_and_stepping
 * - @ref following_another_clock
 * - @ref loops
 * - @ref timers
 * - @ref commands
 * - @ref accumulators
 * - @ref rollback
 * - @ref rollback_state
 * - @ref rollback_input
 * - @ref peers
 * - @ref budgets
 * - @ref deferred_queues
 * - @ref jobs
 * - @ref engines
 * - @ref profiling
 * - @ref recording_and_playback
 * - @ref save_files
 * - @ref save_slots
 * - @ref save_migrations
 * - @ref save_schemas
 * - @ref diagnostics
 * - @ref events
 * - @ref logging
 * - @ref scopes
 * - @ref tasks
 * - @ref memory
 */

#ifndef AURA_H
#define AURA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A pointer to each of these appears before the section that explains it. */
struct aura_budget_t;
struct aura_commands_t;
struct aura_diagnostics_t;
struct aura_events_t;
struct aura_frame_context_t;
struct aura_logger_t;
struct aura_peer_event_t;
struct aura_save_migrations_t;
struct aura_save_schema_t;
struct aura_save_slot_t;
struct aura_scope_t;
struct aura_tasks_t;

/* ================================================================================================================== */
/**
 * @defgroup statuses_phases_and_versions Statuses, phases and versions
 *
 * What every other section uses: the statuses that calls return, the phases of a frame, and the library's version.
 * @{
 */

/** The major version of this header. Later versions only add to the API, so existing programs keep working. */
#define AURA_VERSION_MAJOR 0

/** The minor version, which rises when a release adds something. */
#define AURA_VERSION_MINOR 2

/** The patch version, which rises when a release only fixes bugs. */
#define AURA_VERSION_PATCH 0

/** The whole version as one number: major * 1000000 + minor * 1000 + patch. */
#define AURA_VERSION 2000

/** The result of a call: `AURA_OK`, or an `AURA_ERR_` constant. After an error, `aura_last_error` explains it. */
typedef int32_t aura_status_t;

/** Success. */
#define AURA_OK 0

/** An argument or a field has a value that is not allowed. */
#define AURA_ERR_INVALID_ARGUMENT 1

/** A handle is NULL, destroyed or of another type, or `destroy` was given a borrowed one. */
#define AURA_ERR_INVALID_HANDLE 2

/** Another thread is using the object. */
#define AURA_ERR_BUSY 3

/** A callback tried to run the object that is running it, for example by starting a frame from inside a frame. */
#define AURA_ERR_REENTRANT 4

/** The object has been disposed. */
#define AURA_ERR_DISPOSED 5

/** The call is not valid in the object's present state. */
#define AURA_ERR_LIFECYCLE 6

/** The name is already in use, or the same thing has already been added. */
#define AURA_ERR_DUPLICATE 7

/** Nothing has that id, name or path. */
#define AURA_ERR_NOT_FOUND 8

/** A system's `after` or `before` list names a system or group that does not exist. */
#define AURA_ERR_MISSING_DEPENDENCY 9

/** A system's `after` or `before` list names a system in another phase. */
#define AURA_ERR_CROSS_PHASE_DEPENDENCY 10

/** The `after` and `before` lists of some systems form a cycle, so none of them can run first. */
#define AURA_ERR_CYCLE 11

/** The call would exceed one of the documented limits. */
#define AURA_ERR_LIMIT 12

/** The caller's buffer is too small. `size` has been set to the size that is needed. */
#define AURA_ERR_BUFFER_TOO_SMALL 13

/** One of your callbacks failed. This is also the usual status for a callback to return when it fails. */
#define AURA_ERR_CALLBACK 14

/** Aura caught a bug in its own code. The only call that still accepts the handle is its `destroy`. */
#define AURA_ERR_PANIC 15

/** A file could not be read or written. */
#define AURA_ERR_IO 16

/** Stored data or a packet is damaged. */
#define AURA_ERR_CORRUPT 17

/** Stored data was written by a newer version of the program. */
#define AURA_ERR_TOO_NEW 18

/** Data does not fit its schema, or a peer's settings differ from this side's. */
#define AURA_ERR_SCHEMA_MISMATCH 19

/** No sequence of migrations leads from a save's version to the one that was asked for. */
#define AURA_ERR_NO_MIGRATION 20

/** The category of `AURA_OK`. */
#define AURA_CATEGORY_NONE 0

/** An argument, a name, a dependency between systems or some data is not valid. */
#define AURA_CATEGORY_VALIDATION 1

/** The object is in the wrong state for the call, or has been disposed. */
#define AURA_CATEGORY_LIFECYCLE 2

/** The call was made with a bad handle, while another thread was using the object, or from inside itself. */
#define AURA_CATEGORY_USAGE 3

/** Your own code failed. Any status that Aura does not know is also in this category. */
#define AURA_CATEGORY_CALLBACK 4

/** A save, a replay or a packet could not be read or written. */
#define AURA_CATEGORY_STORAGE 5

/** Aura caught a bug in its own code. */
#define AURA_CATEGORY_INTERNAL 6

/** The phase for window and OS events. It is the first: each frame runs the phases in the order of their numbers. */
#define AURA_PHASE_PLATFORM 0

/** The phase for turning input into commands. */
#define AURA_PHASE_INPUT 1

/** The phase for results from other threads. An engine's task queue runs after its systems. */
#define AURA_PHASE_TASKS 2

/**
 * The phase for the deterministic simulation. It runs once per fixed step, so a frame may run it many times or never.
 */
#define AURA_PHASE_FIXED 3

/** The phase for gameplay that runs once per frame, and for cameras. */
#define AURA_PHASE_UPDATE 4

/**
 * The phase for copying the simulation's state to the scene, interpolated with `alpha`. The deferred queues of this
 * phase run after its systems.
 */
#define AURA_PHASE_SCENE 5

/** The phase for drawing. */
#define AURA_PHASE_RENDER 6

/** The phase for work that can wait. The deferred queues of this phase run after its systems. */
#define AURA_PHASE_IDLE 7

/** The phase for the buffer swap, which may block. */
#define AURA_PHASE_PRESENT 8

/** The last phase, for tidying up at the end of the frame. */
#define AURA_PHASE_CLEANUP 9

/** How many phases there are. */
#define AURA_PHASE_COUNT 10

/** Appears in the report of something that did not run in any phase. */
#define AURA_PHASE_NONE 255

/**
 * Identifies something that you added, such as a system or a timer. An id is never 0 and is never reused. If you do
 * not need the id, pass NULL for an `aura_id_t *out` parameter.
 */
typedef uint64_t aura_id_t;

/**
 * The report of a callback that failed. The struct and its strings are valid until the handler that gets it returns.
 */
typedef struct aura_error_t {
  /** What the callback returned. */
  aura_status_t status;
  /** The phase it ran in, or `AURA_PHASE_NONE`. */
  uint32_t phase;
  /** What failed: the name of a system, or for other callbacks a kind and a name, such as "queue:streaming". */
  const char *source;
  /**
   * The text that the callback gave to `aura_set_error`. If it returned the status of a failed Aura call instead,
   * this is that call's message.
   */
  const char *message;
} aura_error_t;

/**
 * Frees the `user` pointer of a callback when Aura has finished with it. Aura calls it exactly once if the call that
 * added the callback succeeded, and never if that call failed.
 */
typedef void (*aura_release_fn)(void *user);

/** A clock of your own. It returns nanoseconds from any starting point, and must never go backwards. */
typedef uint64_t (*aura_clock_fn)(void *user);

/** A handler that is called with the report of a failure. */
typedef void (*aura_error_fn)(void *user, const struct aura_error_t *error);

/**
 * Returns the `AURA_VERSION` of the library that is loaded. Your program works with it if this is at least the
 * `AURA_VERSION` that the program was compiled with.
 */
uint32_t aura_version(void);

/** Returns the version of the library that is loaded as a static string, such as "0.2.0". */
const char *aura_version_string(void);

/**
 * Returns the message of the last call that failed on this thread. It is never NULL, and is cut off at 4095 bytes.
 * The thread's next failure overwrites it, so copy it if you want to keep it.
 */
const char *aura_last_error(void);

/**
 * Lets a callback say why it fails: `return aura_set_error("why");`. It copies `message`, and returns
 * `AURA_ERR_CALLBACK`.
 */
aura_status_t aura_set_error(const char *message);

/**
 * Returns the name of a status as a static string, such as "AURA_ERR_CYCLE". A number that is not a status gives
 * "AURA_ERR_UNKNOWN".
 */
const char *aura_status_name(aura_status_t status);

/** Returns the `AURA_CATEGORY_` constant of a status, so that you can handle related errors together. */
uint32_t aura_status_category(aura_status_t status);

/** Returns the name of a phase as a static string, such as "FIXED". A number that is not a phase gives "NONE". */
const char *aura_phase_name(uint32_t phase);

/**
 * Counts the handles in the process, including borrowed ones. Use it to find leaks: it is 0 once you have destroyed
 * everything that you created.
 */
uint64_t aura_live_handles(void);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup schedulers Schedulers
 *
 * A scheduler runs a frame: it calls your systems phase by phase, steps the simulation at a fixed rate, and gives
 * deferred work the time that the budget allows. Start here.
 * @{
 */

/** Runs a frame's phases: systems in order, the simulation at a fixed step, and deferred work within a budget. */
typedef struct aura_scheduler_t aura_scheduler_t;

/** What a scheduler starts with. All but the callbacks can be changed later. */
typedef struct aura_scheduler_desc_t {
  /** Set by `aura_scheduler_desc_init`. */
  uint32_t struct_size;
  /**
   * The most steps that one frame runs. Time beyond them is dropped. A higher number keeps better time after a slow
   * frame, but the extra steps can make the next frame slow too. Default 4.
   */
  uint32_t max_substeps;
  /** An `AURA_SMOOTHING_`. Default off. */
  uint32_t smoothing;
  /** Must be 0. */
  uint32_t reserved;
  /**
   * The step in seconds, from a microsecond to a day. Default 1/60. Keep `max_frame_seconds` above a frame's
   * time, or a loop with a long step runs slow.
   */
  double fixed_dt;
  /** A longer frame, such as one with a breakpoint in it, counts as this long. Default 0.25. */
  double max_frame_seconds;
  /**
   * A frame within this many milliseconds of a whole number of steps counts as exactly that many, and the difference
   * is carried into the next frame. Default 0.25; 0 turns it off.
   */
  double snap_ms;
  /** The time that all deferred queues share in a frame. Default 4. */
  double budget_ms;
  /** What simulated time is multiplied by, from 0 to a million. Default 1. */
  double time_scale;
  /** The display's rate, if known, for smoothing to start from. Default 0, for none. */
  double refresh_hint_hz;
  /** The clock that times the phases, the budget and the frames of `run`. If it is NULL, the system's clock is used. */
  aura_clock_fn clock;
  /**
   * Is told each time a system, a queue or a timer fails. If it is NULL, each one's first failure is logged to
   * stderr.
   */
  aura_error_fn on_error;
  /** For `clock` and `on_error`. */
  void *user;
  /** Frees `user` when the scheduler is disposed. May be NULL. */
  aura_release_fn release;
} aura_scheduler_desc_t;

/** Where a scheduler's time stands. */
typedef struct aura_scheduler_stats_t {
  /** The `size` that was passed. */
  uint32_t struct_size;
  /** The steps that the last whole frame ran. */
  uint32_t substeps_last_frame;
  /** How many frames have begun. */
  uint64_t frame;
  /** The index of the next step. */
  uint64_t tick;
  /** How far time has got towards the next step, in [0, 1). */
  double alpha;
  /** All the time lost to `max_substeps`. */
  double dropped_seconds;
  /** All the time lost to `max_frame_seconds`. */
  double clamped_seconds;
  /**
   * The time that has not become steps yet. A step may run up to a microsecond early, which makes this slightly
   * negative.
   */
  double pending_seconds;
  /** The time that the snap or smoothing has taken from earlier frames, and has not yet given to later ones. */
  double drift_seconds;
  /** The display's rate as smoothing estimates it, or 0. */
  double refresh_hz;
  /** What each phase took in the last whole frame, with its queues, tasks and timers. */
  double phase_ms[10];
  /** All the time of frames that ran under `AURA_FRAME_NO_SIMULATE`. */
  double unsimulated_seconds;
} aura_scheduler_stats_t;

/** Fills `size` bytes of `desc` with the defaults. */
void aura_scheduler_desc_init(struct aura_scheduler_desc_t *desc, size_t size);

/**
 * Makes a scheduler, which the caller destroys. A NULL `desc` means the defaults. If a value is out of range, the
 * error names its field.
 */
aura_status_t aura_scheduler_create(const struct aura_scheduler_desc_t *desc, struct aura_scheduler_t **out);

/** Abandons an open frame, detaches the queues, and drops every system, timer and command. It may be repeated. */
aura_status_t aura_scheduler_dispose(struct aura_scheduler_t *scheduler);

/** Disposes if needed, and ends the handle and those borrowed from it. Any thread. */
aura_status_t aura_scheduler_destroy(struct aura_scheduler_t *scheduler);

/** Borrows the budget that the scheduler's deferred queues share. Any thread. */
aura_status_t aura_scheduler_budget(struct aura_scheduler_t *scheduler, struct aura_budget_t **out);

/** Borrows the buffer of commands for the scheduler's ticks. Any thread. */
aura_status_t aura_scheduler_commands(struct aura_scheduler_t *scheduler, struct aura_commands_t **out);

/** Fills `size` bytes of `out`. Any thread; during a frame, other threads get the state from before that frame. */
aura_status_t aura_scheduler_stats(struct aura_scheduler_t *scheduler, struct aura_scheduler_stats_t *out, size_t size);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup systems Systems
 *
 * A system is a callback that runs in one phase of every frame, or in every tick if its phase is FIXED. Within a
 * phase, systems run in the order that their numbers and dependencies give.
 * @{
 */

/**
 * Spreads the systems of a phase that have the same `every` evenly. A system's turn then depends on what was added
 * before it, so two peers can disagree; they should use `offset`.
 */
#define AURA_SYSTEM_STAGGER 1

/** Ignores a name in `after` or `before` for as long as nothing has that name. Without this, it stops every frame. */
#define AURA_SYSTEM_OPTIONAL_DEPENDENCIES 2

/**
 * Lets the system run on a worker, at the same time as other parallel systems. Two of them still run in plan order if
 * one is ordered after the other, or writes what the other reads or writes. See `aura_scheduler_set_workers`.
 */
#define AURA_SYSTEM_PARALLEL 4

/** The `order` for the system that takes a tick's commands, ahead of those that use them. */
#define AURA_ORDER_COMMANDS -10000

/** A system, or a timer's firing. */
typedef aura_status_t (*aura_system_fn)(void *user, const struct aura_frame_context_t *ctx);

/**
 * A system. It runs after its dependencies. Among systems that are free to run, the lowest `order` goes first, and
 * then the one that was added first.
 */
typedef struct aura_system_desc_t {
  /** Set by `aura_system_desc_init`. */
  uint32_t struct_size;
  /** An `AURA_PHASE_`. Default UPDATE. */
  uint32_t phase;
  /**
   * Makes it run only on every Nth frame, or in FIXED on every Nth tick. Its `dt` is then the time since it last
   * ran. Default 1; 0 is the same.
   */
  uint32_t every;
  /** Any of the `AURA_SYSTEM_` flags. */
  uint32_t flags;
  /** Lower runs first. Default 0. */
  int32_t order;
  /** Must be 0. */
  uint32_t reserved;
  /** It is unique among systems and groups. If it is NULL or empty, one is made up. */
  const char *name;
  /**
   * The names of systems in the same phase that run first, or of groups whose systems all do. They may be added
   * later.
   */
  const char *const *after;
  /** How many names `after` has. */
  size_t after_count;
  /** Required. */
  aura_system_fn run;
  /** For `run`. */
  void *user;
  /** Frees `user`. May be NULL. */
  aura_release_fn release;
  /** The group that it is in. Default 0, for none. */
  aura_id_t group;
  /**
   * Picks its turn among the `every`: it runs when (n + 1) mod `every` equals this. In FIXED n is the tick's index,
   * and elsewhere it is the number of the phase's earlier runs. Default 0. It cannot be combined with stagger.
   */
  uint32_t offset;
  /** Must be 0. */
  uint32_t reserved2;
  /** As `after`, for the systems and groups that run later. */
  const char *const *before;
  /** How many names `before` has. */
  size_t before_count;
  /** The names of what a parallel system reads. They are your own, and need not be registered. */
  const char *const *reads;
  /** How many names `reads` has. */
  size_t reads_count;
  /** The names of what a parallel system changes. It may read them too. */
  const char *const *writes;
  /** How many names `writes` has. */
  size_t writes_count;
} aura_system_desc_t;

/** One line of a scheduler's plan. */
typedef struct aura_system_info_t {
  /** Its id. */
  aura_id_t id;
  /** Its phase. */
  uint32_t phase;
  /** Its `order`. */
  int32_t order;
  /** It runs on every Nth frame or tick. This is 1 for most systems. */
  uint32_t every;
  /** Its own switch: 1, or 0 if it is disabled. It runs only if its groups are enabled too. */
  uint32_t enabled;
  /** Its name, given or made up. */
  const char *name;
  /** The systems and groups that it runs after. */
  const char *const *after;
  /** How many names `after` has. */
  size_t after_count;
  /** 0. */
  size_t reserved;
  /** The group that it is in, or 0. */
  aura_id_t group;
  /** Its turn among the `every`, as it was given or as stagger chose it. */
  uint32_t offset;
  /** 1 if it has `AURA_SYSTEM_PARALLEL`. */
  uint32_t parallel;
  /** The systems and groups that it runs before. */
  const char *const *before;
  /** How many names `before` has. */
  size_t before_count;
  /** The names of what it reads. */
  const char *const *reads;
  /** How many names `reads` has. */
  size_t reads_count;
  /** The names of what it changes. */
  const char *const *writes;
  /** How many names `writes` has. */
  size_t writes_count;
} aura_system_info_t;

/** A visitor that is called with each system. If it fails, the listing stops. */
typedef aura_status_t (*aura_system_info_fn)(void *user, const struct aura_system_info_t *system);

/** Fills `size` bytes of `desc` with the defaults. */
void aura_system_desc_init(struct aura_system_desc_t *desc, size_t size);

/**
 * Adds a system, which starts with the next frame. Its dependencies are checked then, or by `aura_scheduler_validate`.
 *
 * A FIXED system that is added during a tick starts with the next tick.
 */
aura_status_t aura_scheduler_add_system(struct aura_scheduler_t *scheduler,
                                        const struct aura_system_desc_t *desc,
                                        aura_id_t *out);

/** Removes a system. It never runs again, even in this frame. */
aura_status_t aura_scheduler_remove_system(struct aura_scheduler_t *scheduler, aura_id_t system);

/** 0 disables a system at once, and anything else enables it. Disabled, it keeps its place and satisfies dependants. */
aura_status_t aura_scheduler_set_system_enabled(struct aura_scheduler_t *scheduler, aura_id_t system, uint32_t enabled);

/**
 * Reads whether a system is enabled, whatever its groups are. A rollback can change this when it rewinds, so ask
 * rather than keep a copy.
 */
aura_status_t aura_scheduler_is_system_enabled(struct aura_scheduler_t *scheduler, aura_id_t system, bool *out);

/** Checks for missing, cross-phase and cyclic dependencies now, rather than at the next frame. */
aura_status_t aura_scheduler_validate(struct aura_scheduler_t *scheduler);

/** Shows the systems in the order that the next frame will run them. A bad graph fails as it does in `validate`. */
aura_status_t aura_scheduler_plan(struct aura_scheduler_t *scheduler, aura_system_info_fn visit, void *user);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup groups Groups
 *
 * A group owns systems, timers and other groups: a level, a game state or a mod. You can switch it off, slow it down
 * or remove it as one. To put a system or a timer in a group, set `group` in its descriptor.
 * @{
 */

/**
 * Makes a group's UPDATE and SCENE systems, and its children's, ignore the scheduler's pause and scale, as a menu's
 * must. Such a group refuses FIXED systems, and TICKS and SCALED timers.
 */
#define AURA_GROUP_REAL_TIME 1

/** Decides whether a group's systems run this time. `*runs` starts as 1; set it to 0 for no. Failing also means no. */
typedef aura_status_t (*aura_condition_fn)(void *user, const struct aura_frame_context_t *ctx, uint32_t *runs);

/** A group. */
typedef struct aura_group_desc_t {
  /** Set by `aura_group_desc_init`. */
  uint32_t struct_size;
  /** 0 or `AURA_GROUP_REAL_TIME`. */
  uint32_t flags;
  /** The group that it is in. Default 0, for none. Groups nest up to 64 deep. */
  aura_id_t parent;
  /**
   * Multiplies the `dt` of its FIXED, UPDATE and SCENE systems, and the pace of its TICKS and SCALED timers. It is
   * from 0 to a million, and the scales of nested groups multiply. Default 1.
   */
  double time_scale;
  /** It is unique among groups and systems. If it is NULL or empty, one is made up. */
  const char *name;
  /**
   * Decides whether its systems run. It is called at the start of each run of a phase in which the group is
   * enabled and has systems. Its answer holds for the group's children too. It does not affect timers. May be
   * NULL.
   */
  aura_condition_fn condition;
  /** For `condition`. */
  void *user;
  /** Frees `user` when the group is removed, after all that it owned has been released. May be NULL. */
  aura_release_fn release;
} aura_group_desc_t;

/** A group as it is now. */
typedef struct aura_group_info_t {
  /** Its id. */
  aura_id_t id;
  /** The group that it is in, or 0. */
  aura_id_t parent;
  /** Its own time scale. */
  double time_scale;
  /** Its own switch: 1, or 0 if it is disabled. */
  uint32_t enabled;
  /** 1 if it and all the groups above it are enabled. */
  uint32_t active;
  /** `AURA_GROUP_REAL_TIME` if it or a group above it has that flag. */
  uint32_t flags;
  /** 0. */
  uint32_t reserved;
  /** Its name, given or made up. */
  const char *name;
  /** 0. */
  size_t reserved_word;
} aura_group_info_t;

/** A visitor that is called with each group. If it fails, the listing stops. */
typedef aura_status_t (*aura_group_info_fn)(void *user, const struct aura_group_info_t *group);

/** Fills `size` bytes of `desc` with the defaults. */
void aura_group_desc_init(struct aura_group_desc_t *desc, size_t size);

/** Adds a group, which starts enabled. */
aura_status_t aura_scheduler_add_group(struct aura_scheduler_t *scheduler,
                                       const struct aura_group_desc_t *desc,
                                       aura_id_t *out);

/** Removes a group at once, with its systems, its timers and the groups inside it. */
aura_status_t aura_scheduler_remove_group(struct aura_scheduler_t *scheduler, aura_id_t group);

/**
 * Disables a group immediately if `enabled` is 0, and otherwise enables it.
 *
 * A disabled group's systems do not run and its timers hold still, and so do its children's. Each of them keeps its
 * own switch.
 */
aura_status_t aura_scheduler_set_group_enabled(struct aura_scheduler_t *scheduler, aura_id_t group, uint32_t enabled);

/** Changes a group's own time scale. A negative scale is 0, NaN is 1, and the most is a million. */
aura_status_t aura_scheduler_set_group_time_scale(struct aura_scheduler_t *scheduler, aura_id_t group, double scale);

/**
 * Reads whether a group is enabled, whatever the groups above it are. A rollback can change this when it rewinds, so
 * ask rather than keep a copy.
 */
aura_status_t aura_scheduler_is_group_enabled(struct aura_scheduler_t *scheduler, aura_id_t group, bool *out);

/** Reads a group's own time scale, without those of the groups above it. A rewind can change this too. */
aura_status_t aura_scheduler_group_time_scale(struct aura_scheduler_t *scheduler, aura_id_t group, double *out);

/** Calls `visit` with each group, in the order they were added, so each comes after its parent. */
aura_status_t aura_scheduler_groups(struct aura_scheduler_t *scheduler, aura_group_info_fn visit, void *user);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup parallel_systems Parallel systems
 *
 * Systems with `AURA_SYSTEM_PARALLEL` can overlap, on your job system or on Aura's own threads. The result is the same
 * on any number of workers, including none. The parallel systems between two ordinary ones are a batch.
 *
 * A parallel system may make the calls that any thread may make, emit events, update metrics and make a rollback's
 * effects. What these change takes effect when the batch ends, on the driving thread, in plan order. Every other
 * call on its scheduler, or on that scheduler's engine and parts, gives `AURA_ERR_BUSY`. Work hooks and an
 * injected clock are called on the workers.
 * @{
 */

/** Runs parallel systems until none is ready. It never waits for another worker. */
typedef void (*aura_worker_fn)(void *token);

/**
 * Arranges for `run(token)` to be called exactly once, on any thread and at any time: even inside this call, or after
 * the scheduler is gone. Any worker may call it, so it must be thread-safe.
 */
typedef void (*aura_spawn_fn)(void *user, aura_worker_fn run, void *token);

/** How many threads run parallel systems, and whose threads they are. */
typedef struct aura_workers_desc_t {
  /** Set by `aura_workers_desc_init`. */
  uint32_t struct_size;
  /**
   * The most systems that run at once, up to 1,024. It includes the driving thread, so 0 and 1 both leave that thread
   * to work alone. Default 1.
   */
  uint32_t count;
  /** Hands a worker to your job system. Default NULL: Aura starts `count` - 1 threads of its own. */
  aura_spawn_fn spawn;
  /** For `spawn`. */
  void *user;
  /** Frees `user` once the workers have been replaced and no call to `spawn` is in progress. May be NULL. */
  aura_release_fn release;
  /** Must be 0. */
  size_t reserved;
} aura_workers_desc_t;

/** A batch of parallel systems, as the profiler has measured it. The times are means over its runs. */
typedef struct aura_batch_profile_t {
  /** The id of its first system. */
  aura_id_t first;
  /** How often it has run. */
  uint64_t runs;
  /** Its phase. */
  uint32_t phase;
  /** How many systems it has. */
  uint32_t systems;
  /** How many workers its last run could use. It is 1 if that run stayed on the driving thread. */
  uint32_t workers;
  /** 0. */
  uint32_t reserved;
  /** The time from its start to its end. */
  double ms;
  /** The sum of its systems' times. */
  double work_ms;
  /**
   * The time of the longest chain of systems that wait for each other. No number of workers can make the batch
   * quicker.
   */
  double critical_path_ms;
  /** The share of the workers' time that went into systems, from 0 to 1. */
  double busy;
  /** The name of its first system. */
  const char *name;
  /** The names of the systems in the last run's longest chain, in order. */
  const char *const *critical_path;
  /** How many names `critical_path` has. */
  size_t critical_path_count;
  /** 0. */
  size_t reserved2;
} aura_batch_profile_t;

/** A visitor that is called with each batch. If it fails, the listing stops. */
typedef aura_status_t (*aura_batch_profile_fn)(void *user, const struct aura_batch_profile_t *batch);

/** Fills `size` bytes of `desc` with the defaults. */
void aura_workers_desc_init(struct aura_workers_desc_t *desc, size_t size);

/**
 * Sets the workers that run parallel systems. With NULL, the driving thread runs them all again.
 *
 * The earlier workers end: this waits for calls to their `spawn` that are in progress, joins Aura's own threads, and
 * calls `release`. Disposing the scheduler does the same. Neither waits for a `run` that has not begun.
 */
aura_status_t aura_scheduler_set_workers(struct aura_scheduler_t *scheduler,
                                         const struct aura_workers_desc_t *desc_or_null);

/**
 * Runs parallel systems one at a time on the driving thread, in a random order that their declarations allow.
 *
 * Each run of a phase takes a new order, and the same seed gives the same orders. If the result then changes, a system
 * uses something that it does not declare. A seed of 0 turns the shuffle off.
 */
aura_status_t aura_scheduler_set_shuffle(struct aura_scheduler_t *scheduler, uint64_t seed);

/** Calls `visit` with each batch that the profiler has measured, starting with the one that has taken most time. */
aura_status_t aura_scheduler_profile_batches(struct aura_scheduler_t *scheduler,
                                             aura_batch_profile_fn visit,
                                             void *user);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup running_a_frame Running a frame
 *
 * These calls run a frame from your own loop, either whole or a few phases at a time. The frame's context tells each
 * callback about the time.
 * @{
 */

/**
 * Runs the frame's time exactly as given, with no clamp, snap, smoothing or cap on steps. Such a frame may cover up to
 * a day, or ten million steps.
 */
#define AURA_FRAME_EXACT 1

/** Skips RENDER and PRESENT. */
#define AURA_FRAME_NO_RENDER 2

/** Skips INPUT, FIXED and UPDATE. */
#define AURA_FRAME_NO_SIMULATE 4

/** Leaves the accumulator alone: the host calls `aura_scheduler_tick` and `aura_scheduler_set_alpha`. */
#define AURA_FRAME_HOST_TICKS 8

/** What a system is told about the frame. Times are in seconds. */
typedef struct aura_frame_context_t {
  /**
   * The time that this call covers: `fixed_dt` in FIXED, scaled time in UPDATE and SCENE, `real_dt` elsewhere.
   * In the first three, the time scale of the system's group multiplies it.
   */
  double dt;
  /** The frame's time after the clamp and the snap. It is never scaled, and is not 0 in a pause. */
  double real_dt;
  /** The length of one fixed step. */
  double fixed_dt;
  /** A moving average of `real_dt`, for display. */
  double smoothed_dt;
  /** How far time has got from the last step to the next: in [0, 1), even as a float. Interpolate with it. */
  double alpha;
  /** What simulated time is multiplied by. */
  double time_scale;
  /** The sum of UPDATE's `dt`. */
  double sim_time;
  /** The sum of `real_dt`. */
  double real_time;
  /** The frame's number. The first frame is 1. */
  uint64_t frame;
  /** In FIXED, the index of the running tick. In other phases, the number of ticks that have run. */
  uint64_t tick;
  /** The running phase. */
  uint32_t phase;
  /** In FIXED, which of this frame's steps is running, from 0. In other phases it is 0. */
  uint32_t substep;
  /** How many steps this frame runs. It is 0 in the phases before FIXED. */
  uint32_t fixed_steps;
  /** Whether FIXED and UPDATE are paused. */
  bool paused;
  /** Whether `aura_scheduler_advance` runs this frame. */
  bool scripted;
  /** False under `AURA_FRAME_NO_SIMULATE`. */
  bool simulated;
  /** 0. */
  uint8_t reserved;
  /** The scheduler that runs this frame. */
  struct aura_scheduler_t *scheduler;
  /** 0. */
  size_t reserved_word;
  /** The worker that runs this system. It is 0 on the driving thread. */
  uint32_t worker;
  /** Whether this tick has run before, and a rollback is running it again. */
  bool resimulating;
  /** 0. */
  uint8_t reserved_bytes[3];
} aura_frame_context_t;

/**
 * Runs one frame of `seconds`, with any `AURA_FRAME_` flags. A NaN, infinite or negative time is no time.
 *
 * A callback that fails is reported to `on_error`, and the frame goes on. If a dependency is missing or forms a cycle,
 * the frame runs nothing, takes no time and returns that error.
 */
aura_status_t aura_scheduler_frame(struct aura_scheduler_t *scheduler, double seconds, uint32_t flags);

/** Opens a frame that the host runs in parts, and runs no phase yet. Nothing is locked between the calls. */
aura_status_t aura_scheduler_begin_frame(struct aura_scheduler_t *scheduler, double seconds, uint32_t flags);

/** Runs the open frame up to and including `phase`. If that phase has already run, it does nothing. */
aura_status_t aura_scheduler_run_through(struct aura_scheduler_t *scheduler, uint32_t phase);

/** Runs the rest of the open frame and closes it. */
aura_status_t aura_scheduler_end_frame(struct aura_scheduler_t *scheduler);

/**
 * Runs FIXED once, in a split frame or between frames, for a host with its own step. In a pause, or at the
 * tick limit, it does nothing.
 */
aura_status_t aura_scheduler_tick(struct aura_scheduler_t *scheduler);

/**
 * Runs `seconds` of the game at once, for scenarios and tests. It runs round(seconds / dt) exact frames, which ignore
 * the time scale, skip RENDER and PRESENT, and drain the queues with no budget.
 *
 * A `dt` that is not a positive number means `fixed_dt`. It resets the clock before and after.
 */
aura_status_t aura_scheduler_advance(struct aura_scheduler_t *scheduler, double seconds, double dt);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup scheduler_settings Scheduler settings
 *
 * These calls pause a scheduler, scale its time, and read or change its settings while it runs.
 * @{
 */

/** Frame times are not smoothed, although `snap_ms` still applies. */
#define AURA_SMOOTHING_OFF 0

/** Frames last whole periods of the display, and keep to wall time. */
#define AURA_SMOOTHING_WALL 1

/** As WALL, and the step locks to a display that is within 0.5% of a whole multiple or fraction of its rate. */
#define AURA_SMOOTHING_DISPLAY 2

/** A scheduler's settings as they are now. `aura_scheduler_desc_t` explains them. */
typedef struct aura_scheduler_settings_t {
  /** The `size` that was passed. */
  uint32_t struct_size;
  /** The most steps in a frame. */
  uint32_t max_substeps;
  /** An `AURA_SMOOTHING_`. */
  uint32_t smoothing;
  /** 1 if FIXED and UPDATE are paused, else 0. */
  uint32_t paused;
  /** The step, in seconds. */
  double fixed_dt;
  /** A longer frame counts as this long. */
  double max_frame_seconds;
  /** A frame within this many milliseconds of a whole number of steps counts as exactly that many. */
  double snap_ms;
  /** The queues' time in a frame. `aura_budget_set_ms` changes it. */
  double budget_ms;
  /** What simulated time is multiplied by. */
  double time_scale;
  /** The display's rate as the host gave it, or 0. */
  double refresh_hint_hz;
  /** The rate of `run` and the cap on `pump`, as it was set. */
  double target_fps;
  /** No tick with this index or above runs, unless it is `AURA_NO_TICK_LIMIT`. */
  uint64_t tick_limit;
} aura_scheduler_settings_t;

/** Fills `size` bytes of `out`. */
aura_status_t aura_scheduler_settings(struct aura_scheduler_t *scheduler,
                                      struct aura_scheduler_settings_t *out,
                                      size_t size);

/**
 * Stops FIXED and UPDATE. A frame reads the pause and the scale once, just before FIXED.
 *
 * Called in a tick, it ends FIXED with that tick, and the frame's other steps are dropped.
 */
aura_status_t aura_scheduler_pause(struct aura_scheduler_t *scheduler);

/** Ends a pause, and drops the steps that were asked for and have not run. */
aura_status_t aura_scheduler_resume(struct aura_scheduler_t *scheduler);

/** Changes what simulated time is multiplied by. A negative scale is 0, NaN is 1, and the most is a million. */
aura_status_t aura_scheduler_set_time_scale(struct aura_scheduler_t *scheduler, double scale);

/** Changes the step, in seconds, from the next tick on. It keeps `alpha`. */
aura_status_t aura_scheduler_set_fixed_dt(struct aura_scheduler_t *scheduler, double fixed_dt);

/** Changes the most steps in a frame. */
aura_status_t aura_scheduler_set_max_substeps(struct aura_scheduler_t *scheduler, uint32_t max_substeps);

/** Changes the longest time that a frame can count as. */
aura_status_t aura_scheduler_set_max_frame_seconds(struct aura_scheduler_t *scheduler, double seconds);

/** A frame within `ms` milliseconds of a whole number of steps counts as exactly that many. 0 turns it off. */
aura_status_t aura_scheduler_set_snap_ms(struct aura_scheduler_t *scheduler, double ms);

/** Changes to another `AURA_SMOOTHING_`. */
aura_status_t aura_scheduler_set_smoothing(struct aura_scheduler_t *scheduler, uint32_t mode);

/** Tells smoothing the display's rate; 0 is no hint. */
aura_status_t aura_scheduler_set_refresh_hint_hz(struct aura_scheduler_t *scheduler, double hz);

/** Supplies the alpha of frames under `AURA_FRAME_HOST_TICKS`, from the next phase on. It is kept within [0, 1). */
aura_status_t aura_scheduler_set_alpha(struct aura_scheduler_t *scheduler, double alpha);

/**
 * Makes `tick` the next step's index, with no catching up. Commands from `aura_commands_push` become due then.
 *
 * Between the frames of a playback it gives `AURA_ERR_LIFECYCLE`.
 */
aura_status_t aura_scheduler_set_tick(struct aura_scheduler_t *scheduler, uint64_t tick);

/**
 * Forgets the time that has not become steps yet, such as after a load. Under `run` and `pump`, the next frame also
 * takes no time.
 */
aura_status_t aura_scheduler_reset_clock(struct aura_scheduler_t *scheduler);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup tick_limit_and_stepping Tick limit and stepping
 *
 * A lockstep game holds its ticks back with the tick limit until the other players' input has come. A debugger steps a
 * paused game by whole ticks, or by one FIXED system at a time.
 * @{
 */

/** The tick limit that holds no tick back. */
#define AURA_NO_TICK_LIMIT UINT64_MAX

/**
 * Keeps every tick with the index `limit` or above from running. The rest of each frame goes on.
 *
 * Up to `max_frame_seconds` of the time that is held back is kept. When the limit rises, frames catch up with up to
 * `max_substeps` steps each. While a step is waiting, `alpha` is just under 1.
 */
aura_status_t aura_scheduler_set_tick_limit(struct aura_scheduler_t *scheduler, uint64_t limit);

/**
 * In a pause, has the next frame run `count` ticks. The rest of a half-run tick counts as one of them.
 *
 * Calls add up, and ignore `max_substeps`. Steps that the tick limit holds back wait until it rises, or until
 * `aura_scheduler_resume` drops them. Outside a pause it gives `AURA_ERR_LIFECYCLE`.
 */
aura_status_t aura_scheduler_step_ticks(struct aura_scheduler_t *scheduler, uint32_t count);

/**
 * In a pause, has the next frame run one more FIXED system. After the last, the timers fire and the tick ends.
 *
 * After a resume, the next frame first finishes a half-run tick. Outside a pause, or under a rollback, it gives
 * `AURA_ERR_LIFECYCLE`.
 */
aura_status_t aura_scheduler_step_system(struct aura_scheduler_t *scheduler);

/**
 * Calls `visit` with the system that the next step would run. If there is none, `visit` is not called.
 *
 * Between ticks, the groups' conditions have not been asked yet, so one of them may still skip it.
 */
aura_status_t aura_scheduler_next_system(struct aura_scheduler_t *scheduler, aura_system_info_fn visit, void *user);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup following_another_clock Following another clock
 *
 * A client keeps its ticks in step with a server's by passing on how far ahead the server says it is. This needs no
 * rollback.
 * @{
 */

/** How a scheduler follows another clock. */
typedef struct aura_follow_status_t {
  /** The `size` that was passed. */
  uint32_t struct_size;
  /** 1 if a lead has been reported since following last stopped, else 0. */
  uint32_t following;
  /** How many ticks ahead this side is thought to be now. It is negative if behind, and 0 with no samples. */
  double lead_ticks;
  /** What the rate of the ticks is multiplied by, from 0.97 to 1.03. Under `AURA_FRAME_HOST_TICKS`, you apply it. */
  double rate;
  /** The time of the steps that are still to be caught up. */
  double owed_seconds;
  /** How much longer the ticks hold still. */
  double hold_seconds;
} aura_follow_status_t;

/**
 * Says how many ticks this side is ahead of where it should be, or behind if it is negative, and starts following.
 *
 * Samples may be noisy, and come at any rate. The ticks then run up to 3% faster or slower, and nothing else changes
 * speed. An error of over 15 ticks is made up at `max_substeps` a frame, or by holding still. While following, up to
 * two seconds that a long frame would have lost are caught up in the same way.
 */
aura_status_t aura_scheduler_report_lead(struct aura_scheduler_t *scheduler, double ticks_ahead);

/**
 * Returns the ticks to their normal rate until the next `aura_scheduler_report_lead`, and drops the steps that are
 * owed.
 */
aura_status_t aura_scheduler_stop_following(struct aura_scheduler_t *scheduler);

/** Reads how the ticks are following the other clock into `size` bytes of `out`. */
aura_status_t aura_scheduler_follow_status(struct aura_scheduler_t *scheduler,
                                           struct aura_follow_status_t *out,
                                           size_t size);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup loops Loops
 *
 * If you have no loop of your own, `run` is one that paces itself. If the platform calls you for each frame, call
 * `pump` with its timestamp.
 * @{
 */

/**
 * Runs before each frame of `run` and `pump`, with the unclamped real seconds. It may set `AURA_FRAME_` bits in
 * `*flags`, such as `AURA_FRAME_NO_SIMULATE`. If it fails, that is reported and the frame runs with no flags.
 */
typedef aura_status_t (*aura_frame_hook_fn)(void *user, double seconds, uint32_t *flags);

/**
 * Runs frames at `target_fps` until `aura_scheduler_stop`. If a frame cannot run, it returns that status.
 *
 * The first frame takes no time. The scheduler's clock measures the frames; the waiting is on the system's.
 */
aura_status_t aura_scheduler_run(struct aura_scheduler_t *scheduler);

/** Makes `aura_scheduler_run` return after the frame in progress; otherwise it does nothing. Any thread. */
aura_status_t aura_scheduler_stop(struct aura_scheduler_t *scheduler);

/**
 * Runs the frame for one display callback, whose timestamp is `now_ns`.
 *
 * The first call takes no time, nor does a timestamp that goes back. With `target_fps` set, an early call is skipped
 * and its time goes to the next frame.
 */
aura_status_t aura_scheduler_pump(struct aura_scheduler_t *scheduler, uint64_t now_ns);

/** Says that the host is back from the background: the loop's next frame takes no time and resets the clock. */
aura_status_t aura_scheduler_wake(struct aura_scheduler_t *scheduler);

/**
 * Sets the rate of `run` and the cap on `pump`. At 0, the default, `run` goes at the fixed step's rate and `pump` skips
 * nothing. At infinity `run` never sleeps.
 */
aura_status_t aura_scheduler_set_target_fps(struct aura_scheduler_t *scheduler, double fps);

/** Sets or replaces the frame hook. */
aura_status_t aura_scheduler_set_frame_hook(struct aura_scheduler_t *scheduler,
                                            aura_frame_hook_fn hook,
                                            void *user,
                                            aura_release_fn release);

/** Removes the frame hook, if there is one. */
aura_status_t aura_scheduler_clear_frame_hook(struct aura_scheduler_t *scheduler);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup timers Timers
 *
 * A timer runs a callback after a delay, once or repeatedly. Its clock decides whether it follows the simulation, the
 * game's scaled time or real time.
 * @{
 */

/** A timer on the fixed steps, so it is deterministic. It fires after the systems of FIXED. */
#define AURA_TIMER_CLOCK_TICKS 0

/** A timer on UPDATE's time, which the scale and the pause affect. It fires after the systems of UPDATE. */
#define AURA_TIMER_CLOCK_SCALED 1

/** A timer on real time, which runs on in a pause and at scale 0. It fires at the end of TASKS. */
#define AURA_TIMER_CLOCK_REAL 2

/**
 * A timer on the frames' time before the clamp, for time-outs that must hold in a throttled tab. It fires after the
 * REAL timers, and leaves out the gap before a `wake`.
 */
#define AURA_TIMER_CLOCK_WALL 3

/**
 * After a long frame, fires once for all the intervals that have passed, and not once for each. On the tick
 * clock that is once a step, since ticks must not depend on frames.
 */
#define AURA_TIMER_COALESCE 1

/** A one-shot or repeating timer. */
typedef struct aura_timer_desc_t {
  /** Set by `aura_timer_desc_init`. */
  uint32_t struct_size;
  /** An `AURA_TIMER_CLOCK_`. Default TICKS. */
  uint32_t clock;
  /** 0 or `AURA_TIMER_COALESCE`. */
  uint32_t flags;
  /** Must be 0. */
  uint32_t reserved;
  /** The time until it first fires. With 0, the default, it fires the next time that its clock's timers do. */
  double delay_seconds;
  /** After that it repeats this often, with no drift. With 0, the default, it fires only once. */
  double interval_seconds;
  /** For reports and saves. It may be NULL, and need not be unique. */
  const char *name;
  /** Required. Its context's `dt` is the time that the firing stands for. */
  aura_system_fn run;
  /** For `run`. */
  void *user;
  /** Frees `user` when the timer is over or cancelled. May be NULL. */
  aura_release_fn release;
  /** The group that it is in. Default 0, for none. */
  aura_id_t group;
  /** On the TICKS clock, the delay in ticks, in place of `delay_seconds`. With 1 it fires in the next tick to begin. */
  uint64_t delay_ticks;
  /** On the TICKS clock, the interval in ticks, in place of `interval_seconds`. */
  uint64_t interval_ticks;
} aura_timer_desc_t;

/** The state of a timer that has not ended. It has all that a save needs to start the timer again. */
typedef struct aura_timer_info_t {
  /** The `size` that was passed. */
  uint32_t struct_size;
  /** An `AURA_TIMER_CLOCK_`. */
  uint32_t clock;
  /** 0 or `AURA_TIMER_COALESCE`. */
  uint32_t flags;
  /** 0. */
  uint32_t reserved;
  /** Its id. */
  aura_id_t id;
  /** The group that it is in, or 0. */
  aura_id_t group;
  /** The time until it next fires, as the `delay_seconds` of a new timer on the same clock and in the same group. */
  double remaining_seconds;
  /**
   * On the TICKS clock, the same as a number of ticks, rounded up. It is 0 on the other clocks. In a scaled group,
   * only the seconds are exact.
   */
  uint64_t remaining_ticks;
  /** How often it repeats, or 0. */
  double interval_seconds;
  /** Its interval in ticks, if it was given so, or else 0. */
  uint64_t interval_ticks;
} aura_timer_info_t;

/** A visitor that is called with each timer and its name, which may be empty. If it fails, the listing stops. */
typedef aura_status_t (*aura_timer_info_fn)(void *user, const char *name, const struct aura_timer_info_t *timer);

/** Fills `size` bytes of `desc` with the defaults. */
void aura_timer_desc_init(struct aura_timer_desc_t *desc, size_t size);

/** Starts a timer. Timers that are due together fire earliest first, then in the order they were added. */
aura_status_t aura_scheduler_add_timer(struct aura_scheduler_t *scheduler,
                                       const struct aura_timer_desc_t *desc,
                                       aura_id_t *out);

/** Stops a timer. One that has fired for the last time gives `AURA_ERR_NOT_FOUND`. */
aura_status_t aura_scheduler_cancel_timer(struct aura_scheduler_t *scheduler, aura_id_t timer);

/**
 * Makes a timer next fire `delay_seconds` from now. It keeps its id and its interval.
 *
 * A one-shot timer may reschedule itself while it fires.
 */
aura_status_t aura_scheduler_reschedule_timer(struct aura_scheduler_t *scheduler,
                                              aura_id_t timer,
                                              double delay_seconds);

/** As `aura_scheduler_reschedule_timer`, in ticks, for a timer on the TICKS clock. */
aura_status_t aura_scheduler_reschedule_timer_ticks(struct aura_scheduler_t *scheduler,
                                                    aura_id_t timer,
                                                    uint64_t delay_ticks);

/** Reads a timer's remaining time and its settings into `size` bytes of `out`. */
aura_status_t aura_scheduler_timer_info(struct aura_scheduler_t *scheduler,
                                        aura_id_t timer,
                                        struct aura_timer_info_t *out,
                                        size_t size);

/** Calls `visit` with every timer that has not ended, clock by clock, in the order they were started. */
aura_status_t aura_scheduler_timers(struct aura_scheduler_t *scheduler, aura_timer_info_fn visit, void *user);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup commands Commands
 *
 * Commands carry input to the simulation. Each belongs to one tick, so it is applied exactly once however many ticks a
 * frame runs, and it can be recorded.
 * @{
 */

/** Holds input until its tick, so that each command is seen exactly once at any frame rate. */
typedef struct aura_commands_t aura_commands_t;

/** The `player` of a command that is no player's. */
#define AURA_NO_PLAYER 4294967295

/** One command, as `aura_commands_take` shows it. */
typedef struct aura_command_t {
  /** The host's own number. */
  uint32_t kind;
  /** 0. */
  uint32_t reserved;
  /** The tick that it was due at. */
  uint64_t tick;
  /** Aligned to 16 bytes, and valid during the visit. */
  const void *payload;
  /** In bytes. */
  size_t payload_size;
  /**
   * Under a rollback, the player whose command it is. It is `AURA_NO_PLAYER` for the simulation's own, and with no
   * rollback.
   */
  uint32_t player;
  /** 0. */
  uint32_t reserved2;
} aura_command_t;

/** A visitor that is called with each command. */
typedef aura_status_t (*aura_command_fn)(void *user, const struct aura_command_t *command);

/** Makes a buffer with no scheduler, which the caller destroys. Its next tick is 0. */
aura_status_t aura_commands_create(struct aura_commands_t **out);

/** Ends a buffer from `aura_commands_create`. Any thread. */
aura_status_t aura_commands_destroy(struct aura_commands_t *commands);

/**
 * Adds a command for the next tick that has not begun, and copies its payload of up to 1 MiB. Any thread.
 *
 * Under a rollback, one from outside a tick is the lowest local player's, and is delayed as their input is.
 */
aura_status_t aura_commands_push(struct aura_commands_t *commands, uint32_t kind, const void *payload, size_t size);

/**
 * Adds a command for `tick`. One for a tick that has passed goes to the next take. Any thread.
 *
 * Under a rollback only a tick may call it.
 */
aura_status_t aura_commands_push_at(struct aura_commands_t *commands,
                                    uint64_t tick,
                                    uint32_t kind,
                                    const void *payload,
                                    size_t size);

/**
 * Adds a command of the simulation's own, for the next tick that has not begun. Any thread.
 *
 * It is for jobs that a FIXED system forks. A recording leaves it out, because the playback will push it again. A tick
 * takes such commands after its others, ordered by `key`, then by `kind` and then by their bytes. Under a rollback you
 * can call it only while a tick runs.
 */
aura_status_t aura_commands_push_keyed(struct aura_commands_t *commands,
                                       uint64_t key,
                                       uint32_t kind,
                                       const void *payload,
                                       size_t size);

/**
 * Removes and shows, in push order, the commands due by `tick`. Those pushed meanwhile wait for the next call.
 * Under a rollback the players' commands come first, player by player, and only a tick finds any.
 *
 * If `visit` fails, that command is consumed, the rest stay, and the status is `AURA_ERR_CALLBACK`.
 */
aura_status_t aura_commands_take(struct aura_commands_t *commands, uint64_t tick, aura_command_fn visit, void *user);

/** Drops every pending command. Any thread. Under a rollback only a tick may do that. */
aura_status_t aura_commands_clear(struct aura_commands_t *commands);

/** Gives how many commands wait. Any thread. */
aura_status_t aura_commands_pending(struct aura_commands_t *commands, uint64_t *out);

/**
 * Sets the tick that `aura_commands_push` adds commands for, in a buffer with no scheduler. If it is earlier than
 * before, the commands that are waiting become due at that tick too.
 */
aura_status_t aura_commands_set_next_tick(struct aura_commands_t *commands, uint64_t tick);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup accumulators Accumulators
 *
 * An accumulator turns the time of each frame into a number of fixed steps. Use one if you want that arithmetic
 * without a scheduler.
 * @{
 */

/** Turns seconds into whole fixed steps with no drift, for a host that wants nothing else. */
typedef struct aura_accumulator_t aura_accumulator_t;

/** What an accumulator made of one frame's seconds. */
typedef struct aura_steps_t {
  /** The `size` that was passed. */
  uint32_t struct_size;
  /** The steps to run now. */
  uint32_t count;
  /** How far into the next step time has got, in [0, 1). */
  double alpha;
  /** The time thrown away because more than `max_substeps` were due. */
  double dropped_seconds;
} aura_steps_t;

/** Makes an accumulator, which the caller destroys. The two values are as in `aura_scheduler_desc_t`. */
aura_status_t aura_accumulator_create(double fixed_dt, uint32_t max_substeps, struct aura_accumulator_t **out);

/** Ends the handle. Any thread. */
aura_status_t aura_accumulator_destroy(struct aura_accumulator_t *accumulator);

/** Takes a frame's seconds, and fills `size` bytes of `out`. A NaN, infinite or negative time counts as 0. */
aura_status_t aura_accumulator_add(struct aura_accumulator_t *accumulator,
                                   double seconds,
                                   struct aura_steps_t *out,
                                   size_t size);

/** Changes the step, in seconds, and keeps `alpha`. */
aura_status_t aura_accumulator_set_fixed_dt(struct aura_accumulator_t *accumulator, double fixed_dt);

/** Changes the most steps that one frame gives. */
aura_status_t aura_accumulator_set_max_substeps(struct aura_accumulator_t *accumulator, uint32_t max_substeps);

/** Forgets the pending time. */
aura_status_t aura_accumulator_reset(struct aura_accumulator_t *accumulator);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup rollback Rollback
 *
 * A rollback runs a scheduler's ticks without waiting for the other players' input. It predicts what is missing,
 * and when a prediction proves wrong it loads the earlier state and runs those ticks again. You register your
 * state, give it the players' inputs, and read them back in FIXED.
 *
 * A rerun must find everything as the first run did. So add the state and the FIXED systems before the first tick.
 * From then on, only a tick may change TICKS timers, or switch or scale the simulation's systems and groups. A
 * tick may not pause the scheduler or scale its time, and the step and the tick's index are fixed. A call that
 * breaks one of these rules gives `AURA_ERR_LIFECYCLE`.
 * @{
 */

/** Also hashes the state after each FIXED system, so that a desync names the system. Such ticks run serially. */
#define AURA_ROLLBACK_HASH_SYSTEMS 1

/** The first stage of an effect: a tick has made it, perhaps on a prediction. Play it now. */
#define AURA_EFFECT_FIRED 0

/** The effect's tick is now confirmed, and the effect did happen. */
#define AURA_EFFECT_CONFIRMED 1

/** The effect's tick is now confirmed, and the effect did not happen after all. Fade it out. */
#define AURA_EFFECT_CANCELLED 2

/** Predicts, rewinds and reruns one scheduler's ticks. */
typedef struct aura_rollback_t aura_rollback_t;

/** Something that a tick wants seen or heard once, however often the tick runs. */
typedef struct aura_effect_t {
  /** An `AURA_EFFECT_`. */
  uint32_t stage;
  /** Your own number for the kind of effect, such as an explosion. */
  uint32_t kind;
  /** Your own number that tells apart a tick's effects of one kind, such as an entity's id. */
  uint64_t key;
  /** The tick that made it. */
  uint64_t tick;
  /** The payload, from the latest run that made the effect. It is aligned to 16 bytes. */
  const void *payload;
  /** In bytes. */
  size_t payload_size;
} aura_effect_t;

/**
 * The first tick whose result differed, between two runs of it or between two peers. A string that is not known is
 * empty, never NULL.
 */
typedef struct aura_desync_t {
  /** The tick. */
  uint64_t tick;
  /** The first part of the state that differs. */
  const char *state;
  /** The first system after which the state differs. This needs `AURA_ROLLBACK_HASH_SYSTEMS`. */
  const char *system;
  /** If the order of two systems is the cause, the second of them in the plan. `system` is then the first. */
  const char *other_system;
  /** One line for a log. */
  const char *text;
} aura_desync_t;

/** The input that a predictor is asked for. */
typedef struct aura_prediction_t {
  /** Whose input is missing. */
  uint32_t player;
  /** The age in ticks of that player's latest real input. It is at least 1. */
  uint32_t age;
  /** The tick that it is for. */
  uint64_t tick;
} aura_prediction_t;

/** A handler that is called when an effect is fired, confirmed or cancelled. */
typedef void (*aura_effect_fn)(void *user, const struct aura_effect_t *effect);

/** A handler that is called with the report of a desync. */
typedef void (*aura_desync_fn)(void *user, const struct aura_desync_t *desync);

/**
 * Guesses a missing input. `input` starts as that player's latest earlier one. It can have any alignment, so read and
 * write it with `memcpy`.
 */
typedef aura_status_t (*aura_predict_fn)(void *user,
                                         const struct aura_prediction_t *prediction,
                                         void *input,
                                         size_t size);

/**
 * @ingroup peers
 * A handler that is called when the link to a peer changes.
 */
typedef void (*aura_peer_fn)(void *user, const struct aura_peer_event_t *event);

/** The players of a rollback, how far it predicts, and whom it tells of effects and desyncs. */
typedef struct aura_rollback_desc_t {
  /** Set by `aura_rollback_desc_init`. */
  uint32_t struct_size;
  /** 0 or `AURA_ROLLBACK_HASH_SYSTEMS`. */
  uint32_t flags;
  /** How many players there are, up to 16. They are numbered from 0. Default 2. */
  uint32_t players;
  /** A bit for each player whose input comes from this machine. Default 1, which is player 0 alone. */
  uint32_t local_players;
  /** The bytes in one player's input for one tick, up to 256. Default 4. */
  uint32_t input_size;
  /** The most ticks that run on predictions, up to 1,000. Default 12; 0 is lockstep. */
  uint32_t window;
  /**
   * The ticks by which local input is delayed, up to 1,000. A delay makes rewinds shorter, and the controls
   * slower. Default 0.
   */
  uint32_t input_delay;
  /**
   * The sync test: each frame rewinds this many ticks, and compares each rerun with the tick's first run. It must not
   * be above `window`. Default 0, for off.
   */
  uint32_t check_distance;
  /** A number that all the peers of one match share, and no other match has. Default 0. */
  uint64_t match_id;
  /** A peer that is silent for this long counts as quiet. From a millisecond to a day. Default 0.5. */
  double quiet_seconds;
  /**
   * A peer that is silent for this long has timed out, but its players stay in the game. From a millisecond to a
   * day. Default 5.
   */
  double timeout_seconds;
  /** Called after FIXED for each effect that has been fired, confirmed or cancelled. May be NULL. */
  aura_effect_fn on_effect;
  /** Called once, for the first tick that differs. If it is NULL, the report goes to the scheduler's `on_error`. */
  aura_desync_fn on_desync;
  /** If it is NULL, a missing input is predicted as that player's latest earlier one. */
  aura_predict_fn predict;
  /**
   * Called after FIXED when a peer connects, goes quiet, comes back, times out or fails. If it is NULL, a
   * failure goes to the scheduler's `on_error`.
   */
  aura_peer_fn on_peer;
  /** For the callbacks. */
  void *user;
  /** Frees `user` when the rollback or its scheduler ends. May be NULL. */
  aura_release_fn release;
} aura_rollback_desc_t;

/** Where a rollback stands. */
typedef struct aura_rollback_stats_t {
  /** The `size` that was passed. */
  uint32_t struct_size;
  /** 0. */
  uint32_t reserved;
  /** Every tick below this index is final. */
  uint64_t confirmed_ticks;
  /** The local players' inputs and commands are fixed for every tick below this index, and can be sent. */
  uint64_t local_input_ticks;
  /** How many ticks have run beyond the confirmed ones. */
  uint64_t predicted_ticks;
  /** How often it has rewound, which the sync test does in every frame. */
  uint64_t rollbacks;
  /** How many ticks it has run again. */
  uint64_t resimulated_ticks;
  /** How many ticks the latest rollback rewound. */
  uint64_t last_depth;
  /** The frames in which the window held a tick back. */
  uint64_t stalled_frames;
} aura_rollback_stats_t;

/** Fills `size` bytes of `desc` with the defaults. */
void aura_rollback_desc_init(struct aura_rollback_desc_t *desc, size_t size);

/**
 * Makes a rollback, which the caller destroys. It starts at the scheduler's next tick. A NULL `desc` means the defaults.
 *
 * A scheduler has one rollback at a time, and the two may be destroyed in either order. They count as one object for
 * the rule on threads.
 */
aura_status_t aura_rollback_create(struct aura_scheduler_t *scheduler,
                                   const struct aura_rollback_desc_t *desc,
                                   struct aura_rollback_t **out);

/**
 * Ends the rollback, and with it a recording or a playback. The scheduler goes on from the state as it is. Any thread.
 */
aura_status_t aura_rollback_destroy(struct aura_rollback_t *rollback);

/**
 * In a tick, makes an effect, such as a sound. However often the tick runs, `on_effect` is called once when the
 * effect is fired, and once when it is confirmed or cancelled.
 *
 * An effect is known by its tick, `kind` and `key`. The payload, of up to 1 MiB, is copied.
 */
aura_status_t aura_rollback_effect(struct aura_rollback_t *rollback,
                                   uint32_t kind,
                                   uint64_t key,
                                   const void *payload,
                                   size_t size);

/** Reads the rollback's confirmed ticks and its counters into `size` bytes of `out`. */
aura_status_t aura_rollback_stats(struct aura_rollback_t *rollback, struct aura_rollback_stats_t *out, size_t size);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup rollback_state Rollback state
 *
 * Register everything that your FIXED systems change, as plain memory or as callbacks that save and load it. Aura
 * rewinds its own share of the state: the tick timers, the pending commands and the simulation's switches.
 * @{
 */

/**
 * Writes a part of the state to `buffer`, and sets `*size` to the number of bytes. The buffer can have any alignment.
 *
 * If they do not fit in `capacity`, set `*size` to what they need and return `AURA_ERR_BUFFER_TOO_SMALL`. It is then
 * called again with a larger buffer.
 */
typedef aura_status_t (*aura_rollback_save_fn)(void *user, void *buffer, size_t capacity, size_t *size);

/** Puts a part of the state back as it was when it was saved as these bytes. */
typedef aura_status_t (*aura_rollback_load_fn)(void *user, const void *data, size_t size);

/**
 * @ingroup recording_and_playback
 * Writes a hash of the simulation's state to `out`. A failure goes to `on_error`, and that tick has no hash.
 */
typedef aura_status_t (*aura_hash_fn)(void *user, uint64_t *out);

/** A part of the game's state. Set `memory` and `size`, or else `save` and `load`. */
typedef struct aura_rollback_state_desc_t {
  /** Set by `aura_rollback_state_desc_init`. */
  uint32_t struct_size;
  /** Must be 0. */
  uint32_t reserved;
  /** Required, and unique in the rollback. A desync report names the part by it. */
  const char *name;
  /** Plain memory, which Aura copies and overwrites until `release`. Its padding is hashed too, so zero it. */
  void *memory;
  /** The bytes at `memory`, up to 1 GiB. */
  size_t size;
  /** Saves the part after every tick, including each rerun. */
  aura_rollback_save_fn save;
  /** Loads the part for each rewind, and for an import. */
  aura_rollback_load_fn load;
  /**
   * Hashes the part as it is now. Set it if the part's bytes differ between runs, as they do if it holds pointers. If
   * it is NULL, the bytes are hashed.
   */
  aura_hash_fn hash;
  /** For the callbacks. */
  void *user;
  /** Frees `user` when the rollback or its scheduler ends. May be NULL. */
  aura_release_fn release;
} aura_rollback_state_desc_t;

/** What an imported timer is to run. This struct never grows. */
typedef struct aura_timer_callback_t {
  /** Required. */
  aura_system_fn run;
  /** For `run`. */
  void *user;
  /** Frees `user` when the timer is over, or if the import fails after all. May be NULL. */
  aura_release_fn release;
} aura_timer_callback_t;

/**
 * Supplies the callback of the imported tick timer with this name and id, by filling `out`. Failing ends the import.
 */
typedef aura_status_t (*aura_import_timer_fn)(void *user,
                                              const char *name,
                                              aura_id_t timer,
                                              struct aura_timer_callback_t *out);

/** Fills `size` bytes of `desc` with the defaults. */
void aura_rollback_state_desc_init(struct aura_rollback_state_desc_t *desc, size_t size);

/** Registers a part of the game's state. Up to 255 may be added, until the first tick. */
aura_status_t aura_rollback_add_state(struct aura_rollback_t *rollback, const struct aura_rollback_state_desc_t *desc);

/**
 * Copies out the confirmed state, with its tick, for a late joiner or as a server's correction.
 *
 * It holds the parts, the tick timers, the pending commands and the simulation's switches. It refuses a tick timer with
 * no name, and a state of over 1 GiB in all.
 */
aura_status_t aura_rollback_export_state(struct aura_rollback_t *rollback, void *buffer, size_t capacity, size_t *size);

/**
 * Replaces the state with an exported one, and makes its tick the next. If later ticks have run here, the next frame
 * runs them again.
 *
 * `timer` is called to supply the callback of each tick timer. It may be NULL if the state has none.
 */
aura_status_t aura_rollback_import_state(struct aura_rollback_t *rollback,
                                         const void *data,
                                         size_t size,
                                         aura_import_timer_fn timer,
                                         void *user);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup rollback_input Rollback input
 *
 * Each player has an input of a fixed size for every tick. Set the local players' before each frame, and read every
 * player's in FIXED. If you use Aura's packets, they carry the inputs for you. With a protocol of your own, send what
 * `aura_rollback_local_commands` and `aura_rollback_local_input` give, and confirm it at the other end.
 * @{
 */

/**
 * Sets a local player's input. It first applies `input_delay` ticks after the next tick to begin, and repeats until
 * you set it again. Here and in the other calls that take or give an input, `size` must equal `input_size`.
 */
aura_status_t aura_rollback_set_input(struct aura_rollback_t *rollback,
                                      uint32_t player,
                                      const void *input,
                                      size_t size);

/** Copies out a player's input for the running tick, real or predicted. Any thread, but only during a tick. */
aura_status_t aura_rollback_input(struct aura_rollback_t *rollback, uint32_t player, void *out, size_t size);

/**
 * Adds a command for this local player, which is delayed as their input is. Any thread, but not from a tick.
 *
 * `aura_commands_push` does the same for the lowest local player.
 */
aura_status_t aura_rollback_push_command(struct aura_rollback_t *rollback,
                                         uint32_t player,
                                         uint32_t kind,
                                         const void *payload,
                                         size_t size);

/** Copies out a local player's input for a tick below the stats' `local_input_ticks`. It is kept for ten seconds. */
aura_status_t aura_rollback_local_input(struct aura_rollback_t *rollback,
                                        uint32_t player,
                                        uint64_t tick,
                                        void *out,
                                        size_t size);

/**
 * Calls `visit` with each of a local player's commands for a tick below the stats' `local_input_ticks`, in the
 * order they were pushed.
 */
aura_status_t aura_rollback_local_commands(struct aura_rollback_t *rollback,
                                           uint32_t player,
                                           uint64_t tick,
                                           aura_command_fn visit,
                                           void *user);

/**
 * Gives the rollback a remote player's real input for a tick. Ticks may come in any order. If that tick has run on
 * another prediction, the next frame rewinds.
 *
 * The same input again is harmless, and another one for the same tick is refused. A tick that is over ten seconds
 * ahead gives `AURA_ERR_LIMIT`.
 */
aura_status_t aura_rollback_confirm_input(struct aura_rollback_t *rollback,
                                          uint32_t player,
                                          uint64_t tick,
                                          const void *input,
                                          size_t size);

/**
 * Gives the rollback one of a remote player's commands. If its tick has run, the next frame rewinds.
 *
 * Give each once, in the order they were pushed, and before that player's input for the same tick.
 */
aura_status_t aura_rollback_confirm_command(struct aura_rollback_t *rollback,
                                            uint32_t player,
                                            uint64_t tick,
                                            uint32_t kind,
                                            const void *payload,
                                            size_t size);

/**
 * Makes a player's input zero from `tick` on, and drops their commands from then.
 *
 * Name the same tick on every peer. It must not be below the confirmed ticks.
 */
aura_status_t aura_rollback_drop_player(struct aura_rollback_t *rollback, uint32_t player, uint64_t tick);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup peers Peers
 *
 * These calls connect the rollbacks of several machines. Aura writes and reads the packets, resends what was lost,
 * keeps the ticks in step and compares the states. You carry the datagrams; Aura opens no socket. Encryption and
 * authentication are your transport's job.
 * @{
 */

/** The most bytes in a packet. */
#define AURA_MAX_PACKET_SIZE 1200

/** A peer's state: no packet has come yet. */
#define AURA_PEER_CONNECTING 0

/** Packets are coming. */
#define AURA_PEER_CONNECTED 1

/** Nothing has come for `quiet_seconds`. */
#define AURA_PEER_QUIET 2

/** Nothing has come for `timeout_seconds`. The peer's players stay in the game, and it may still come back. */
#define AURA_PEER_TIMED_OUT 3

/** The peer has broken the protocol or passed a limit. No more packets go to it or are taken from it. */
#define AURA_PEER_FAILED 4

/** A change in a link: the peer's first packet has come. */
#define AURA_PEER_EVENT_CONNECTED 0

/** The peer has gone quiet. */
#define AURA_PEER_EVENT_QUIET 1

/** The peer has come back, after going quiet or timing out. */
#define AURA_PEER_EVENT_RESUMED 2

/** The peer has timed out. */
#define AURA_PEER_EVENT_TIMED_OUT 3

/** The link has failed. */
#define AURA_PEER_EVENT_FAILED 4

/** A change in the link to a peer. */
typedef struct aura_peer_event_t {
  /** What `aura_rollback_add_peer` gave. */
  aura_id_t peer;
  /** The peer's players, as a bit for each. */
  uint32_t players;
  /** An `AURA_PEER_EVENT_`. */
  uint32_t change;
  /** Why the link has failed. It is empty for the other changes. */
  const char *reason;
  /** Always 0. */
  size_t reserved;
} aura_peer_event_t;

/** The link to one peer, as it is measured. */
typedef struct aura_peer_stats_t {
  /** The `size` that was passed. */
  uint32_t struct_size;
  /** How the link stood in the last frame: `AURA_PEER_CONNECTING` or another state. */
  uint32_t state;
  /** The peer's players, as a bit for each. */
  uint32_t players;
  /** The input delay, in ticks, at which most input would cross this link before its tick runs. */
  uint32_t suggested_input_delay;
  /** The round-trip time. It includes the time that packets wait until you pass them to `aura_rollback_receive`. */
  double round_trip_ms;
  /** The share of the peer's recent packets that did not come, from 0 to 1. */
  double loss;
  /** How many ticks this side is ahead of the peer. It is negative if behind. */
  double lead_ticks;
  /** The input of the peer's players has come for every tick below this. */
  uint64_t received_ticks;
  /** The hashes of the ticks below this have been found to be the same on both sides. */
  uint64_t agreed_ticks;
  /** The bytes that the peer has not yet acknowledged. */
  uint64_t backlog_bytes;
  /** 1 if the peer's hashes have been found to differ, else 0. */
  uint32_t desynced;
  /** 0. */
  uint32_t reserved;
} aura_peer_stats_t;

/**
 * Adds another machine as a peer. A rollback can have up to 16. `players` has a bit for each player there, and is
 * 0 for a spectator.
 *
 * No tick runs until a packet has come from every peer that has a player.
 */
aura_status_t aura_rollback_add_peer(struct aura_rollback_t *rollback, uint32_t players, aura_id_t *out);

/** Forgets a peer. Its players stay in the game until `aura_rollback_drop_player`. */
aura_status_t aura_rollback_remove_peer(struct aura_rollback_t *rollback, aura_id_t peer);

/**
 * Writes the next packet for a peer, and its size. After each frame, call it until `size` is 0, and send each packet.
 *
 * `capacity` should be `AURA_MAX_PACKET_SIZE`. A smaller one gives smaller packets, and one under 256 is
 * `AURA_ERR_BUFFER_TOO_SMALL`. `size` must not be NULL. Do not call this inside a tick.
 */
aura_status_t aura_rollback_next_packet(struct aura_rollback_t *rollback,
                                        aura_id_t peer,
                                        void *buffer,
                                        size_t capacity,
                                        size_t *size);

/**
 * Takes a packet that has come from a peer. Packets may be lost, repeated or out of order. Do not call this inside a
 * tick.
 *
 * One that is damaged, cut short or foreign gives `AURA_ERR_CORRUPT`, one over `AURA_MAX_PACKET_SIZE` gives
 * `AURA_ERR_LIMIT`, and one from a peer with other settings gives `AURA_ERR_SCHEMA_MISMATCH`. None of these changes
 * anything, so the game can go on.
 */
aura_status_t aura_rollback_receive(struct aura_rollback_t *rollback, aura_id_t peer, const void *packet, size_t size);

/** Reads the state and the measurements of the link to a peer into `size` bytes of `out`. */
aura_status_t aura_rollback_peer_stats(struct aura_rollback_t *rollback,
                                       aura_id_t peer,
                                       struct aura_peer_stats_t *out,
                                       size_t size);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup budgets Budgets
 *
 * A budget limits how long deferred work may take in each frame, and shares that time between queues. Every scheduler
 * has one, and you can also use one on its own.
 * @{
 */

/** One time budget a frame, shared by deferred queues. */
typedef struct aura_budget_t aura_budget_t;

/** The settings of a budget that has no scheduler. */
typedef struct aura_budget_desc_t {
  /** Set by `aura_budget_desc_init`. */
  uint32_t struct_size;
  /** Must be 0. */
  uint32_t reserved;
  /** The time that all queues share in a frame. Default 4. */
  double ms;
  /** The clock that times the queues. If it is NULL, the system's is used. */
  aura_clock_fn clock;
  /** Is called when a queue fails. If it is NULL, each failure is logged to stderr once. */
  aura_error_fn on_error;
  /** Passed to `clock` and `on_error`. */
  void *user;
  /** Frees `user` when the budget is disposed. May be NULL. */
  aura_release_fn release;
} aura_budget_desc_t;

/** The budget's last frame. */
typedef struct aura_budget_stats_t {
  /** The `size` that was passed. */
  uint32_t struct_size;
  /** 1 if the budget is now switched off, by `aura_budget_set_unbounded` or for a frame of `advance`; else 0. */
  uint32_t unbounded;
  /** The budget as it is now set. */
  double ms;
  /** The time that the queues took. */
  double spent_ms;
  /** How far they went over the budget. The next frame's queues get this much less. */
  double debt_ms;
  /** The target as it is now set, or 0. */
  double target_ms;
  /** The time taken by the queues that drain whole. It is not part of `spent_ms`. */
  double whole_ms;
  /** With a target, the time that is kept back from the SCENE queues for the systems after them. */
  double expected_render_ms;
} aura_budget_stats_t;

/** Fills `size` bytes of `desc` with the defaults. */
void aura_budget_desc_init(struct aura_budget_desc_t *desc, size_t size);

/** Makes a budget with no scheduler, which the caller drains and destroys. A NULL `desc` means the defaults. */
aura_status_t aura_budget_create(const struct aura_budget_desc_t *desc, struct aura_budget_t **out);

/** For a budget with no scheduler: detaches every queue. It may be repeated. */
aura_status_t aura_budget_dispose(struct aura_budget_t *budget);

/** Disposes and ends a budget from `aura_budget_create`. Any thread. */
aura_status_t aura_budget_destroy(struct aura_budget_t *budget);

/** For a budget with no scheduler: starts a frame, which renews the budget. */
aura_status_t aura_budget_begin_frame(struct aura_budget_t *budget);

/**
 * For a budget with no scheduler: gives the queues of SCENE or IDLE their turns. It begins a frame if none has been
 * begun since that phase was last drained.
 */
aura_status_t aura_budget_drain(struct aura_budget_t *budget, uint32_t phase);

/** Flushes each queue once, outside the budget, such as behind a loading screen. Failures go to `on_error`. */
aura_status_t aura_budget_flush_all(struct aura_budget_t *budget);

/** Changes the budget from the next frame on. It must cover the queues' reserves. */
aura_status_t aura_budget_set_ms(struct aura_budget_t *budget, double ms);

/**
 * Switches to the deadline mode from the next frame on. Queues get what is left of a frame of `frame_ms`, less what
 * RENDER is expected to need, and stop before a unit that would not fit. They still get no more than the budget, so
 * raise that too. There is no debt, and reserves and `min_every_frames` still apply. Under a frame cap, `pump`
 * shortens the frames that have to end sooner. 0, the default, gives the queues the same budget in every frame.
 */
aura_status_t aura_budget_set_target_ms(struct aura_budget_t *budget, double frame_ms);

/** Reads the frame length that `aura_budget_set_target_ms` set, or 0. */
aura_status_t aura_budget_target_ms(struct aura_budget_t *budget, double *out);

/**
 * Switches the budget off from the next frame on, or back on if `unbounded` is 0. While it is off, each queue with work
 * is run once a frame with a deadline that never passes, and makes no debt.
 */
aura_status_t aura_budget_set_unbounded(struct aura_budget_t *budget, uint32_t unbounded);

/** Reads the budget's settings and its last frame into `size` bytes of `out`. */
aura_status_t aura_budget_stats(struct aura_budget_t *budget, struct aura_budget_stats_t *out, size_t size);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup deferred_queues Deferred queues
 *
 * A deferred queue is your own list of work, which a budget runs a little at a time. The queue does units of work
 * until the deadline that it is given has passed. A deadline is valid only on the thread that runs its queue.
 * @{
 */

/** A token for one call of a queue's `run`. */
typedef struct aura_deadline_t aura_deadline_t;

/**
 * Whether a queue should stop. Ask after each unit; it reads the clock. A NULL or stale token, or another thread's,
 * has passed. With a target, it passes as soon as one more unit would not fit.
 */
bool aura_deadline_passed(const struct aura_deadline_t *deadline);

/** For what the player is waiting to see. Any number is a priority; these three are for convenience. */
#define AURA_PRIORITY_HIGH 200

/** The default. */
#define AURA_PRIORITY_NORMAL 100

/** For prefetching and housekeeping. */
#define AURA_PRIORITY_LOW 0

/** The queue is run with no deadline in every frame, and its time is counted apart from the budget. */
#define AURA_QUEUE_DRAIN_WHOLE 1

/** Work that can be done a unit at a time. Set the members that you do not use to zero. */
typedef struct aura_queue_vtable_t {
  /** `sizeof(aura_queue_vtable_t)`. */
  uint32_t struct_size;
  /** Must be 0. */
  uint32_t reserved;
  /** Required. The units that could run in this frame; at 0 the queue is not run. It may be asked several times. */
  uint64_t (*pending)(void *user, uint64_t frame);
  /** Required. Runs at least one unit, then more until `aura_deadline_passed`, and says how many ran. */
  aura_status_t (*run)(void *user, const struct aura_deadline_t *deadline, uint64_t *ran_units);
  /** Runs all the pending work. If it is NULL, `run` is called with a deadline that never passes. */
  aura_status_t (*flush)(void *user);
  /** The budget drains the queue from now on, so its owner should stop doing so. May be NULL. */
  void (*attach)(void *user);
  /** Draining is the owner's job again. Called once. May be NULL. */
  void (*detach)(void *user);
} aura_queue_vtable_t;

/** A deferred queue, and how it shares the budget. */
typedef struct aura_queue_desc_t {
  /** Set by `aura_queue_desc_init`. */
  uint32_t struct_size;
  /** `AURA_PHASE_SCENE` or, by default, `AURA_PHASE_IDLE`. */
  uint32_t phase;
  /** With work, it runs at least one unit in this many frames, even with no time left. Default 4. */
  uint32_t min_every_frames;
  /**
   * A higher priority drains first, and equal ones drain in the order of registration.
   * Default `AURA_PRIORITY_NORMAL`.
   */
  int32_t priority;
  /** `AURA_QUEUE_` flags. Default 0. */
  uint32_t flags;
  /** Must be 0. */
  uint32_t reserved;
  /**
   * Milliseconds of the budget that other queues cannot take, in each frame that this one starts with work. It
   * gets them even after a frame that went over the budget. Default 0.
   */
  double reserve_ms;
  /** Its name, which must be unique in the budget. If it is NULL or empty, one is made up. */
  const char *name;
  /** The queue's functions. It is required, and is copied. */
  const struct aura_queue_vtable_t *vtable;
  /** Passed to the vtable's functions. */
  void *user;
  /** Frees `user`, after `detach`. May be NULL. */
  aura_release_fn release;
} aura_queue_desc_t;

/** One queue's record. `pending` and `frames_waiting` describe the last frame; the totals count from registration. */
typedef struct aura_queue_stats_t {
  /** The `size` that was passed. */
  uint32_t struct_size;
  /** 0. */
  uint32_t reserved;
  /** The units left after its last turn. */
  uint64_t pending;
  /** The units run. */
  uint64_t ran_units;
  /** The frames in a row in which it had work and did not run. */
  uint64_t frames_waiting;
  /** The longest such wait. */
  uint64_t max_frames_waiting;
  /** How often `min_every_frames` made it run although there was no time left. */
  uint64_t forced;
  /** The time it took. */
  double spent_ms;
  /** The longest that its next unit, or whole drain, is expected to take. It is learnt only under a target. */
  double unit_ms;
} aura_queue_stats_t;

/** One queue of a budget. It and its name are valid until the visitor returns. */
typedef struct aura_queue_info_t {
  /** The id for `aura_budget_queue_stats`. */
  aura_id_t id;
  /** The phase that it drains in. */
  uint32_t phase;
  /** Its priority. */
  int32_t priority;
  /** Its name, given or made up. */
  const char *name;
  /** 0. */
  size_t reserved;
} aura_queue_info_t;

/** A visitor that is called with each queue. If it fails, the listing stops with `AURA_ERR_CALLBACK`. */
typedef aura_status_t (*aura_queue_info_fn)(void *user, const struct aura_queue_info_t *queue);

/** Fills `size` bytes of `desc` with the defaults. */
void aura_queue_desc_init(struct aura_queue_desc_t *desc, size_t size);

/**
 * Adds a queue, writes its id to `out`, and then calls its `attach`. From then on it is drained only while frames run.
 *
 * A second queue with the same name, or with the same `run` and `user`, gives `AURA_ERR_DUPLICATE`. The queues'
 * reserves may not total more than the budget.
 */
aura_status_t aura_budget_register(struct aura_budget_t *budget, const struct aura_queue_desc_t *desc, aura_id_t *out);

/** Removes a queue and calls its `detach`. If one of the queue's functions is running, that happens when it returns. */
aura_status_t aura_budget_unregister(struct aura_budget_t *budget, aura_id_t queue);

/**
 * Calls `visit` for each queue that was registered when the call began, job queues included, in the order that they
 * drain. `visit` may call the budget, such as to read a queue's stats.
 */
aura_status_t aura_budget_queues(struct aura_budget_t *budget, aura_queue_info_fn visit, void *user);

/** Reads a queue's record into `size` bytes of `out`. */
aura_status_t aura_budget_queue_stats(struct aura_budget_t *budget,
                                      aura_id_t queue,
                                      struct aura_queue_stats_t *out,
                                      size_t size);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup jobs Jobs
 *
 * A job queue is a ready-made deferred queue. You push callbacks, and the budget runs each one in steps until it says
 * that it is done.
 * @{
 */

/** A ready-made deferred queue: callbacks that run a step at a time, in push order, in a budget's spare time. */
typedef struct aura_jobs_t aura_jobs_t;

/** The job is finished. */
#define AURA_JOB_DONE 0

/** Call the job again as soon as there is time, ahead of later jobs. */
#define AURA_JOB_AGAIN 1

/** The job is waiting for something: go on to later jobs, and call it again in another frame. */
#define AURA_JOB_NEXT_FRAME 2

/**
 * One small step of a job. `*next` starts as `AURA_JOB_DONE`; set it to another `AURA_JOB_` constant to be called again.
 * A failure ends the job, and goes to the budget's `on_error` as `queue:<name>`.
 */
typedef aura_status_t (*aura_job_fn)(void *user, uint32_t *next);

/**
 * How a job queue shares its budget. Fill it with `aura_jobs_desc_init`. The fields are those of `aura_queue_desc_t`.
 */
typedef struct aura_jobs_desc_t {
  /** Set by `aura_jobs_desc_init`. */
  uint32_t struct_size;
  /** `AURA_PHASE_SCENE` or, by default, `AURA_PHASE_IDLE`. */
  uint32_t phase;
  /** With jobs pending, at least one step runs in this many frames. Default 4. */
  uint32_t min_every_frames;
  /** Higher drains first. Default `AURA_PRIORITY_NORMAL`. */
  int32_t priority;
  /** `AURA_QUEUE_` flags. Default 0. */
  uint32_t flags;
  /** Must be 0. */
  uint32_t reserved;
  /** Time set aside in each frame that starts with jobs pending. Default 0. */
  double reserve_ms;
  /** Unique among the budget's queues. If it is NULL, one is made up. */
  const char *name;
  /** Must be NULL. */
  const void *reserved_pointer;
} aura_jobs_desc_t;

/** Fills `size` bytes of `desc` with the defaults. */
void aura_jobs_desc_init(struct aura_jobs_desc_t *desc, size_t size);

/**
 * Makes an empty job queue and registers it in `budget`. A NULL `desc` means the defaults.
 * The caller destroys it, before or after the budget.
 */
aura_status_t aura_jobs_create(struct aura_budget_t *budget,
                               const struct aura_jobs_desc_t *desc,
                               struct aura_jobs_t **out);

/** Cancels every job and leaves the budget. It may be repeated. */
aura_status_t aura_jobs_dispose(struct aura_jobs_t *jobs);

/** Disposes the queue and ends its handle. Any thread. */
aura_status_t aura_jobs_destroy(struct aura_jobs_t *jobs);

/**
 * Adds a job. `release` is called once when it is over, after its last step, whether it finished, failed or was
 * cancelled. Gives `AURA_ERR_DISPOSED` once the queue or its budget has been disposed. Any thread.
 */
aura_status_t aura_jobs_push(struct aura_jobs_t *jobs,
                             aura_job_fn step,
                             void *user,
                             aura_release_fn release,
                             aura_id_t *out);

/**
 * Ends a job and releases it: now or, if its step is running, when that returns. Gives `AURA_ERR_NOT_FOUND` if the job
 * is over. Any thread.
 */
aura_status_t aura_jobs_cancel(struct aura_jobs_t *jobs, aura_id_t job);

/** Counts the jobs that are not over, a running one included. Any thread. */
aura_status_t aura_jobs_pending(struct aura_jobs_t *jobs, uint64_t *out);

/**
 * Runs the pending jobs to their ends now, outside the budget, even a disposed one. Jobs that ask for the next frame
 * stay, as do those pushed meanwhile. Failures go to `on_error`. A job that asks to be called again a million times
 * in a row stays too, and gives `AURA_ERR_LIMIT`; the jobs after it then share one more million repeats.
 */
aura_status_t aura_jobs_flush(struct aura_jobs_t *jobs);

/** The queue's id in its budget, for `aura_budget_queue_stats`. Any thread. */
aura_status_t aura_jobs_queue_id(struct aura_jobs_t *jobs, aura_id_t *out);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup engines Engines
 *
 * An engine is a scheduler with a lifecycle, plugins and one of each service: tasks, events, diagnostics, a logger and
 * a scope.
 * @{
 */

/** The settings for `aura_engine_create`. Call `aura_engine_desc_init` first, then change the fields that you need. */
typedef struct aura_engine_desc_t {
  /** Set by `aura_engine_desc_init`. */
  uint32_t struct_size;
  /** If this is not 0, the engine starts as soon as `aura_engine_init` succeeds. Default 0. */
  uint32_t auto_start;
  /** How many of its latest values each metric keeps. Default 120. */
  uint32_t diagnostics_history;
  /** Must be 0. */
  uint32_t reserved;
  /**
   * The frames per second that `aura_engine_run` keeps, and the most that `aura_engine_pump` runs. With 0, the
   * default, `run` runs one frame per fixed step and `pump` runs a frame on every call. With infinity `run` never
   * sleeps; use that if your buffer swap waits for vsync.
   */
  double target_fps;
  /** The settings of the engine's scheduler, or NULL for the defaults. The diagnostics' timers use its clock too. */
  const struct aura_scheduler_desc_t *scheduler;
  /** Must be NULL. */
  const void *reserved_pointer;
} aura_engine_desc_t;

/** An engine's current settings. For those of its scheduler, call `aura_scheduler_settings`. */
typedef struct aura_engine_settings_t {
  /** The `size` that was passed to `aura_engine_settings`. */
  uint32_t struct_size;
  /** 1 if the engine starts as soon as `aura_engine_init` succeeds, otherwise 0. */
  uint32_t auto_start;
  /** How many of its latest values each metric keeps. */
  uint32_t diagnostics_history;
  /** Always 0. */
  uint32_t reserved;
  /** The `target_fps` that you set, which may be 0 or infinity. */
  double target_fps;
  /** The frames per second that `aura_engine_run` keeps. This is `target_fps`, or 1 / `fixed_dt` if that is 0. */
  double run_fps;
} aura_engine_settings_t;

/** Fills `desc` with the defaults. `size` is `sizeof *desc`. */
void aura_engine_desc_init(struct aura_engine_desc_t *desc, size_t size);

/** A scheduler with a lifecycle, plugins, a task queue, an event bus, diagnostics, a logger and a root scope. */
typedef struct aura_engine_t aura_engine_t;

/**
 * Creates an engine in the state `AURA_STATE_CREATED`. Free it with `aura_engine_destroy`.
 *
 * A NULL descriptor means the defaults. If a setting is not valid, the error message names it.
 */
aura_status_t aura_engine_create(const struct aura_engine_desc_t *desc_or_null, struct aura_engine_t **out);

/** Reads the engine's current settings. `size` is `sizeof *out`. */
aura_status_t aura_engine_settings(struct aura_engine_t *engine, struct aura_engine_settings_t *out, size_t size);

/** The type of a plugin's `init` and `dispose` callbacks. */
typedef aura_status_t (*aura_plugin_fn)(void *user, struct aura_engine_t *engine);

/** A part of a game that sets itself up when the engine is initialized, and cleans up when it is disposed. */
typedef struct aura_plugin_desc_t {
  /** Set by `aura_plugin_desc_init`. */
  uint32_t struct_size;
  /** Must be 0. */
  uint32_t reserved;
  /** The plugin's name. It is required, and must be unique in the engine. */
  const char *name;
  /** Sets the plugin up. Plugins are initialized once, in the order they were added. May be NULL. */
  aura_plugin_fn init;
  /**
   * Cleans up, and can still use the engine. Plugins are disposed once, in reverse order, and only if their `init`
   * succeeded. May be NULL.
   */
  aura_plugin_fn dispose;
  /** Passed to `init`, `dispose` and `release`. */
  void *user;
  /**
   * Frees `user`, and may be NULL. It normally runs at the end of `aura_engine_dispose`, after the engine's scopes
   * and listeners are gone. If any plugin's `init` fails, it runs before the call that was initializing returns.
   * Scopes and listeners still exist then, and must no longer use `user`.
   */
  aura_release_fn release;
} aura_plugin_desc_t;

/** Fills `desc` with the defaults. `size` is `sizeof *desc`. */
void aura_plugin_desc_init(struct aura_plugin_desc_t *desc, size_t size);

/** Adds a plugin. The engine must still be in the state `AURA_STATE_CREATED`. */
aura_status_t aura_engine_add_plugin(struct aura_engine_t *engine, const struct aura_plugin_desc_t *desc);

/** The engine is new. This is the only state in which you can add plugins. */
#define AURA_STATE_CREATED 0

/** The engine is calling the `init` of each plugin. */
#define AURA_STATE_INITIALIZING 1

/** The plugins are initialized, and you can start or step the engine. */
#define AURA_STATE_INITIALIZED 2

/** The engine has started. `aura_engine_run` and `aura_engine_pump` run frames only in this state. */
#define AURA_STATE_RUNNING 3

/** The engine has been stopped, and you can start it again. */
#define AURA_STATE_STOPPED 4

/** A plugin's `init` failed. You can only dispose or destroy the engine. */
#define AURA_STATE_FAILED 5

/** The engine has cleaned up and cannot run again. You still have to destroy its handle. */
#define AURA_STATE_DISPOSED 6

/** The payload of `AURA_EVENT_STATE_CHANGED`. */
typedef struct aura_state_change_t {
  /** The `AURA_STATE_` constant of the state that the engine left. */
  uint32_t old_state;
  /** The `AURA_STATE_` constant of the state that the engine entered. */
  uint32_t new_state;
} aura_state_change_t;

/** Returns the name of a state as a static string, such as "running". A number that is not a state gives "unknown". */
const char *aura_state_name(uint32_t state);

/** Reads the engine's state, which is one of the `AURA_STATE_` constants. Any thread may call this. */
aura_status_t aura_engine_state(struct aura_engine_t *engine, uint32_t *out);

/**
 * Calls the `init` of each plugin, in the order they were added. It does nothing if the engine is already initialized.
 *
 * If a plugin fails, the plugins before it are disposed in reverse order, the state becomes `AURA_STATE_FAILED`, and
 * this returns `AURA_ERR_CALLBACK`.
 */
aura_status_t aura_engine_init(struct aura_engine_t *engine);

/** Puts an initialized or stopped engine into the running state, so that `aura_engine_pump` runs frames. */
aura_status_t aura_engine_start(struct aura_engine_t *engine);

/**
 * Stops a running engine, which makes `aura_engine_run` return. In any other state it does nothing.
 *
 * Any thread may call this. If another thread is running a frame, that thread changes the state when the frame ends.
 */
aura_status_t aura_engine_stop(struct aura_engine_t *engine);

/**
 * Runs one frame of `seconds`. It initializes the engine first if needed, and the engine does not have to be started.
 */
aura_status_t aura_engine_step(struct aura_engine_t *engine, double seconds);

/**
 * Runs frames at `target_fps` until `aura_engine_stop` is called. It first initializes and starts the engine if
 * that is needed.
 *
 * If a frame cannot run, for example because a dependency is missing, this stops the engine and returns that status.
 */
aura_status_t aura_engine_run(struct aura_engine_t *engine);

/**
 * Runs the frame for one display callback, whose timestamp is `now_ns`. It runs none unless the engine is running.
 *
 * The first frame after a start has a time of zero, and a timestamp that is earlier than the last one adds no time. If
 * `target_fps` is set, a call that comes too early is skipped, and its time is added to the next frame.
 */
aura_status_t aura_engine_pump(struct aura_engine_t *engine, uint64_t now_ns);

/**
 * Call this when the app returns from the background, so that the game does not make up for the time it was away. The
 * next frame of `aura_engine_run` or `aura_engine_pump` has a time of zero, and resets the clock.
 */
aura_status_t aura_engine_wake(struct aura_engine_t *engine);

/** Changes `target_fps`, which `aura_engine_desc_t` explains. You can call this while the engine is running. */
aura_status_t aura_engine_set_target_fps(struct aura_engine_t *engine, double fps);

/**
 * Shuts the engine down, but keeps its handle valid. Calling it again does nothing.
 *
 * It stops the engine, disposes the plugins in reverse order and then the root scope, releases the tasks and systems,
 * emits the last state change, and releases the listeners and sinks. If any step fails, it still does the others, and
 * then returns `AURA_ERR_CALLBACK`.
 *
 * If you call it from a callback, it returns `AURA_OK`, and the shutdown happens when the outermost call on the engine
 * ends or, under `aura_engine_run`, after the frame. Any failures then go to `AURA_EVENT_ERROR`.
 */
aura_status_t aura_engine_dispose(struct aura_engine_t *engine);

/**
 * Disposes the engine and frees it. Its handle, and every handle borrowed from it, becomes invalid.
 *
 * Failures are returned, and also go to `AURA_EVENT_ERROR`. Any thread may call this.
 */
aura_status_t aura_engine_destroy(struct aura_engine_t *engine);

/**
 * Calls `visit` with each failure of the last call on this handle that failed to initialize or to dispose the engine.
 *
 * The `source` of a failure says where it came from, such as "plugin:audio" or "scope:engine/window".
 */
aura_status_t aura_engine_failures(struct aura_engine_t *engine, aura_error_fn visit, void *user);

/**
 * Gets the engine's scheduler. Use it to add systems, to set the frame hook, or to run a frame with flags, in parts,
 * with your own ticks or with `aura_scheduler_advance`. Such frames also run the engine's tasks and emit its events.
 *
 * The handle is borrowed, so do not destroy it. Any thread may call this.
 */
aura_status_t aura_engine_scheduler(struct aura_engine_t *engine, struct aura_scheduler_t **out);

/**
 * Gets the engine's task queue, which each frame runs after the systems of TASKS.
 *
 * The handle is borrowed, so do not destroy it. Any thread may call this.
 */
aura_status_t aura_engine_tasks(struct aura_engine_t *engine, struct aura_tasks_t **out);

/**
 * Gets the event bus on which the engine emits the built-in events.
 *
 * The handle is borrowed, so do not destroy it. Any thread may call this.
 */
aura_status_t aura_engine_events(struct aura_engine_t *engine, struct aura_events_t **out);

/**
 * Gets the engine's metrics, which include the counter "frames".
 *
 * The handle is borrowed, so do not destroy it. Any thread may call this.
 */
aura_status_t aura_engine_diagnostics(struct aura_engine_t *engine, struct aura_diagnostics_t **out);

/**
 * Gets the engine's root logger, which also receives Aura's own messages.
 *
 * The handle is borrowed, so do not destroy it. Any thread may call this.
 */
aura_status_t aura_engine_logger(struct aura_engine_t *engine, struct aura_logger_t **out);

/**
 * Gets the engine's root scope, which is disposed after the plugins.
 *
 * The handle is borrowed, so do not destroy it. Any thread may call this.
 */
aura_status_t aura_engine_scope(struct aura_engine_t *engine, struct aura_scope_t **out);

/** A listener that is called when an engine's state changes. */
typedef aura_status_t (*aura_state_fn)(void *user, const struct aura_state_change_t *change);

/**
 * Calls `run` whenever the engine's state changes. Remove the listener with `aura_events_off`.
 *
 * This is `aura_events_on` for `AURA_EVENT_STATE_CHANGED`, except that you need not cast the payload.
 */
aura_status_t aura_engine_on_state_changed(struct aura_engine_t *engine,
                                           aura_state_fn run,
                                           void *user,
                                           aura_release_fn release,
                                           aura_id_t *out);

/**
 * Calls `run` at the end of each frame, after CLEANUP. Remove the listener with `aura_events_off`.
 *
 * This is `aura_events_on` for `AURA_EVENT_FRAME`, except that you need not cast the payload.
 */
aura_status_t aura_engine_on_frame(struct aura_engine_t *engine,
                                   aura_system_fn run,
                                   void *user,
                                   aura_release_fn release,
                                   aura_id_t *out);

/**
 * Calls `run` whenever a system, queue, timer, task or listener fails. Remove the listener with `aura_events_off`.
 *
 * This is `aura_events_on` for `AURA_EVENT_ERROR`, except that you need not cast the payload.
 */
aura_status_t aura_engine_on_error(struct aura_engine_t *engine,
                                   aura_error_fn run,
                                   void *user,
                                   aura_release_fn release,
                                   aura_id_t *out);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup profiling Profiling
 *
 * The profiler times every callback of a frame, names the ones that made a frame slow, and writes a trace. Hooks let
 * your own profiler do the same.
 * @{
 */

/** One of the things that took most of a long frame. Times leave out nested work. This struct never grows. */
typedef struct aura_culprit_t {
  /** An `AURA_WORK_`. */
  uint32_t kind;
  /** Its phase. */
  uint32_t phase;
  /** Its id; for tasks and timers, that of the longest call. */
  aura_id_t id;
  /** Its calls in this frame. */
  uint64_t calls;
  /** What they took together. */
  double ms;
  /** What it takes in a frame that it runs in and that is no hitch; 0 if there has been none. */
  double usual_ms;
  /** Its name. */
  const char *name;
  /** 0. */
  size_t reserved;
} aura_culprit_t;

/** A frame that took longer than `hitch_ms`. It and all it points to are valid during the call that shows it. */
typedef struct aura_hitch_t {
  /** The frame's number. */
  uint64_t frame;
  /** What it took. */
  double ms;
  /** What a frame that is no hitch takes; 0 if there has been none. */
  double usual_ms;
  /** The part spent in no system, queue, task or timer, such as the host's between the calls of a split frame. */
  double other_ms;
  /** One line for a log. */
  const char *text;
  /** Longest first. */
  const struct aura_culprit_t *culprits;
  /** At most 8. */
  size_t culprit_count;
  /** 0. */
  size_t reserved;
  /** How many ticks a rollback rewound in this frame, or 0. */
  uint64_t rollback_depth;
} aura_hitch_t;

/** A handler that is called at the end of a frame that took too long. */
typedef void (*aura_hitch_fn)(void *user, const struct aura_hitch_t *hitch);

/** What the profiler keeps, and whom it tells of a hitch. */
typedef struct aura_profiler_desc_t {
  /** Set by `aura_profiler_desc_init`. */
  uint32_t struct_size;
  /** The recent frames to keep, up to a million. Default 600. */
  uint32_t frames;
  /** The ring's size, from 4 KiB to 1 GiB. A call takes 24 bytes and a frame 48. Default 4 MiB. */
  uint64_t ring_bytes;
  /** A frame that takes longer is a hitch; 0 is never. Default 50. */
  double hitch_ms;
  /** May be NULL. */
  aura_hitch_fn on_hitch;
  /** For `on_hitch`. */
  void *user;
  /** Frees `user` once the profiler has stopped. May be NULL. */
  aura_release_fn release;
  /** Must be 0. */
  size_t reserved;
} aura_profiler_desc_t;

/** The times of frames. All is 0 if nothing has been measured. */
typedef struct aura_profile_stats_t {
  /** The size that was passed. */
  uint32_t struct_size;
  /** 1 if the profiler is on. */
  uint32_t running;
  /** The frames measured since the start. */
  uint64_t frames;
  /** How many of them the percentiles cover. */
  uint64_t recent_frames;
  /** The frames that took longer than `hitch_ms`. */
  uint64_t hitches;
  /** The last frame. */
  double last_ms;
  /** The mean since the start. */
  double mean_ms;
  /** The median of the recent frames. */
  double p50_ms;
  /** The time that 99 in 100 of the recent frames stayed within. */
  double p99_ms;
  /** The longest since the start. */
  double worst_ms;
  /** That frame's number. */
  uint64_t worst_frame;
} aura_profile_stats_t;

/** The calls of one system or queue, of the timers that share a name, or of all tasks. Times leave out nested work. */
typedef struct aura_profile_entry_t {
  /** An `AURA_WORK_`. */
  uint32_t kind;
  /** Its phase. */
  uint32_t phase;
  /** The id that last ran. */
  aura_id_t id;
  /** How often it has run. */
  uint64_t calls;
  /** The last call. */
  double last_ms;
  /** The mean call. */
  double mean_ms;
  /** The longest call. */
  double worst_ms;
  /** Its name. */
  const char *name;
  /** 0. */
  size_t reserved;
  /** The group that a system is in, or 0. */
  aura_id_t group;
} aura_profile_entry_t;

/** The time of a group's systems together, with those of its children. Systems that have been removed do not count. */
typedef struct aura_group_profile_t {
  /** The group's id. */
  aura_id_t id;
  /** The group that it is in, or 0. */
  aura_id_t parent;
  /** How many calls its systems have had. */
  uint64_t calls;
  /** What those calls took together. */
  double total_ms;
  /** `total_ms` divided by the number of frames that the profiler has measured. */
  double per_frame_ms;
  /** Its name. */
  const char *name;
  /** 0. */
  size_t reserved;
} aura_group_profile_t;

/** A visitor that is called with each group's time. If it fails, the listing stops. */
typedef aura_status_t (*aura_group_profile_fn)(void *user, const struct aura_group_profile_t *group);

/** A visitor that is called with each entry. If it fails, the listing stops. */
typedef aura_status_t (*aura_profile_entry_fn)(void *user, const struct aura_profile_entry_t *entry);

/** Fills `size` bytes of `desc` with the defaults. */
void aura_profiler_desc_init(struct aura_profiler_desc_t *desc, size_t size);

/**
 * Starts timing systems, queues, tasks, timers and frames. What an earlier start measured is dropped.
 *
 * `desc` may be NULL, for the defaults.
 */
aura_status_t aura_scheduler_start_profiler(struct aura_scheduler_t *scheduler,
                                            const struct aura_profiler_desc_t *desc);

/** Stops timing and releases the hitch callback. What was measured stays readable. It may be repeated. */
aura_status_t aura_scheduler_stop_profiler(struct aura_scheduler_t *scheduler);

/** Forgets what was measured. A profiler that runs goes on; one that has stopped gives its memory back. */
aura_status_t aura_scheduler_clear_profile(struct aura_scheduler_t *scheduler);

/** Gives the times of frames. `size` is `sizeof *out`. */
aura_status_t aura_scheduler_profile_stats(struct aura_scheduler_t *scheduler,
                                           struct aura_profile_stats_t *out,
                                           size_t size);

/** Shows the times of all that has run but removed systems, starting with what has taken most. */
aura_status_t aura_scheduler_profile_entries(struct aura_scheduler_t *scheduler,
                                             aura_profile_entry_fn visit,
                                             void *user);

/**
 * Calls `visit` with the total time of each group whose systems have run, starting with the one that has taken
 * most.
 */
aura_status_t aura_scheduler_profile_groups(struct aura_scheduler_t *scheduler,
                                            aura_group_profile_fn visit,
                                            void *user);

/** Copies out the recent frames as Chrome trace JSON. With no profile it gives `AURA_ERR_LIFECYCLE`. */
aura_status_t aura_scheduler_trace(struct aura_scheduler_t *scheduler, char *buffer, size_t capacity, size_t *size);

/** Writes the same trace to a file, which it replaces. */
aura_status_t aura_scheduler_write_trace(struct aura_scheduler_t *scheduler, const char *path);

/** Copies out the plan as Graphviz DOT. It needs no profiler. A bad graph fails as it does in `validate`. */
aura_status_t aura_scheduler_plan_dot(struct aura_scheduler_t *scheduler, char *buffer, size_t capacity, size_t *size);

/** A kind of work: a system. */
#define AURA_WORK_SYSTEM 0

/** A deferred queue's turn. */
#define AURA_WORK_QUEUE 1

/** A task. All are named "task". */
#define AURA_WORK_TASK 2

/** A timer's firing. One with no name is named "timer". */
#define AURA_WORK_TIMER 3

/** A rollback saving the state after a tick. A rollback's saves, loads and reruns all have the id 0. */
#define AURA_WORK_SAVE 4

/** A rollback loading the state as it rewinds. */
#define AURA_WORK_LOAD 5

/** A whole tick that a rollback runs again. Its systems and timers are not shown one by one. */
#define AURA_WORK_RERUN 6

/** The callback that a hook is told of. It and its name are valid during the call that shows it. */
typedef struct aura_work_t {
  /** An `AURA_WORK_`. */
  uint32_t kind;
  /** Its phase. */
  uint32_t phase;
  /** Its id. An id's name never changes, so it can key a cache of markers. */
  aura_id_t id;
  /** Its name. */
  const char *name;
  /** The name's bytes, not counting the NUL. */
  size_t name_size;
} aura_work_t;

/** A hook that is called just before or just after a callback runs. */
typedef void (*aura_work_fn)(void *user, const struct aura_work_t *work);

/**
 * Calls `enter` before and `leave` after each system, queue, task and timer, with or without the profiler. A
 * rollback's saves, loads and reruns get the same calls.
 *
 * One of the two may be NULL. It replaces the earlier hooks, but every `enter` still gets its own `leave`. For a
 * parallel system, both are called on its worker, so they must be thread-safe.
 */
aura_status_t aura_scheduler_set_work_hooks(struct aura_scheduler_t *scheduler,
                                            aura_work_fn enter,
                                            aura_work_fn leave,
                                            void *user,
                                            aura_release_fn release);

/** Removes the hooks. */
aura_status_t aura_scheduler_clear_work_hooks(struct aura_scheduler_t *scheduler);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup recording_and_playback Recording and playback
 *
 * A recording keeps the commands of each tick, and optionally a hash of the game's state. Playing it back runs the
 * same ticks again, and reports the first one whose hash differs.
 * @{
 */

/** The state of a recording or a playback: none has been started. */
#define AURA_REPLAY_NONE 0

/** It is going on. */
#define AURA_REPLAY_ACTIVE 1

/** The playback has played its last tick. */
#define AURA_REPLAY_FINISHED 2

/** The host stopped it, or disposed the scheduler. */
#define AURA_REPLAY_STOPPED 3

/** It could not be written or read. */
#define AURA_REPLAY_FAILED 4

/** Also hashes before each tick and after each of its systems, so that a playback can name the one that differs. */
#define AURA_RECORDING_HASH_SYSTEMS 1

/** Stores the next whole records of a recording. Failing ends the recording. */
typedef aura_status_t (*aura_recording_write_fn)(void *user, const void *data, size_t size);

/** Where a recording goes, and what it holds besides the commands. Set either `path` or `write`. */
typedef struct aura_recording_desc_t {
  /** Set by `aura_recording_desc_init`. */
  uint32_t struct_size;
  /** 0 or `AURA_RECORDING_HASH_SYSTEMS`. */
  uint32_t flags;
  /** How many ticks are collected before each write. A crash loses those not yet written. Default 1; 0 is the same. */
  uint32_t flush_ticks;
  /** Must be 0. */
  uint32_t reserved;
  /** The simulation's random seed. Aura only stores it. */
  uint64_t seed;
  /** The file, which is replaced. */
  const char *path;
  /** The host's name for this build, of up to 255 bytes. May be NULL. */
  const char *build;
  /** Up to 16 MiB of the host's own, such as the level or the state to start from. */
  const void *metadata;
  /** In bytes. */
  size_t metadata_size;
  /** Stores the recording somewhere other than a file. */
  aura_recording_write_fn write;
  /** Is called at the end of each tick. May be NULL. A rollback hashes its own parts instead, and does not call it. */
  aura_hash_fn hash;
  /** For `write` and `hash`. */
  void *user;
  /** Frees `user` once the recording has ended. May be NULL. */
  aura_release_fn release;
} aura_recording_desc_t;

/** Where a scheduler's latest recording stands. */
typedef struct aura_recording_status_t {
  /** The size that was passed. */
  uint32_t struct_size;
  /** An `AURA_REPLAY_`, but never FINISHED. */
  uint32_t state;
  /** Why it failed, or `AURA_OK`. */
  aura_status_t error;
  /** 0. */
  uint32_t reserved;
  /** The ticks recorded. */
  uint64_t ticks;
  /** The bytes written. */
  uint64_t bytes;
} aura_recording_status_t;

/** Fills `size` bytes of `desc` with the defaults. */
void aura_recording_desc_init(struct aura_recording_desc_t *desc, size_t size);

/**
 * Records from the next tick on. It writes the recording's header now, and fails if that write fails.
 *
 * A later write that fails ends the recording and goes to `on_error`, and the frame goes on. During a recording or a
 * playback it gives `AURA_ERR_LIFECYCLE`.
 */
aura_status_t aura_scheduler_start_recording(struct aura_scheduler_t *scheduler,
                                             const struct aura_recording_desc_t *desc);

/** Writes the ticks that have been collected since the last write. With no recording it does nothing. */
aura_status_t aura_scheduler_flush_recording(struct aura_scheduler_t *scheduler);

/**
 * Ends the recording. Called from inside a tick, it ends after that tick. If the recording has failed, this returns
 * that error.
 *
 * It may be repeated. Disposing the scheduler ends a recording too.
 */
aura_status_t aura_scheduler_stop_recording(struct aura_scheduler_t *scheduler);

/** Gives where the latest recording stands. `size` is `sizeof *out`. */
aura_status_t aura_scheduler_recording_status(struct aura_scheduler_t *scheduler,
                                              struct aura_recording_status_t *out,
                                              size_t size);

/** A recording that has been checked from end to end, ready to play. */
typedef struct aura_replay_t aura_replay_t;

/** What a recording holds. */
typedef struct aura_replay_info_t {
  /** The size that was passed. */
  uint32_t struct_size;
  /** The version of its format. */
  uint32_t version;
  /** 0 if it was cut short, as by a crash; else 1. */
  uint32_t complete;
  /** 1 if it has hashes of the state. */
  uint32_t has_hashes;
  /** 1 if it has them for each system. */
  uint32_t has_system_hashes;
  /** 0. */
  uint32_t reserved;
  /** The index of its first tick. */
  uint64_t first_tick;
  /** How many whole ticks it has. */
  uint64_t ticks;
  /** The commands in them. */
  uint64_t commands;
  /** The host's random seed. */
  uint64_t seed;
  /** The step of its first tick, in seconds. */
  double fixed_dt;
  /** The sum of its steps. */
  double seconds;
  /** The players of the rollback that recorded it, or 0 if there was none. */
  uint32_t players;
  /** That rollback's `input_size`. */
  uint32_t input_size;
} aura_replay_info_t;

/**
 * Opens and checks a recording, which the caller destroys. The file stays open, and is never held in memory.
 *
 * One that was cut short opens with its whole ticks. A damaged one gives `AURA_ERR_CORRUPT`, a newer format
 * `AURA_ERR_TOO_NEW`, and a missing file `AURA_ERR_NOT_FOUND`.
 */
aura_status_t aura_replay_open(const char *path, struct aura_replay_t **out);

/** As `aura_replay_open`, for what a recording's `write` was given. It copies up to 1 GiB. */
aura_status_t aura_replay_from_bytes(const void *data, size_t size, struct aura_replay_t **out);

/** Ends the handle. A playback of it goes on. Any thread. */
aura_status_t aura_replay_destroy(struct aura_replay_t *replay);

/** Gives what the recording holds. `size` is `sizeof *out`. */
aura_status_t aura_replay_info(struct aura_replay_t *replay, struct aura_replay_info_t *out, size_t size);

/** Copies out the host's name for the build that recorded it. */
aura_status_t aura_replay_build(struct aura_replay_t *replay, char *buffer, size_t capacity, size_t *size);

/** Copies out the host's own bytes. */
aura_status_t aura_replay_metadata(struct aura_replay_t *replay, void *buffer, size_t capacity, size_t *size);

/** After the last tick, goes on with live input. Without it the scheduler pauses there. */
#define AURA_PLAYBACK_KEEP_RUNNING 1

/** The first place at which a playback differed. It and its strings are valid during the call that shows it. */
typedef struct aura_divergence_t {
  /** The tick. */
  uint64_t tick;
  /** The first system that differs. It is empty, and never NULL, unless each system was hashed and one is to blame. */
  const char *system;
  /** One line for a log. */
  const char *text;
} aura_divergence_t;

/** Where a scheduler's latest playback stands. */
typedef struct aura_playback_status_t {
  /** The size that was passed or, in a callback, the library's. */
  uint32_t struct_size;
  /** An `AURA_REPLAY_`. */
  uint32_t state;
  /** Why it failed, or `AURA_OK`. */
  aura_status_t error;
  /** 1 if a tick has differed from the recording. */
  uint32_t diverged;
  /** The first tick that differed. */
  uint64_t diverged_tick;
  /** The ticks played. */
  uint64_t ticks;
  /** The ticks in the recording. */
  uint64_t total_ticks;
  /** How many ticks had their hash compared. The comparing stops at the first tick that differs. */
  uint64_t checked_ticks;
} aura_playback_status_t;

/** A handler or visitor that is called with a divergence. */
typedef void (*aura_divergence_fn)(void *user, const struct aura_divergence_t *divergence);

/** A handler that is called when a playback ends. */
typedef void (*aura_playback_end_fn)(void *user, const struct aura_playback_status_t *status);

/** How a playback is checked, and whom it tells. Any callback may be NULL. */
typedef struct aura_playback_desc_t {
  /** Set by `aura_playback_desc_init`. */
  uint32_t struct_size;
  /** 0 or `AURA_PLAYBACK_KEEP_RUNNING`. */
  uint32_t flags;
  /** Called wherever the recording has a hash to compare with. */
  aura_hash_fn hash;
  /** Called at the end of the first tick that differs. The playback goes on. */
  aura_divergence_fn on_divergence;
  /** Called when the playback finishes or fails, but not when it is stopped. */
  aura_playback_end_fn on_end;
  /** For the callbacks. */
  void *user;
  /** Frees `user` once the playback has ended. */
  aura_release_fn release;
  /** Must be 0. */
  size_t reserved;
} aura_playback_desc_t;

/** Fills `size` bytes of `desc` with the defaults. */
void aura_playback_desc_init(struct aura_playback_desc_t *desc, size_t size);

/**
 * Starts playing a recording. Each tick gets its recorded commands, and live input is ignored. `desc` may be NULL.
 *
 * It drops the pending commands, takes on the recording's tick and step, resets the clock and ends a pause. The host
 * puts its own state back as it was when the recording began. `replay` may be destroyed at once. During a recording or
 * a playback it gives `AURA_ERR_LIFECYCLE`.
 */
aura_status_t aura_scheduler_start_playback(struct aura_scheduler_t *scheduler,
                                            struct aura_replay_t *replay,
                                            const struct aura_playback_desc_t *desc);

/**
 * Runs the playback's ticks as fast as it can, with no frames, even in a pause. A callback of this scheduler cannot
 * call it.
 *
 * It returns after `max_ticks` (0 is no limit), at the end, or at the first tick that differs, which is no error:
 * `aura_scheduler_playback_status` tells which.
 */
aura_status_t aura_scheduler_run_playback(struct aura_scheduler_t *scheduler, uint64_t max_ticks);

/** Ends the playback at once, goes back to the host's own step, and takes live input again. It may be repeated. */
aura_status_t aura_scheduler_stop_playback(struct aura_scheduler_t *scheduler);

/** Gives where the latest playback stands. `size` is `sizeof *out`. */
aura_status_t aura_scheduler_playback_status(struct aura_scheduler_t *scheduler,
                                             struct aura_playback_status_t *out,
                                             size_t size);

/** Shows the latest playback's divergence. If it has none, `visit` is not called. */
aura_status_t aura_scheduler_playback_divergence(struct aura_scheduler_t *scheduler,
                                                 aura_divergence_fn visit,
                                                 void *user);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup save_files Save files
 *
 * These calls write a save so that a crash cannot lose it, read it back, upgrade it to the game's current version, and
 * list or delete saves.
 * @{
 */

/** A flag for normalizing, upgrading and loading. It leaves out the fields that the schema does not know. */
#define AURA_SAVE_DROP_UNKNOWN 1

/**
 * Receives a JSON result of `size` bytes, followed by a NUL. If it returns non-zero, the call that it was passed to
 * gives `AURA_ERR_CALLBACK`.
 */
typedef aura_status_t (*aura_save_json_fn)(void *user, const char *json, size_t size);

/**
 * One save in a folder. The struct and its strings, which are never NULL, are valid until the visitor returns.
 *
 * If `status` is not `AURA_OK`, only `path` and `message` are filled in.
 */
typedef struct aura_save_entry_t {
  /** `AURA_OK`, `AURA_ERR_CORRUPT`, `AURA_ERR_TOO_NEW` (a newer file format), `AURA_ERR_IO` or `AURA_ERR_LIMIT`. */
  aura_status_t status;
  /** An `AURA_SAVE_FORMAT_`. */
  uint32_t format;
  /** The data's version. If it is above your schema's, loading will give `AURA_ERR_TOO_NEW`. */
  uint32_t version;
  /** The host's own flag. */
  bool compressed;
  /** Whether this describes the backup, because the save itself is damaged or missing. */
  bool from_backup;
  /** The metadata's "autoSave", or false. */
  bool auto_save;
  /** Always 0. */
  uint8_t reserved;
  /** Unix milliseconds. */
  int64_t timestamp_ms;
  /** The data's size in bytes. */
  uint64_t data_size;
  /** The metadata's "playTime", or 0. */
  double play_time;
  /** What to read, load or delete. */
  const char *path;
  /** Why `status` is not `AURA_OK`, or empty. */
  const char *message;
  /** The slot's id. */
  const char *id;
  /** The metadata's "name", or empty. */
  const char *name;
  /** The metadata's "description", or empty. */
  const char *description;
  /** All the metadata, as a JSON object. */
  const char *metadata;
} aura_save_entry_t;

/**
 * Receives one save of a listing, and may load or delete it. If it returns non-zero, the listing stops with
 * `AURA_ERR_CALLBACK`.
 */
typedef aura_status_t (*aura_save_entry_fn)(void *user, const struct aura_save_entry_t *entry);

/**
 * Writes the slot atomically and durably, keeping the previous good save as `<path>.bak`. The folder must exist.
 *
 * If the file at that path is no Aura save, or is a damaged save with no good backup, it is first renamed to
 * `<path>.kept-1`, or to the next free number. If it is a save with a newer data version or file format, the write
 * gives `AURA_ERR_TOO_NEW`. A write waits for another writer of the same path, and gives `AURA_ERR_BUSY` after 30
 * seconds.
 */
aura_status_t aura_save_slot_write(struct aura_save_slot_t *slot, const char *path);

/**
 * Calls `aura_save_slot_validate`, and then `aura_save_slot_write` only if the slot passes. A save that the game could
 * not load then fails now, and the files stay as they were.
 */
aura_status_t aura_save_slot_write_validated(struct aura_save_slot_t *slot,
                                             const char *path,
                                             struct aura_save_schema_t *schema);

/** As `aura_save_slot_write`, even over a newer save, which becomes the backup. */
aura_status_t aura_save_slot_force_write(struct aura_save_slot_t *slot, const char *path);

/**
 * Creates a slot from a save of any data version. If the save is damaged or missing its backup is read, and the
 * slot's info has `from_backup`.
 *
 * It gives `AURA_ERR_NOT_FOUND` if neither file exists, `AURA_ERR_CORRUPT` if neither is good, and `AURA_ERR_TOO_NEW`
 * for a newer file format.
 */
aura_status_t aura_save_slot_read(const char *path, struct aura_save_slot_t **out);

/**
 * `aura_save_slot_read` and `aura_save_slot_upgrade` in one call. Data newer than the schema is `AURA_ERR_TOO_NEW`.
 * The file is not changed. Several threads may load with the same schema and migrations at once.
 *
 * If the save does not fit the schema or has no migration, its backup is tried too, which may run migration steps. The
 * load still fails, but the message says so if the backup would load.
 */
aura_status_t aura_save_slot_load(const char *path,
                                  struct aura_save_schema_t *schema,
                                  struct aura_save_migrations_t *migrations_or_null,
                                  uint32_t flags,
                                  struct aura_save_slot_t **out);

/**
 * Shows a folder's saves, newest first, without reading their data. Kept copies and files that are not saves are left
 * out. A missing folder gives `AURA_ERR_NOT_FOUND`. Any thread may call it.
 */
aura_status_t aura_save_list(const char *folder, aura_save_entry_fn visit, void *user);

/**
 * Deletes a save with its backup, and leaves its kept copies. Any thread may call it.
 *
 * It gives `AURA_ERR_NOT_FOUND` if neither file exists. If the file is no Aura save, it gives `AURA_ERR_CORRUPT` and
 * deletes nothing. A damaged save can be deleted, and an empty or zero-filled file counts as one.
 */
aura_status_t aura_save_delete(const char *path);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup save_slots Save slots
 *
 * A slot is one save in memory: its data, its version, and metadata that a menu can show without reading the data.
 * @{
 */

/** One save, in memory. */
typedef struct aura_save_slot_t aura_save_slot_t;

/** JSON text, which can be migrated and validated. */
#define AURA_SAVE_FORMAT_JSON 0

/** Bytes that only the host understands. They can be migrated, but not validated. */
#define AURA_SAVE_FORMAT_BINARY 1

/** A slot's numbers and flags. */
typedef struct aura_save_slot_info_t {
  /** Set by the call. */
  uint32_t struct_size;
  /** An `AURA_SAVE_FORMAT_`. */
  uint32_t format;
  /** The data's version. 0 means that it has none. */
  uint32_t version;
  /** The host's own flag. */
  bool compressed;
  /** Whether it was read from the backup, because the save itself was damaged or missing. */
  bool from_backup;
  /** Always 0. */
  uint16_t reserved;
  /** Unix milliseconds. */
  int64_t timestamp_ms;
  /** The data's size in bytes. */
  uint64_t data_size;
} aura_save_slot_info_t;

/** Creates an empty binary slot of version 0, stamped with the present time. */
aura_status_t aura_save_slot_create(const char *id, struct aura_save_slot_t **out);

/** Ends the handle. No file is touched. */
aura_status_t aura_save_slot_destroy(struct aura_save_slot_t *slot);

/** Copies out the slot's id. */
aura_status_t aura_save_slot_id(struct aura_save_slot_t *slot, char *buffer, size_t capacity, size_t *size);

/** Copies out the slot's numbers and flags. `size` is `sizeof *out`. */
aura_status_t aura_save_slot_info(struct aura_save_slot_t *slot, struct aura_save_slot_info_t *out, size_t size);

/**
 * Replaces the data, up to 1 GiB, and stamps the slot with the present time. `format` is an `AURA_SAVE_FORMAT_`.
 *
 * JSON is checked first, and its `size` must not count a closing NUL. A byte-order mark is dropped, and CRLF becomes
 * LF.
 */
aura_status_t aura_save_slot_set_data(struct aura_save_slot_t *slot, uint32_t format, const void *data, size_t size);

/** Copies out the data as bytes. No NUL is added, even to JSON. */
aura_status_t aura_save_slot_data(struct aura_save_slot_t *slot, void *buffer, size_t capacity, size_t *size);

/** Sets the data's version. */
aura_status_t aura_save_slot_set_version(struct aura_save_slot_t *slot, uint32_t version);

/** Sets the time in Unix milliseconds. From then on, setting this slot's data leaves the time alone. */
aura_status_t aura_save_slot_set_timestamp_ms(struct aura_save_slot_t *slot, int64_t timestamp_ms);

/** Sets the host's own flag; non-zero is true. Aura compresses nothing. */
aura_status_t aura_save_slot_set_compressed(struct aura_save_slot_t *slot, uint32_t compressed);

/**
 * Migrates the data to the schema's version, fills in defaults and validates. A failure changes nothing.
 *
 * `flags` is 0 or `AURA_SAVE_DROP_UNKNOWN`. Binary data takes the steps from `aura_save_migrations_add_binary`, and
 * needs a schema with no fields.
 */
aura_status_t aura_save_slot_upgrade(struct aura_save_slot_t *slot,
                                     struct aura_save_schema_t *schema,
                                     struct aura_save_migrations_t *migrations_or_null,
                                     uint32_t flags);

/**
 * Checks that the slot would load with this schema and no migrations: it has the schema's version, and its data fits
 * once defaults are filled in. If not, it gives `AURA_ERR_SCHEMA_MISMATCH`. The slot is not changed.
 */
aura_status_t aura_save_slot_validate(struct aura_save_slot_t *slot, struct aura_save_schema_t *schema);

/** Copies out the bytes of the slot's file, for a host with its own storage. */
aura_status_t aura_save_slot_to_bytes(struct aura_save_slot_t *slot, void *buffer, size_t capacity, size_t *size);

/**
 * Creates a slot from the result of `aura_save_slot_to_bytes`. Damaged bytes give `AURA_ERR_CORRUPT`, and bytes from a
 * newer file format give `AURA_ERR_TOO_NEW`.
 */
aura_status_t aura_save_slot_from_bytes(const void *data, size_t size, struct aura_save_slot_t **out);

/**
 * Copies out a snapshot, for exchange with other programs.
 *
 * It is a JSON object with "id", "format", "timestamp", "metadata", "compressed" and "data", and with "dataVersion"
 * unless that is 0. The data is a string, in base64 if it is binary.
 */
aura_status_t aura_save_slot_to_snapshot(struct aura_save_slot_t *slot, char *buffer, size_t capacity, size_t *size);

/**
 * Creates a slot from a snapshot that Aura or another program wrote. `size` must not count a closing NUL.
 *
 * Data that is marked "json" but is empty, or is compressed and so is no JSON, gives a binary slot that holds the
 * string's UTF-8 bytes.
 */
aura_status_t aura_save_slot_from_snapshot(const char *json, size_t size, struct aura_save_slot_t **out);

/**
 * Merges a JSON object into the metadata: its keys are added or replaced whole, a `null` removes its key, and other
 * keys stay. Any key is allowed, up to 1 MiB in all. The usual ones are "name", "description", "playTime" (seconds),
 * "version" (the game's own, as text) and "autoSave".
 */
aura_status_t aura_save_slot_merge_metadata(struct aura_save_slot_t *slot, const char *json, size_t size);

/** Copies out all the metadata, as a JSON object. */
aura_status_t aura_save_slot_metadata(struct aura_save_slot_t *slot, char *buffer, size_t capacity, size_t *size);

/** Sets one key of the metadata to plain text, which needs no escaping. */
aura_status_t aura_save_slot_set_metadata_text(struct aura_save_slot_t *slot, const char *key, const char *value);

/** Sets one key of the metadata to a finite number. */
aura_status_t aura_save_slot_set_metadata_number(struct aura_save_slot_t *slot, const char *key, double value);

/** Sets one key of the metadata to a boolean; non-zero is true. */
aura_status_t aura_save_slot_set_metadata_bool(struct aura_save_slot_t *slot, const char *key, uint32_t value);

/**
 * Copies out one key's text. It gives `AURA_ERR_NOT_FOUND` if there is no such key, and `AURA_ERR_INVALID_ARGUMENT` if
 * the value is not text.
 */
aura_status_t aura_save_slot_metadata_text(struct aura_save_slot_t *slot,
                                           const char *key,
                                           char *buffer,
                                           size_t capacity,
                                           size_t *size);

/** Gives one key's number, as the nearest double. It fails as `aura_save_slot_metadata_text` does. */
aura_status_t aura_save_slot_metadata_number(struct aura_save_slot_t *slot, const char *key, double *out);

/** Gives one key's boolean. It fails as `aura_save_slot_metadata_text` does. */
aura_status_t aura_save_slot_metadata_bool(struct aura_save_slot_t *slot, const char *key, bool *out);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup save_migrations Save migrations
 *
 * A migration is a callback that turns a save of one version into a later one. Aura chains them, so that an old save
 * still loads.
 * @{
 */

/**
 * The steps that bring old data up to date.
 *
 * Any thread may use a set at any time. Its steps run one at a time, so a migration waits for one on another thread,
 * and gives `AURA_ERR_BUSY` only after 30 seconds.
 */
typedef struct aura_save_migrations_t aura_save_migrations_t;

/** Collects the result of one call of a migration step. It ends when the step returns. */
typedef struct aura_save_output_t aura_save_output_t;

/**
 * A migration step. It reads the old data, and passes the new data to `aura_save_output_append`.
 *
 * `json` has `size` bytes, followed by a NUL. In a binary step they are the slot's bytes, and may contain NULs too.
 */
typedef aura_status_t (*aura_save_step_fn)(void *user, const char *json, size_t size, struct aura_save_output_t *output);

/** A step to register. */
typedef struct aura_save_migration_desc_t {
  /** Set by `aura_save_migration_desc_init`. */
  uint32_t struct_size;
  /** The version it reads. 0 is that of data with no version. */
  uint32_t from_version;
  /** The version it gives, which must be higher. */
  uint32_t to_version;
  /** Must be 0. */
  uint32_t reserved;
  /** What it changes, for lists and messages. Default NULL: empty. */
  const char *description;
  /** Required. */
  aura_save_step_fn run;
  /** Given to `run` and `release`. */
  void *user;
  /** May be NULL. */
  aura_release_fn release;
} aura_save_migration_desc_t;

/** A registered step. The struct and its string are valid until the visitor returns. */
typedef struct aura_save_migration_t {
  /** The version it reads. */
  uint32_t from_version;
  /** The version it gives. */
  uint32_t to_version;
  /** What `aura_save_migrations_remove` takes. */
  aura_id_t id;
  /** What it changes. */
  const char *description;
  /** The description's length in bytes. */
  size_t description_size;
  /** The `AURA_SAVE_FORMAT_` of the data that it migrates. */
  uint32_t format;
  /** Always 0. */
  uint32_t reserved;
} aura_save_migration_t;

/** Receives one registered step. If it returns non-zero, the listing stops with `AURA_ERR_CALLBACK`. */
typedef aura_status_t (*aura_save_migration_fn)(void *user, const struct aura_save_migration_t *migration);

/**
 * Appends `size` bytes to a step's result. Call it as often as you like. The bytes are copied, so you still own yours.
 *
 * If this call fails, the step fails too, whatever the step returns.
 */
aura_status_t aura_save_output_append(struct aura_save_output_t *output, const char *json, size_t size);

/** Fills a descriptor with the defaults. */
void aura_save_migration_desc_init(struct aura_save_migration_desc_t *desc, size_t size);

/** Creates an empty set of migrations. */
aura_status_t aura_save_migrations_create(struct aura_save_migrations_t **out);

/** Releases every step and ends the handle. A migration in progress that has steps left gives `AURA_ERR_DISPOSED`. */
aura_status_t aura_save_migrations_destroy(struct aura_save_migrations_t *migrations);

/** Registers a step for JSON data. A second step for the same two versions gives `AURA_ERR_DUPLICATE`. */
aura_status_t aura_save_migrations_add(struct aura_save_migrations_t *migrations,
                                       const struct aura_save_migration_desc_t *desc,
                                       aura_id_t *out);

/** As `aura_save_migrations_add`, for a step from bytes to bytes. It runs when a binary slot is loaded or upgraded. */
aura_status_t aura_save_migrations_add_binary(struct aura_save_migrations_t *migrations,
                                              const struct aura_save_migration_desc_t *desc,
                                              aura_id_t *out);

/** Removes a step and releases it. */
aura_status_t aura_save_migrations_remove(struct aura_save_migrations_t *migrations, aura_id_t migration);

/** Shows the steps that were registered when the call began, ordered by `from_version` and then `to_version`. */
aura_status_t aura_save_migrations_list(struct aura_save_migrations_t *migrations,
                                        aura_save_migration_fn visit,
                                        void *user);

/** Gives whether JSON steps, or binary steps, lead from one version to the other. A version always reaches itself. */
aura_status_t aura_save_migrations_has_path(struct aura_save_migrations_t *migrations,
                                            uint32_t from_version,
                                            uint32_t to_version,
                                            bool *out);

/**
 * Runs the fewest JSON steps that lead from one version to the other, and shows the result to `visit`.
 *
 * It gives `AURA_ERR_NO_MIGRATION` if no steps lead there, `AURA_ERR_TOO_NEW` if `from_version` is the higher one, and
 * `AURA_ERR_CALLBACK` if a step fails or produces invalid JSON.
 */
aura_status_t aura_save_migrations_migrate(struct aura_save_migrations_t *migrations,
                                           const char *json,
                                           size_t size,
                                           uint32_t from_version,
                                           uint32_t to_version,
                                           aura_save_json_fn visit,
                                           void *user);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup save_schemas Save schemas
 *
 * A schema lists the fields that a JSON save should have. It checks a save against them and fills in defaults.
 * @{
 */

/** The shape of one version of a save's JSON data. Any thread may use it at any time. */
typedef struct aura_save_schema_t aura_save_schema_t;

/** No kind: the `element_kind` of a field that is not an array. */
#define AURA_SAVE_KIND_NONE 0

/** `true` or `false`. */
#define AURA_SAVE_KIND_BOOLEAN 1

/** A whole number that fits an int32_t. 3.0 is whole. */
#define AURA_SAVE_KIND_INT32 2

/** A whole number that fits a uint32_t. */
#define AURA_SAVE_KIND_UINT32 3

/** A whole number that fits an int64_t. */
#define AURA_SAVE_KIND_INT64 4

/** A whole number that fits a uint64_t. */
#define AURA_SAVE_KIND_UINT64 5

/** A number that is finite as a float. */
#define AURA_SAVE_KIND_FLOAT32 6

/** A number that is finite as a double. */
#define AURA_SAVE_KIND_FLOAT64 7

/** Text. */
#define AURA_SAVE_KIND_STRING 8

/** An array. It needs an `element_kind` or a `schema`. */
#define AURA_SAVE_KIND_ARRAY 9

/** An object that fits `schema` or, without one, any object. */
#define AURA_SAVE_KIND_OBJECT 10

/** Validation fails if the field is missing. */
#define AURA_SAVE_FIELD_REQUIRED 1

/** The field's value may be `null`. */
#define AURA_SAVE_FIELD_NULLABLE 2

/** One field of a schema. */
typedef struct aura_save_field_desc_t {
  /** Set by `aura_save_field_desc_init`. */
  uint32_t struct_size;
  /** An `AURA_SAVE_KIND_`. Required. */
  uint32_t kind;
  /** An array's innermost kind. With a `schema` it may stay `AURA_SAVE_KIND_NONE`, the default. */
  uint32_t element_kind;
  /** How many arrays are nested: 2 for a grid. Default 1. */
  uint32_t dimensions;
  /** `AURA_SAVE_FIELD_` bits. Default 0. */
  uint32_t flags;
  /** Must be 0. */
  uint32_t reserved;
  /** The key. Required. */
  const char *name;
  /** What normalizing fills in, as JSON: a string needs its quotes. Default NULL: none. */
  const char *default_json;
  /** For an object or an array of objects. It is copied as it is now, and stays yours. Default NULL. */
  struct aura_save_schema_t *schema;
} aura_save_field_desc_t;

/** One way in which data does not fit its schema. The struct and its strings are valid until the visitor returns. */
typedef struct aura_save_problem_t {
  /** Such as `inventory[3].count`. The whole data is `$`. */
  const char *path;
  /** A kind's name, such as "uint32". */
  const char *expected;
  /** The value, cut short if long, or "an object", "an array" or "nothing". */
  const char *found;
} aura_save_problem_t;

/** Receives one problem. If it returns non-zero, the validation stops with `AURA_ERR_CALLBACK`. */
typedef aura_status_t (*aura_save_problem_fn)(void *user, const struct aura_save_problem_t *problem);

/** Fills a descriptor with the defaults. */
void aura_save_field_desc_init(struct aura_save_field_desc_t *desc, size_t size);

/** Creates a schema with no fields yet, for data of this version. */
aura_status_t aura_save_schema_create(const char *name, uint32_t version, struct aura_save_schema_t **out);

/**
 * Creates a schema from {"name": .., "version": .., "fields": [..]}. A field has "name" and "kind", and may have
 * "required", "nullable", "default", "element", "dimensions" and "schema".
 */
aura_status_t aura_save_schema_from_json(const char *json, size_t size, struct aura_save_schema_t **out);

/** Ends the handle. Schemas that it was nested in keep their copies. */
aura_status_t aura_save_schema_destroy(struct aura_save_schema_t *schema);

/**
 * Adds a field. It gives `AURA_ERR_DUPLICATE` if the name is taken, and `AURA_ERR_INVALID_ARGUMENT` if the default
 * does not fit the field.
 */
aura_status_t aura_save_schema_add_field(struct aura_save_schema_t *schema, const struct aura_save_field_desc_t *desc);

/** Copies out the schema's name. */
aura_status_t aura_save_schema_name(struct aura_save_schema_t *schema, char *buffer, size_t capacity, size_t *size);

/** Gives the data version that the schema describes. */
aura_status_t aura_save_schema_version(struct aura_save_schema_t *schema, uint32_t *out);

/**
 * Checks JSON against the schema, and shows every problem to `visit`, which may be NULL.
 *
 * It gives `AURA_ERR_SCHEMA_MISMATCH` if there was a problem. Text that is not JSON gives `AURA_ERR_INVALID_ARGUMENT`,
 * and the message has the line and column.
 */
aura_status_t aura_save_schema_validate(struct aura_save_schema_t *schema,
                                        const char *json,
                                        size_t size,
                                        aura_save_problem_fn visit,
                                        void *user);

/**
 * Fills in defaults at every depth, and shows the compact result to `visit`. A value that does not fit is left as it
 * is. `flags` is 0 or `AURA_SAVE_DROP_UNKNOWN`.
 */
aura_status_t aura_save_schema_normalize(struct aura_save_schema_t *schema,
                                         const char *json,
                                         size_t size,
                                         uint32_t flags,
                                         aura_save_json_fn visit,
                                         void *user);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup diagnostics Diagnostics
 *
 * Diagnostics are named counters, gauges and timers, each with a short history. A snapshot is a copy of them all.
 * @{
 */

/** A running total. */
#define AURA_METRIC_COUNTER 0

/** The latest reading of something. */
#define AURA_METRIC_GAUGE 1

/** How long something took, in milliseconds. */
#define AURA_METRIC_TIMER 2

/**
 * Counters, gauges and timers, each with a bounded history. Each call takes a metric's id, and has a `_named` form
 * that takes its name instead. Updating a new name creates the metric, and that name then keeps its kind.
 */
typedef struct aura_diagnostics_t aura_diagnostics_t;

/** How a set of diagnostics starts. */
typedef struct aura_diagnostics_desc_t {
  /** Set by `aura_diagnostics_desc_init`. */
  uint32_t struct_size;
  /** How many of its latest values each metric keeps, at 8 bytes each. Default 120; 0 keeps none. */
  uint32_t history;
  /** For the timers. Default NULL: the system's clock. */
  aura_clock_fn clock;
  /** For `clock`. */
  void *user;
  /** Frees `user` when the diagnostics are disposed. */
  aura_release_fn release;
} aura_diagnostics_desc_t;

/** Fills `desc` with the defaults. `size` is `sizeof *desc`. */
void aura_diagnostics_desc_init(struct aura_diagnostics_desc_t *desc, size_t size);

/** Creates diagnostics that belong to no engine. */
aura_status_t aura_diagnostics_create(const struct aura_diagnostics_desc_t *desc_or_null,
                                      struct aura_diagnostics_t **out);

/** Releases the clock and refuses updates; the values can still be read. An engine's diagnostics refuse this call. */
aura_status_t aura_diagnostics_dispose(struct aura_diagnostics_t *diagnostics);

/** Disposes the diagnostics and ends the handle. Any thread. */
aura_status_t aura_diagnostics_destroy(struct aura_diagnostics_t *diagnostics);

/** Gives the id of the metric with this name and `AURA_METRIC_` kind. It creates the metric if it is new. */
aura_status_t aura_diagnostics_resolve(struct aura_diagnostics_t *diagnostics,
                                       const char *name,
                                       uint32_t kind,
                                       aura_id_t *out);

/** Adds a finite amount to a counter. */
aura_status_t aura_diagnostics_add(struct aura_diagnostics_t *diagnostics, aura_id_t counter, double amount);

/** As `aura_diagnostics_add`, by name. */
aura_status_t aura_diagnostics_add_named(struct aura_diagnostics_t *diagnostics, const char *name, double amount);

/** Sets a gauge to any number. */
aura_status_t aura_diagnostics_set(struct aura_diagnostics_t *diagnostics, aura_id_t gauge, double value);

/** As `aura_diagnostics_set`, by name. */
aura_status_t aura_diagnostics_set_named(struct aura_diagnostics_t *diagnostics, const char *name, double value);

/** Starts a timer. One that is already running starts again. */
aura_status_t aura_diagnostics_begin(struct aura_diagnostics_t *diagnostics, aura_id_t timer);

/** As `aura_diagnostics_begin`, by name. */
aura_status_t aura_diagnostics_begin_named(struct aura_diagnostics_t *diagnostics, const char *name);

/** Stops a timer and records its milliseconds. `AURA_ERR_LIFECYCLE` if it was not begun. */
aura_status_t aura_diagnostics_end(struct aura_diagnostics_t *diagnostics, aura_id_t timer, double *ms_or_null);

/** As `aura_diagnostics_end`, by name. */
aura_status_t aura_diagnostics_end_named(struct aura_diagnostics_t *diagnostics, const char *name, double *ms_or_null);

/** Gives a timer milliseconds that were measured elsewhere, such as on the GPU. */
aura_status_t aura_diagnostics_record(struct aura_diagnostics_t *diagnostics, aura_id_t timer, double ms);

/** As `aura_diagnostics_record`, by name. */
aura_status_t aura_diagnostics_record_named(struct aura_diagnostics_t *diagnostics, const char *name, double ms);

/** A counter's total, a gauge's last value or a timer's last milliseconds. */
aura_status_t aura_diagnostics_value(struct aura_diagnostics_t *diagnostics, aura_id_t metric, double *out);

/** As `aura_diagnostics_value`, by name. `AURA_ERR_NOT_FOUND` if there is no such metric. */
aura_status_t aura_diagnostics_value_named(struct aura_diagnostics_t *diagnostics, const char *name, double *out);

/** Zeroes every metric and forgets its history. Names keep their kinds and ids, and running timers continue. */
aura_status_t aura_diagnostics_reset(struct aura_diagnostics_t *diagnostics);

/** A copy of every metric. It never changes, and outlives the diagnostics that it came from. */
typedef struct aura_diagnostics_snapshot_t aura_diagnostics_snapshot_t;

/** One metric of a snapshot. */
typedef struct aura_metric_t {
  /** An `AURA_METRIC_` constant. */
  uint32_t kind;
  /** How many values `history` has. */
  uint32_t history_count;
  /** How often it has been updated. */
  uint64_t updates;
  /** A counter's total, a gauge's last value or a timer's last milliseconds. 0 before the first update. */
  double value;
  /** The least in the history; `value` if that is empty. */
  double least;
  /** The greatest in the history; `value` if that is empty. */
  double greatest;
  /** The mean of the history; `value` if that is empty. */
  double mean;
  /** Its name. */
  const char *name;
  /** The value after each of the latest updates, oldest first. */
  const double *history;
} aura_metric_t;

/** A visitor that is called with each metric. If it fails, the listing stops. */
typedef aura_status_t (*aura_metric_fn)(void *user, const struct aura_metric_t *metric);

/**
 * Copies every metric. The caller destroys the snapshot. Any thread: an update that arrives meanwhile waits for the
 * copy to finish, and is never `AURA_ERR_BUSY` because of it.
 */
aura_status_t aura_diagnostics_snapshot_create(struct aura_diagnostics_t *diagnostics,
                                               struct aura_diagnostics_snapshot_t **out);

/** Ends the handle. Any thread. */
aura_status_t aura_diagnostics_snapshot_destroy(struct aura_diagnostics_snapshot_t *snapshot);

/** Shows each metric to `visit`, in the order they were first named. `AURA_ERR_CALLBACK` if `visit` fails. */
aura_status_t aura_diagnostics_snapshot_visit(struct aura_diagnostics_snapshot_t *snapshot,
                                              aura_metric_fn visit,
                                              void *user);

/** Writes a JSON object with a member for each metric. NaN and the infinities become null. */
aura_status_t aura_diagnostics_snapshot_json(struct aura_diagnostics_snapshot_t *snapshot,
                                             char *buffer,
                                             size_t capacity,
                                             size_t *size);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup events Events
 *
 * An event has a name and a payload of a fixed size. Emitting it calls its listeners immediately.
 * @{
 */

/** An engine's state has changed. The payload is an `aura_state_change_t`. Its name is "aura.state_changed". */
#define AURA_EVENT_STATE_CHANGED 1

/** An engine's frame has run CLEANUP. The payload is an `aura_frame_context_t`. Its name is "aura.frame". */
#define AURA_EVENT_FRAME 2

/** A system, a queue, a task or a listener has failed. The payload is an `aura_error_t`. Its name is "aura.error". */
#define AURA_EVENT_ERROR 3

/** Named events, whose listeners run in order, inside `aura_events_emit`. */
typedef struct aura_events_t aura_events_t;

/** What a listener is shown. */
typedef struct aura_event_t {
  /** Which event this is. */
  aura_id_t id;
  /** The emitter's own pointer, not a copy. NULL if the size is 0. */
  const void *payload;
  /** In bytes. */
  size_t payload_size;
} aura_event_t;

/** A listener. Its failure goes to `AURA_EVENT_ERROR`, and the other listeners still run. */
typedef aura_status_t (*aura_listener_fn)(void *user, const struct aura_event_t *event);

/** Creates an event bus that belongs to no engine. */
aura_status_t aura_events_create(struct aura_events_t **out);

/** Removes every listener and refuses further use. An engine's bus refuses this call. */
aura_status_t aura_events_dispose(struct aura_events_t *events);

/** Disposes the bus and ends the handle. Any thread. */
aura_status_t aura_events_destroy(struct aura_events_t *events);

/**
 * Gives the id, on this bus, of the event with this name. The first call for a name fixes its payload's size, at
 * most 1 MiB, and a later one with another size is refused.
 */
aura_status_t aura_events_resolve(struct aura_events_t *events, const char *name, size_t payload_size, aura_id_t *out);

/** Adds a listener after the others. If it is added during an emit, it first runs in the next one. */
aura_status_t aura_events_on(struct aura_events_t *events,
                             aura_id_t event,
                             aura_listener_fn run,
                             void *user,
                             aura_release_fn release,
                             aura_id_t *out);

/** As `aura_events_on`, for a listener that is removed just before it runs. */
aura_status_t aura_events_once(struct aura_events_t *events,
                               aura_id_t event,
                               aura_listener_fn run,
                               void *user,
                               aura_release_fn release,
                               aura_id_t *out);

/**
 * Removes a listener. It does not run again. If its event is being emitted, `release` is called when that
 * emit ends.
 */
aura_status_t aura_events_off(struct aura_events_t *events, aura_id_t listener);

/**
 * Runs the event's listeners, which see `payload` itself, not a copy. `size` must be the size that the event was
 * resolved with. A listener's failure does not fail this call. Only Aura emits the built-in events.
 *
 * A listener may emit. That gives `AURA_ERR_LIMIT` if emits would nest more than 64 deep, or once those nested more
 * than 8 deep have called a million listeners.
 */
aura_status_t aura_events_emit(struct aura_events_t *events, aura_id_t event, const void *payload, size_t size);

/** Gives the number of listeners that an event has. */
aura_status_t aura_events_listener_count(struct aura_events_t *events, aura_id_t event, uint64_t *out);

/** Removes one event's listeners. */
aura_status_t aura_events_clear(struct aura_events_t *events, aura_id_t event);

/** Removes every listener. Events' ids stay valid. */
aura_status_t aura_events_clear_all(struct aura_events_t *events);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup logging Logging
 *
 * A logger filters messages by level and rate, and passes them to your sinks.
 * @{
 */

/** Detail for developers. */
#define AURA_LOG_DEBUG 0

/** The ordinary course of things. */
#define AURA_LOG_INFO 1

/** Something is amiss, and the program goes on. */
#define AURA_LOG_WARN 2

/** Something has failed. */
#define AURA_LOG_ERROR 3

/** For a logger: let nothing through. No message has this level. */
#define AURA_LOG_SILENT 4

/** Sends messages to sinks, or to stderr while it has none. Every call on it works from any thread. */
typedef struct aura_logger_t aura_logger_t;

/** How a logger starts. */
typedef struct aura_logger_desc_t {
  /** Set by `aura_logger_desc_init`. */
  uint32_t struct_size;
  /** The lowest `AURA_LOG_` level that is let through. Default `AURA_LOG_INFO`. */
  uint32_t level;
  /** For the rate limit; called on any thread that logs. Default NULL: the system's clock. */
  aura_clock_fn clock;
  /** For `clock`. */
  void *user;
  /** Frees `user` when the logger is disposed. */
  aura_release_fn release;
} aura_logger_desc_t;

/** What a sink is shown. */
typedef struct aura_log_record_t {
  /** `AURA_LOG_DEBUG` to `AURA_LOG_ERROR`. */
  uint32_t level;
  /** How many repeats the rate limit held back since this message last passed. */
  uint32_t suppressed;
  /** Such as "net.lobby"; "" for the root, and "aura" for the library's own messages. */
  const char *scope;
  /** The text. */
  const char *message;
} aura_log_record_t;

/** A sink. It runs on the thread that logs, so several threads may run it at once. If it fails, it is removed. */
typedef aura_status_t (*aura_sink_fn)(void *user, const struct aura_log_record_t *record);

/** A level's name as static text, such as "warn"; "unknown" for any other number. */
const char *aura_log_level_name(uint32_t level);

/** Fills `desc` with the defaults. `size` is `sizeof *desc`. */
void aura_logger_desc_init(struct aura_logger_desc_t *desc, size_t size);

/** Creates a root logger that belongs to no engine. */
aura_status_t aura_logger_create(const struct aura_logger_desc_t *desc_or_null, struct aura_logger_t **out);

/**
 * Creates a logger whose scope is this one's, a dot and `name`. It shares the root's sinks and rate limit, and follows
 * this one's level until it is given its own. The caller destroys the handle.
 */
aura_status_t aura_logger_create_child(struct aura_logger_t *logger, const char *name, struct aura_logger_t **out);

/**
 * Ends this logger. A root also releases the sinks, and its descendants then give `AURA_ERR_DISPOSED`. An engine's
 * logger refuses this call.
 */
aura_status_t aura_logger_dispose(struct aura_logger_t *logger);

/** Disposes the logger and ends the handle. */
aura_status_t aura_logger_destroy(struct aura_logger_t *logger);

/** Shows a message to each sink, on this thread, if its level and the rate limit let it through. */
aura_status_t aura_logger_log(struct aura_logger_t *logger, uint32_t level, const char *message);

/**
 * Gives the lowest level that the logger lets through. Check it to avoid formatting a message that would be dropped.
 */
aura_status_t aura_logger_level(struct aura_logger_t *logger, uint32_t *out);

/** Sets the lowest level that is let through, here and in the descendants that have no level of their own. */
aura_status_t aura_logger_set_level(struct aura_logger_t *logger, uint32_t level);

/**
 * Lets each distinct message (level, scope and text) through `most` times in `seconds` (0.001 to 86400), for the
 * root and all its descendants. A `most` of 0, the default, is no limit.
 */
aura_status_t aura_logger_set_rate_limit(struct aura_logger_t *logger, uint32_t most, double seconds);

/** Adds a sink for the root and all its descendants. It may log, and is not shown those messages itself. */
aura_status_t aura_logger_add_sink(struct aura_logger_t *logger,
                                   aura_sink_fn run,
                                   void *user,
                                   aura_release_fn release,
                                   aura_id_t *out);

/** Removes a sink. If a thread is running it, that thread calls `release` when the sink returns. */
aura_status_t aura_logger_remove_sink(struct aura_logger_t *logger, aura_id_t sink);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup scopes Scopes
 *
 * A scope collects clean-up callbacks, and runs them in reverse order when it is disposed. Scopes can be nested.
 * @{
 */

/**
 * A stack of clean-up work, with child scopes that are disposed first. A root and its descendants count as one
 * object for threads.
 */
typedef struct aura_scope_t aura_scope_t;

/** Cleans something up. It runs at most once. */
typedef aura_status_t (*aura_disposer_fn)(void *user);

/** Creates a root scope that belongs to no engine. */
aura_status_t aura_scope_create(const char *name, struct aura_scope_t **out);

/** Creates a child scope, at most 64 deep. The caller destroys the handle, even if the parent disposes the child. */
aura_status_t aura_scope_create_child(struct aura_scope_t *scope, const char *name, struct aura_scope_t **out);

/**
 * Disposes the children and then runs the disposers, both newest first, and removes the scope from its parent.
 * If a disposer fails, the rest still run and the result is `AURA_ERR_CALLBACK`. An engine's root scope refuses this
 * call.
 */
aura_status_t aura_scope_dispose(struct aura_scope_t *scope);

/**
 * Disposes the scope and ends the handle. A child is disposed at once, even from a callback. But if another thread is
 * in a call on any scope with the same root, that thread disposes it when its call ends. Any thread.
 */
aura_status_t aura_scope_destroy(struct aura_scope_t *scope);

/** Pushes a disposer. The name is for reports, and need not be unique. `AURA_ERR_DISPOSED` once disposal has begun. */
aura_status_t aura_scope_add(struct aura_scope_t *scope,
                             const char *name_or_null,
                             aura_disposer_fn run,
                             void *user,
                             aura_release_fn release,
                             aura_id_t *out);

/** Releases a disposer without running it. */
aura_status_t aura_scope_remove(struct aura_scope_t *scope, aura_id_t disposer);

/** Gives the number of disposers that the scope and its descendants hold. */
aura_status_t aura_scope_count(struct aura_scope_t *scope, uint64_t *out);

/** Whether disposal has begun. */
aura_status_t aura_scope_is_disposed(struct aura_scope_t *scope, bool *out);

/**
 * Writes what is still held as an indented tree: a line for each scope, ending in a slash, and for each disposer.
 * It is empty once the scope is disposed.
 */
aura_status_t aura_scope_report(struct aura_scope_t *scope, char *buffer, size_t capacity, size_t *size);

/**
 * Lists the failures of this handle's `aura_scope_dispose`, up to the first 1,000. A source looks like
 * "scope:game/level/textures".
 */
aura_status_t aura_scope_failures(struct aura_scope_t *scope, aura_error_fn visit, void *user);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup tasks Tasks
 *
 * A task queue brings results from other threads to the frame's thread. Any thread can post a callback, and a flush
 * runs those that are waiting.
 * @{
 */

/** Work that any thread posts, and one thread runs in order. An engine runs its queue after the TASKS phase. */
typedef struct aura_tasks_t aura_tasks_t;

/** A task. It runs at most once. */
typedef aura_status_t (*aura_task_fn)(void *user);

/** Creates a task queue that belongs to no engine. It runs its tasks when you flush it. */
aura_status_t aura_tasks_create(struct aura_tasks_t **out);

/** Releases the waiting tasks without running them, and refuses new ones. An engine's queue refuses this call. */
aura_status_t aura_tasks_dispose(struct aura_tasks_t *tasks);

/** Disposes the queue and ends the handle. Any thread. */
aura_status_t aura_tasks_destroy(struct aura_tasks_t *tasks);

/**
 * Queues a task. `release` is called once: after the task has run, or on the thread that cancels it or disposes the
 * queue. Any thread.
 */
aura_status_t aura_tasks_post(struct aura_tasks_t *tasks,
                              aura_task_fn run,
                              void *user,
                              aura_release_fn release,
                              aura_id_t *out);

/** Releases a task without running it. `AURA_ERR_NOT_FOUND` if it has begun or is gone. Any thread. */
aura_status_t aura_tasks_cancel(struct aura_tasks_t *tasks, aura_id_t task);

/** Gives the number of waiting tasks. Any thread. */
aura_status_t aura_tasks_pending(struct aura_tasks_t *tasks, uint64_t *out);

/**
 * Runs the waiting tasks now, and then the tasks that they post, for up to 64 rounds.
 *
 * If a task fails, the rest still run and the result is `AURA_ERR_CALLBACK`. Such a failure does not go to an engine's
 * error event. One flush runs at most a million tasks. If more are due, they stay in the queue, and the result is
 * `AURA_ERR_LIMIT` unless a task failed.
 */
aura_status_t aura_tasks_flush(struct aura_tasks_t *tasks);

/**
 * Lists the failures of the last flush that had any, up to the first 1,000. Each one's source is "task:" followed by
 * the task's id.
 */
aura_status_t aura_tasks_failures(struct aura_tasks_t *tasks, aura_error_fn visit, void *user);

/** @} */

/* ================================================================================================================== */
/**
 * @defgroup memory Memory
 *
 * Aura takes its memory from the system unless you give it your own allocator. You can also ask how much it holds, and
 * have it give everything back before a leak check.
 * @{
 */

/**
 * Returns a block of `size` bytes whose address is a multiple of `alignment`, or NULL if there is no memory. `size` is
 * never 0, and `alignment` is a power of two.
 */
typedef void *(*aura_allocate_fn)(void *user, size_t size, size_t alignment);

/** Frees a block, which is never NULL. `size` and `alignment` are those that it was allocated with. */
typedef void (*aura_deallocate_fn)(void *user, void *block, size_t size, size_t alignment);

/**
 * Your allocator. Its functions are called on every thread that uses Aura, perhaps at the same time, and must not call
 * Aura. They and `user` must stay valid for as long as Aura is used.
 */
typedef struct aura_allocator_desc_t {
  /** Set by `aura_allocator_desc_init`. */
  uint32_t struct_size;
  /** Must be 0. */
  uint32_t reserved;
  /** Required. */
  aura_allocate_fn allocate;
  /** Required. */
  aura_deallocate_fn deallocate;
  /** Passed to both functions. */
  void *user;
} aura_allocator_desc_t;

/** Fills a descriptor with the defaults. `size` is `sizeof *desc`. */
void aura_allocator_desc_init(struct aura_allocator_desc_t *desc, size_t size);

/**
 * Makes Aura take all its memory from your allocator, or from the system's again if `desc_or_null` is NULL. Call it
 * before anything else: while Aura holds any memory it gives `AURA_ERR_LIFECYCLE`. So does a library that was built
 * without the cargo feature `allocator`, which make, CMake and the packages switch on.
 */
aura_status_t aura_set_allocator(const struct aura_allocator_desc_t *desc_or_null);

/**
 * Gives how many bytes Aura holds in the whole process, whichever allocator they came from. Like
 * `aura_set_allocator`, it needs the feature `allocator`. Any thread.
 */
aura_status_t aura_allocated_bytes(uint64_t *out);

/**
 * Frees the memory that Aura keeps for reuse, so that a leak checker finds none. While any handle is live it gives
 * `AURA_ERR_LIFECYCLE`. No other thread may be in a call to Aura meanwhile. You can go on using Aura afterwards.
 */
aura_status_t aura_free_cached_memory(void);

/** @} */

#ifdef __cplusplus
}  // extern "C"
#endif

#endif  /* AURA_H */
