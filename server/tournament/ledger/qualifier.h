/* The part of a ledger that is about its window of tries, which a qualifier and a premiere both
 * have. Every audience's ledger holds every result; what is given out is decided in
 * qualifier_json.c, and by qualifier_open_entries. */
#pragma once

#include "server/tournament/ledger/ledger.h"

enum { TRIES_LIMIT = 100000 };

typedef enum {
    QUALIFIER_DEALING, /* its caves are being generated */
    QUALIFIER_OPEN,
    QUALIFIER_SEALED, /* a premiere's, until the hour */
    QUALIFIER_AIRING,
    QUALIFIER_CLOSED,
} qualifier_phase;

typedef struct {
    int used[CC_MAX_QUALIFIER_CAVES]; /* tries at each cave, with the open one */
    int begun;                        /* with those that were given back */
    int open_try, open_cave;          /* the try's number is 0 if there is none */
    bool disqualified, on_air;
    int rank_when_cut; /* 0 unless the close left them out for their result */
    bool went_on;
} window_runner;

/* While it is not closed, entrants are only ever appended, so their places hold. */
struct qualifier {
    qualifier_phase phase;
    int start_seq;
    int64_t opened_at, ends_at, airs_at;
    int64_t seed; /* -1 in an archive, which has it only in the match files */
    int cave_count;
    pool_cave caves[CC_MAX_QUALIFIER_CAVES];
    cc_buffer tries; /* of cc_try */
    window_runner runners[CC_MAX_ENTRANTS];

    int aired;              /* how many caves */
    int on_air, first_heat; /* how many runs of the next cave are, and its first game's number */
    int field_count;        /* `entrants` as they were until the close */
    entrant field[CC_MAX_ENTRANTS];
};

/* NULL if out of memory. */
qualifier *qualifier_copy(const qualifier *self);
void qualifier_destroy(qualifier *self);

/* From the start until it has closed. */
bool qualifier_is_on(const ledger *self);
/* Whether some of its results may not be given out yet. */
bool qualifier_is_secret(const ledger *self);
/* How many of the first `seen` entries may be given out, alone or with their match files. */
int qualifier_open_entries(const ledger *self, int seen, bool with_files);

/* Those whom `runners` and the tries number. */
const entrant *qualifier_field(const ledger *self, int *count);
const cc_try *qualifier_tries(const qualifier *self, int *count);
/* Over the first `cave_count` caves. Returns how many rows there are. */
int qualifier_table(const ledger *self, int cave_count, cc_qualifier_row rows[CC_MAX_ENTRANTS]);
bool qualifier_has_played(const qualifier *self, int place);
/* At each cave. */
int qualifier_tries_allowed(const tournament_settings *settings);
/* All but the clock: whether that entrant may begin a try at that cave, counted from 0. */
cc_status qualifier_check_try(const ledger *self, int place, int cave, cc_error *err);
/* The place of whoever has that try open, or CC_NOBODY. */
int qualifier_place_of_try(const ledger *self, int number);
/* The runs of the cave that is on air, in the order of entry, which gives no result away. Returns
 * how many there are. */
int qualifier_runs_on_air(const qualifier *self, const cc_try *runs[CC_MAX_ENTRANTS]);
