#include "server/store/boards/board_counts.h"

/* For a row of each table: its board's name, its band, and 1 if it is on the board. */
#define OF_CAVE(table, row)                                                                        \
    BOARD_NAME(table, row ".cave_key, " row ".level, " row ".measure")                             \
    ", " BAND_OF(row ".cost", BEST_BAND_WIDTH) ", 1"
#define OF_SPEEDRUNS(table, row)                                                                   \
    BOARD_NAME(table, row ".set_key, " row ".level")                                               \
    ", " BAND_OF(row ".time_ms", SPEEDRUN_BAND_WIDTH) ", 1"
#define OF_TOTALS(table, row)                                                                      \
    BOARD_NAME(table, row ".set_key, " row ".level")                                               \
    ", " BAND_OF(row ".cost", TOTAL_BAND_WIDTH) ", 1"
#define OF_RATINGS(table, row)                                                                     \
    BOARD_NAME(table, row ".mode")                                                                 \
    ", " BAND_OF("-" row ".rating", RATING_BAND_WIDTH) ", (" row ".games > 0)"
#define OF_PROGRAMS(table, row)                                                                    \
    BOARD_NAME(table, "''") ", " BAND_OF(row ".cost", PROGRAM_BAND_WIDTH) ", 1"

#define ADD(select)                                                                                \
    " INSERT INTO board_counts SELECT " select " WHERE true"                                       \
    " ON CONFLICT DO UPDATE SET entries = entries + excluded.entries;"
#define TRIGGER(table, event, body)                                                                \
    "CREATE TRIGGER " table "_counted_on_" event " AFTER " event " ON " table " BEGIN" body " END" \
    ";"
#define COUNT(table, of)                                                                           \
    ADD(of(table, "b") " FROM " table " b")                                                        \
    TRIGGER(table, "insert", ADD(of(table, "new")))                                                \
    TRIGGER(table, "delete", ADD(of(table, "old") " * -1"))                                        \
    TRIGGER(table, "update", ADD(of(table, "old") " * -1") ADD(of(table, "new")))

/* clang-format off */
const char BOARD_COUNTS_MIGRATION[] =
    "CREATE TABLE board_counts (board TEXT NOT NULL, band INTEGER NOT NULL,"
    "  entries INTEGER NOT NULL, PRIMARY KEY (board, band)) WITHOUT ROWID;"
    COUNT("bests", OF_CAVE)
    COUNT("program_bests", OF_CAVE)
    COUNT("speedruns", OF_SPEEDRUNS)
    COUNT("totals", OF_TOTALS)
    COUNT("ratings", OF_RATINGS)
    COUNT("programs", OF_PROGRAMS);
/* clang-format on */
