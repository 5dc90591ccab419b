/* What each byte of a .gds map or object stands for. Every family of games has its own table. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CC_GDS_EARLY,
    CC_GDS_DELUXE_CAVES_1, /* the early codes, with additions */
    CC_GDS_DELUXE_CAVES_3, /* likewise */
    CC_GDS_LATE,
    CC_GDS_CRAZY_LIGHT_3, /* the late codes, with changes */
    CC_GDS_CRAZY_DREAM_7, /* the late codes, with additions */
} cc_gds_dialect;

typedef struct {
    uint8_t elements[UINT8_MAX + 1];
    bool marked[UINT8_MAX + 1]; /* in a starting grid, it loses its first turn */
} cc_gds_codes;

cc_gds_codes cc_gds_codes_of(cc_gds_dialect dialect);
/* For maps that hold two cells a byte. */
extern const uint8_t CC_GDS_NIBBLES[16];
