#include "core/director/plan.h"

#include <stddef.h>

enum {
    HORIZON = 40, /* steps */
    HOLD_STEPS = CC_HOLD_MS / CC_PLAN_STEP_MS,
    CUT_COST = 100, /* on the scale of WORTH. A step spent on a game is worth its tension */
};

static const int WORTH[] = {
    [CC_MOMENT_RESULT] = 150,  [CC_MOMENT_LEAD_CHANGE] = 200,   [CC_MOMENT_DEATH] = 1000,
    [CC_MOMENT_FINISH] = 2000, [CC_MOMENT_CLOSE_FINISH] = 2400,
};

/* The best run of shots from one step to the horizon, and the game that it starts with. */
typedef struct {
    int worth;
    const cc_prospect *first;
} schedule;

static bool is_on(const cc_prospect *game) {
    return game->phase == CC_GAME_STARTING || game->phase == CC_GAME_PLAYING;
}

static int64_t time_of(const cc_situation *now, int step) {
    return now->now_ms + (int64_t)step * CC_PLAN_STEP_MS;
}

static int moment_worth(const cc_moment *moment, int64_t shot_since_ms) {
    int64_t run_up_ms = moment->at_ms - shot_since_ms;
    if (run_up_ms <= 0)
        return 0;
    return run_up_ms >= CC_RUN_UP_MS ? WORTH[moment->kind] : WORTH[moment->kind] / 3;
}

/* The worth of showing `game` from step `from` until the best step from `earliest_end` on, and of
 * the best schedule after that. */
static int best_with(const cc_situation *now, const schedule *after, const cc_prospect *game,
                     int from, int earliest_end, int64_t since_ms) {
    int best = 0, seen = 0, next = 0;
    for (int end = earliest_end < HORIZON ? earliest_end : HORIZON; end <= HORIZON; end++) {
        for (; next < game->moment_count; next++) {
            int64_t over_ms = game->moments[next].at_ms + CC_FOLLOW_MS;
            if (over_ms > time_of(now, end))
                break;
            if (over_ms > now->now_ms)
                seen += moment_worth(&game->moments[next], since_ms);
        }
        int worth = seen + (end - from) * game->tension + after[end].worth;
        if (worth > best)
            best = worth;
    }
    return best;
}

/* Works back from the horizon: after[step] is the best schedule that starts with a cut there. */
static void plan_cuts(const cc_situation *now, schedule after[HORIZON + 1]) {
    after[HORIZON] = (schedule){0};
    for (int step = HORIZON - 1; step >= 0; step--) {
        after[step] = (schedule){0};
        for (int i = 0; i < now->prospect_count; i++) {
            const cc_prospect *game = &now->prospects[i];
            if (!is_on(game))
                continue;
            int worth =
                best_with(now, after, game, step, step + HOLD_STEPS, time_of(now, step)) - CUT_COST;
            if (!after[step].first || worth > after[step].worth)
                after[step] = (schedule){worth, game};
        }
    }
}

static const cc_prospect *game_on_screen(const cc_situation *now) {
    for (int i = 0; now->shot.kind == CC_SHOT_GAME && i < now->prospect_count; i++)
        if (now->prospects[i].game == now->shot.game)
            return &now->prospects[i];
    return NULL;
}

static bool any_playing(const cc_situation *now) {
    for (int i = 0; i < now->prospect_count; i++)
        if (now->prospects[i].phase == CC_GAME_PLAYING)
            return true;
    return false;
}

static bool has_moment_by(const cc_prospect *game, int64_t from_ms, int64_t to_ms) {
    for (int i = 0; i < game->moment_count; i++)
        if (game->moments[i].at_ms > from_ms && game->moments[i].at_ms <= to_ms)
            return true;
    return false;
}

static cc_shot fill_gap(const cc_situation *now, const cc_prospect *shown) {
    if (shown && now->now_ms - shown->phase_since_ms < CC_LINGER_MS)
        return now->shot;
    if (now->shot.kind == CC_SHOT_REPLAY)
        return now->replay_running ? now->shot : (cc_shot){CC_SHOT_BRACKET, 0};
    bool due = now->shot.kind == CC_SHOT_GAME || now->now_ms - now->shot_since_ms >= CC_BRACKET_MS;
    return due && now->unseen_replay ? (cc_shot){CC_SHOT_REPLAY, now->unseen_replay}
                                     : (cc_shot){CC_SHOT_BRACKET, 0};
}

/* A replay gives way only to a moment, and a countdown leaves time for the bracket after it. */
static bool replay_goes_on(const cc_situation *now, const cc_prospect *rival) {
    if (!now->replay_running)
        return !any_playing(now);
    return !has_moment_by(rival, now->now_ms, now->now_ms + CC_RUN_UP_MS + CC_PLAN_STEP_MS);
}

cc_shot cc_plan_shot(const cc_situation *now) {
    const cc_prospect *shown = game_on_screen(now);
    bool has_closed = now->shot.kind == CC_SHOT_GAME && !shown;
    if (!has_closed && now->now_ms - now->shot_since_ms < CC_HOLD_MS)
        return now->shot;
    schedule after[HORIZON + 1];
    plan_cuts(now, after);
    const cc_prospect *best = after[0].first;
    if (!best || (now->shot.kind == CC_SHOT_REPLAY && replay_goes_on(now, best)))
        return fill_gap(now, shown);
    if (shown) {
        int staying = best_with(now, after, shown, 0, 1, now->shot_since_ms);
        if (staying > after[0].worth || (staying == after[0].worth && is_on(shown)))
            return now->shot;
    }
    return (cc_shot){CC_SHOT_GAME, best->game};
}
