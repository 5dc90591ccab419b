/* Each cave's par at each level, or how hard the solver has tried for one. Nothing here refers to
 * a match or a player. */
#pragma once

#include "server/store/database.h"

extern const char PARS_MIGRATION[];

/* As in cc_par_order. Most caves are won quickly, so those go first. A full try is about the 10 s
 * that bench_solver gives a cave. */
enum { PAR_QUICK_EFFORT = 300, PAR_FULL_EFFORT = 10000 };

/* A par gives way only to one that is trusted more. A visitor's replay is trusted least, as anyone
 * can publish a copy of a cave with a slow win. */
typedef enum { PAR_NONE, PAR_OF_VISITOR, PAR_OF_SOLVER, PAR_OF_AUTHOR } par_trust;

/* Zeroed if nothing is stored. */
typedef struct {
    int32_t time_ms; /* 0 if no win is known */
    bool by_solver;
    par_trust trust;
    int effort, solver_version; /* of the latest search, as in cc_par_order; 0 if there was none */
    int64_t fingerprint;        /* as in cc_par; saved, but not read back */
} stored_par;

/* An SQL expression: a JSON array of {"level", "solved", "time_ms", "source"}, with an item for
 * each level that has been worked on. */
#define PARS_JSON(key)                                                                             \
    "json((SELECT json_group_array(json_object('level', pars.level,"                               \
    "  'solved', json(iif(solved, 'true', 'false')), 'time_ms', pars.time_ms, 'source', source))"  \
    " FROM pars WHERE pars.cave_key = " key "))"

cc_status par_read(database *db, const char *cave_key, int level, stored_par *out, cc_error *err);
/* As PARS_JSON. The caller frees *out. */
cc_status pars_read_json(database *db, const char *cave_key, cJSON **out, cc_error *err);
/* These give a JSON array of rows for par_row_from_json, which the caller frees: for level 1 of
 * each of a JSON array of keys, and for each cave and level that has a best but no par. */
cc_status pars_read_of_keys(database *db, const char *keys, cJSON **out, cc_error *err);
cc_status pars_read_of_played(database *db, cJSON **out, cc_error *err);

typedef struct {
    const char *key; /* borrowed from the row */
    int level;
    stored_par par;
} par_row;

par_row par_row_from_json(const cJSON *row);

cc_status par_save(database *db, const char *cave_key, int level, const stored_par *par,
                   cc_error *err);
