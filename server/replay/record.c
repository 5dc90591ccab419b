#include "server/replay/record.h"

cc_status result_from_record(game_result *result, const game_record *record, cc_error *err) {
    *result = (game_result){.ranked = record->ranked,
                            .unlisted = record->unlisted,
                            .rescue = record->rescue,
                            .by_program = record->by_program,
                            .unlocked_cave = record->unlocked_cave,
                            .speedrun_ms = record->speedrun_ms};
    if (record->run_id)
        text_copy(result->run_id, sizeof result->run_id, record->run_id);
    if (record->finished_set)
        text_copy(result->finished_set, sizeof result->finished_set, record->finished_set);
    if (record->speedrun_id) {
        text_copy(result->speedrun_id, sizeof result->speedrun_id, record->speedrun_id);
        text_copy(result->speedrun_key, sizeof result->speedrun_key, record->speedrun_key);
    }
    match_entrant entrants[CC_MAX_PLAYERS] = {0};
    for (int i = 0; i < cc_match_setup_of(record->match)->seat_count; i++) {
        const player *who = &record->lineup[i];
        result->lineup[i] = *who;
        entrants[i].seat = record->seat_numbers[i];
        text_copy(entrants[i].name, sizeof entrants[i].name, who->name);
        text_copy(entrants[i].player, sizeof entrants[i].player, who->id);
        text_copy(entrants[i].miner, sizeof entrants[i].miner, who->miner);
        text_copy(entrants[i].bot, sizeof entrants[i].bot, who->bot ? bot_kind_name(who->bot) : "");
    }
    return match_file_from_match(&result->file, record->match, record->cave, entrants, err);
}
