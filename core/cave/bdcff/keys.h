/* BDCFF's keys as tables, shared by reading and writing. A key names fields, by offset, of a
 * cc_cave, a cc_cave_set or a cc_cave_replay. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/cave/cave.h"

typedef enum {
    CC_VALUE_END,
    CC_VALUE_FLAG,        /* bool */
    CC_VALUE_INTEGER,     /* int32_t, from `min` to `max` */
    CC_VALUE_BITS,        /* uint32_t, read with or without a sign */
    CC_VALUE_SIGNED_BITS, /* the same, but written with one */
    CC_VALUE_BYTE,        /* uint8_t */
    CC_VALUE_PROBABILITY, /* int32_t */
    CC_VALUE_RATIO,       /* int32_t, in cells */
    CC_VALUE_CHOICE,      /* int32_t, an index into `choices` */
    CC_VALUE_ELEMENT,     /* uint8_t */
    /* These take the whole line. */
    CC_VALUE_COLORS,
    CC_VALUE_NAME,  /* char *, one short line */
    CC_VALUE_LINE,  /* char *, one line */
    CC_VALUE_PROSE, /* char *, with backslash escapes */
} cc_value_type;

enum {
    CC_KEY_PER_LEVEL = 1 << 0, /* its one field is an array of CC_LEVELS */
    CC_KEY_EFFECT = 1 << 1,    /* written as Effect=NAME ELEMENT */
    CC_KEY_COSMETIC = 1 << 2,  /* a cave key with no bearing on the ticks */
    CC_KEY_OLD = 1 << 3,       /* read but never written */
    CC_KEY_LATER = 1 << 4,     /* has no bearing on a classic cave, and is no part of its key */
    CC_KEY_MAX_FIELDS = 8,
};

typedef struct {
    uint16_t type; /* a cc_value_type */
    uint16_t offset;
} cc_key_field;

typedef struct {
    const char *name;
    cc_key_field fields[CC_KEY_MAX_FIELDS + 1];
    unsigned flags;
    int32_t min, max;
    const char *const *choices;
} cc_key;

/* Each ends with a zeroed row. */
extern const cc_key CC_CAVE_KEYS[], CC_SET_KEYS[], CC_REPLAY_KEYS[];

/* NULL if there is none. `effect` says which of the two kinds of name to look among. */
const cc_key *cc_key_find(const cc_key *keys, const char *name, bool effect);
/* A key that `name` looks like a misspelling of, or NULL. */
const cc_key *cc_key_find_near(const cc_key *keys, const char *name, bool effect);

/* Stores `value` in `target`, up to the first bad word, which gives CC_INVALID. `cave` gives the
 * size and element names, and is NULL for keys that have no need of them. */
cc_status cc_key_read(const cc_key *key, const char *value, void *target, cc_cave *cave,
                      cc_error *err);
/* Appends the key's line, unless it would say what `defaults` (may be NULL) says. */
void cc_key_write(const cc_key *key, const void *source, const void *defaults, const cc_cave *cave,
                  cc_buffer *out);

/* Applies an Engine preset. */
cc_status cc_engine_apply(cc_cave *cave, const char *engine, cc_error *err);
