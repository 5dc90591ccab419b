#include "core/cave/bdcff/reader.h"
#include "core/cave/words.h"

typedef struct {
    cc_cave_replay *replay;
    bool spoilt; /* movements after a bad one would land on the wrong ticks */
    cc_buffer kept;
    cc_report *report;
} replay_reader;

static cc_status read_movements(replay_reader *in, const cc_line *line, const char *text) {
    if (in->spoilt)
        return CC_OK;
    cc_error problem;
    cc_status status = cc_moves_parse(&in->replay->moves, text, &problem);
    if (status != CC_INVALID)
        return cc_tolerate(status, &problem, line, in->report);
    cc_warn(in->report, line->number, "%s, so the replay stops there", problem.message);
    in->spoilt = true;
    return CC_OK;
}

static cc_status read_line(replay_reader *in, const cc_line *line) {
    if (!line->value)
        return read_movements(in, line, line->key);
    if (cc_word_is(line->key, "Movements"))
        return read_movements(in, line, line->value);
    const cc_key *key = cc_key_find(CC_REPLAY_KEYS, line->key, false);
    if (key) {
        in->replay->has_result |=
            cc_word_is(key->name, "Score") || cc_word_is(key->name, "Success");
        cc_error problem;
        cc_status status = cc_key_read(key, line->value, in->replay, NULL, &problem);
        return cc_tolerate(status, &problem, line, in->report);
    }
    key = cc_key_find_near(CC_REPLAY_KEYS, line->key, false);
    const char *near = cc_word_is_near(line->key, "Movements") ? "Movements" : NULL;
    cc_keep_unknown(line, key ? key->name : near, &in->kept, in->report);
    return CC_OK;
}

cc_status cc_read_replay(cc_lines lines, cc_cave *cave, cc_report *report) {
    cc_error problem;
    cc_status status = cc_cave_add_replay(cave, &(cc_cave_replay){.level = 1}, &problem);
    if (status)
        return cc_tolerate(status, &problem, lines.begin, report);
    replay_reader in = {.replay = &cave->replays[cave->replay_count - 1], .report = report};
    for (const cc_line *line = lines.begin + 1; !status && line < lines.end; line++) {
        if (line->section != CC_IN_REPLAY || line->kind != CC_LINE_TEXT)
            break;
        status = read_line(&in, line);
    }
    cc_status stored = cc_store_kept(&in.kept, &in.replay->other_keys, report->err);
    return stored ? stored : status;
}
