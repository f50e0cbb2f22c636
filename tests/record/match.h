// A small game that makes every kind of call in each frame, and records them.
#ifndef TESTS_RECORD_MATCH_H
#define TESTS_RECORD_MATCH_H

#include "support/unit.h"

enum {
    MATCH_UNITS = 24,
    MATCH_WIDTH = 20,
    MATCH_HEIGHT = 12,
    MATCH_RANKS = 2,
    MATCH_CALLS = 14, ///< In each frame.
};

typedef struct soldier {
    vf_point at, velocity, goal;
    float radius;
    int16_t team, flood;
    int64_t is_alive;
} soldier;

/// Bytes in memory. A writer for it refuses more than `limit`, unless that is 0.
typedef struct tape {
    uint8_t *bytes;
    size_t size, limit;
} tape;

typedef struct match {
    vf_context *context;
    vf_recorder *recorder;
    vf_diagram *diagram;
    vf_map *map;
    vf_flood *floods[2]; ///< The second is double-buffered.
    vf_search *search;
    soldier units[MATCH_UNITS];
    uint32_t tick; ///< Of the next frame.

    // The last frame's answers.
    uint32_t regions[MATCH_UNITS], enemies[MATCH_UNITS * MATCH_RANKS];
    vf_point directions[MATCH_UNITS];
    vf_route routes[2];
} match;

/// A capacity of 0 records nothing.
match match_start(vf_context *context, size_t capacity);
void match_record(match *game, size_t capacity);
void match_play(match *game, uint32_t frames);
void match_end(match *game);

vf_writer writer_to(tape *out);

/// All that a recorder holds.
tape tape_of(vf_recorder *recorder);

/// A file under tests/.
tape tape_from(const char *path);

/// Reads bytes that must be sound, and frees them.
vf_recording *recording_of(vf_context *context, tape bytes);

/// The index of a frame's first call of some kind.
size_t call_of_kind(const vf_recording *recording, size_t frame, vf_call_kind kind);

#endif
