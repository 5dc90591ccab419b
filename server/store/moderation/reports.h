/* The moderators' queue: what players have reported, and runs that the server has flagged. */
#pragma once

#include "server/base/player.h"
#include "server/store/database.h"

extern const char REPORTS_MIGRATION[];

enum { REPORT_SUBJECT_SIZE = 256 };

typedef struct {
    const char *kind;                  /* "name", "chat", "cave", "run" or "copy" */
    char subject[REPORT_SUBJECT_SIZE]; /* reports of one kind and subject are merged */
    char player_id[PLAYER_ID_SIZE];    /* whom it is about, or empty */
    int64_t match_id;                  /* or 0. The match is not pruned while the report is open */
    cJSON *evidence;
} report;

typedef struct {
    const char *player_id, *note;
    const char *source; /* stands for their network; empty if it has no limit */
} reporter;

/* CC_LIMIT once the reporter, their network or the queue has had its share. A player's second
 * report of the same thing changes nothing. */
cc_status report_save(database *db, const report *made, const reporter *by, cc_error *err);
/* The server's own report. */
cc_status report_flag(database *db, const report *made, cc_error *err);

/* `outcome` is "acted" or "dismissed", or NULL to open it again. Gives whom it is about. */
cc_status report_close(database *db, int64_t id, const char *outcome,
                       char player_id[PLAYER_ID_SIZE], cc_error *err);
/* As acted on. */
cc_status reports_close_about(database *db, const char *player_id, const char *kind, cc_error *err);
/* For derived.c: closes the reports of runs that have been voided. */
cc_status reports_close_voided(database *db, const char *changed, cc_error *err);

/* Appends a page in the form of docs/reference/api.md. */
cc_status reports_read(database *db, bool closed, int offset, int limit, cJSON *array,
                       int64_t *total, cc_error *err);
