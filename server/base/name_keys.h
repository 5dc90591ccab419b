/* Telling whether two names read alike: whatever their letter case, accents, spacing and
 * punctuation, and with letters that look the same in different scripts taken as one. */
#pragma once

#include "server/base/player.h"

enum { NAME_KEY_COUNT = 2, NAME_KEY_SIZE = 25 };

/* Two names read alike if any key of one is a key of the other. One key cannot do it: Greek N looks
 * like Latin N but its lower case like v, so letter case is dropped first for one key and last for
 * the other. They are hashes, and the store keeps them. */
typedef struct {
    char key[NAME_KEY_COUNT][NAME_KEY_SIZE];
} name_keys;

name_keys name_keys_of(const char *name);
bool name_keys_meet(name_keys first, name_keys second);
bool names_read_alike(const char *one, const char *other);

/* Names `who` as in "Grace 4821", for when `wanted` is another's. The number follows from the
 * player's id and the attempt, so it is the same everywhere. */
void name_with_number(player *who, const char *wanted, int attempt);

/* A name may have other keys under another version, as the table of look-alikes grows. */
extern const char NAME_KEYS_VERSION[];
