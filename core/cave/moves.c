#include "core/cave/moves.h"

#include <stdlib.h>
#include <string.h>

#include "core/cave/limits.h"

static const char SEPARATORS[] = " \t\r\n";

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8 };

static const struct {
    char letter;
    uint8_t arrows, buttons;
} LETTERS[] = {
    {'.', 0, 0},
    {'u', UP, 0},
    {'d', DOWN, 0},
    {'l', LEFT, 0},
    {'r', RIGHT, 0},
    {'U', UP, CC_BUTTON_GRAB},
    {'D', DOWN, CC_BUTTON_GRAB},
    {'L', LEFT, CC_BUTTON_GRAB},
    {'R', RIGHT, CC_BUTTON_GRAB},
    {'F', 0, CC_BUTTON_GRAB},
    {'k', 0, CC_BUTTON_GIVE_UP},
    {'!', 0, CC_BUTTON_RETIRE},
    {'*', 0, CC_BUTTON_DASH},
    {'c', 0, 0},
    {'C', 0, 0},
};

static cc_status too_long(cc_error *err) {
    return cc_fail(err, CC_LIMIT, "movements are longer than the limit of %d ticks",
                   CC_MAX_REPLAY_TICKS);
}

static bool same_input(cc_input input, cc_input other) {
    return input.direction == other.direction && input.buttons == other.buttons &&
           input.aim == other.aim;
}

cc_status cc_moves_append(cc_moves *moves, cc_input input, uint32_t ticks, cc_error *err) {
    if (ticks > CC_MAX_REPLAY_TICKS - moves->ticks)
        return too_long(err);
    if (ticks == 0)
        return CC_OK;
    if (moves->run_count == 0 || !same_input(moves->runs[moves->run_count - 1].input, input)) {
        if (moves->run_count == moves->capacity) {
            uint32_t capacity = moves->capacity * 2 + 8;
            cc_move_run *runs = realloc(moves->runs, capacity * sizeof *runs);
            if (!runs)
                return cc_out_of_memory(err);
            moves->runs = runs;
            moves->capacity = capacity;
        }
        moves->runs[moves->run_count++] = (cc_move_run){.input = input};
    }
    moves->runs[moves->run_count - 1].ticks += ticks;
    moves->ticks += ticks;
    return CC_OK;
}

static bool read_letters(const char *word, size_t length, cc_input *input) {
    unsigned arrows = 0;
    for (size_t at = 0; at < length; at++) {
        size_t row = 0;
        while (row < CC_COUNT_OF(LETTERS) && LETTERS[row].letter != word[at])
            row++;
        if (row == CC_COUNT_OF(LETTERS))
            return false;
        arrows |= LETTERS[row].arrows;
        input->buttons |= LETTERS[row].buttons;
    }
    bool up = arrows & UP, down = arrows & DOWN, left = arrows & LEFT, right = arrows & RIGHT;
    input->direction = cc_direction_of(right - left, down - up);
    return length > 0 && !(up && down) && !(left && right);
}

/* The length of the aim in front of `word`, or 0 if there is none. */
static size_t read_aim(const char *word, cc_input *input) {
    size_t digits = strspn(word, "0123456789");
    if (digits == 0 || word[digits] != '@')
        return 0;
    unsigned long aim = strtoul(word, NULL, 10);
    input->aim = (uint8_t)aim;
    return aim <= UINT8_MAX ? digits + 1 : 0;
}

static cc_status parse_word(cc_moves *moves, const char *word, size_t length, bool aimed,
                            cc_error *err) {
    size_t letters = length;
    while (letters > 0 && word[letters - 1] >= '0' && word[letters - 1] <= '9')
        letters--;
    cc_input input = {0};
    size_t aim = aimed ? read_aim(word, &input) : 0;
    if (!read_letters(word + aim, letters - aim, &input) ||
        (!aimed && input.buttons & CC_BUTTON_DASH)) {
        return cc_fail(err, CC_INVALID, "\"%.*s\" is not a movement",
                       length < 40 ? (int)length : 40, word);
    }
    uint32_t ticks = letters == length ? 1 : 0;
    for (size_t at = letters; at < length; at++) {
        ticks = ticks * 10 + (uint32_t)(word[at] - '0');
        if (ticks > CC_MAX_REPLAY_TICKS)
            return too_long(err);
    }
    return cc_moves_append(moves, input, ticks, err);
}

static cc_status parse(cc_moves *moves, const char *text, bool aimed, cc_error *err) {
    for (;;) {
        text += strspn(text, SEPARATORS);
        if (!*text)
            return CC_OK;
        size_t length = strcspn(text, SEPARATORS);
        cc_status status = parse_word(moves, text, length, aimed, err);
        if (status)
            return status;
        text += length;
    }
}

cc_status cc_moves_parse(cc_moves *moves, const char *text, cc_error *err) {
    return parse(moves, text, false, err);
}

cc_status cc_moves_parse_aimed(cc_moves *moves, const char *text, cc_error *err) {
    return parse(moves, text, true, err);
}

bool cc_moves_next(const cc_moves *moves, cc_moves_cursor *cursor, cc_input *input) {
    *input = (cc_input){0};
    if (cursor->run >= moves->run_count)
        return false;
    if (cursor->used == moves->runs[cursor->run].ticks) {
        if (cursor->run + 1 == moves->run_count)
            return false;
        *cursor = (cc_moves_cursor){.run = cursor->run + 1};
    }
    cursor->used++;
    *input = moves->runs[cursor->run].input;
    return true;
}

static void write_run(cc_move_run run, cc_buffer *out) {
    static const char *const WORDS[2][CC_DIRECTION_COUNT] = {
        {".", "u", "ur", "r", "dr", "d", "dl", "l", "ul"},
        {"F", "U", "UR", "R", "DR", "D", "DL", "L", "UL"},
    };
    const char *word = WORDS[(run.input.buttons & CC_BUTTON_GRAB) != 0][run.input.direction];
    if (run.input.aim)
        cc_buffer_printf(out, "%d@", run.input.aim);
    cc_buffer_append(out, word, strlen(word));
    if (run.input.buttons & CC_BUTTON_DASH)
        cc_buffer_byte(out, '*');
    if (run.input.buttons & CC_BUTTON_GIVE_UP)
        cc_buffer_byte(out, 'k');
    if (run.input.buttons & CC_BUTTON_RETIRE)
        cc_buffer_byte(out, '!');
    if (run.ticks > 1)
        cc_buffer_printf(out, "%u", (unsigned)run.ticks);
}

void cc_moves_write(const cc_moves *moves, cc_buffer *out) {
    for (uint32_t i = 0; i < moves->run_count; i++) {
        if (i > 0)
            cc_buffer_byte(out, ' ');
        write_run(moves->runs[i], out);
    }
}

cc_status cc_moves_copy(cc_moves *copy, const cc_moves *moves, cc_error *err) {
    *copy = (cc_moves){0};
    if (moves->run_count == 0)
        return CC_OK;
    size_t size = moves->run_count * sizeof *moves->runs;
    cc_move_run *runs = malloc(size);
    if (!runs)
        return cc_out_of_memory(err);
    memcpy(runs, moves->runs, size);
    *copy = (cc_moves){runs, moves->run_count, moves->run_count, moves->ticks};
    return CC_OK;
}

void cc_moves_free(cc_moves *moves) {
    free(moves->runs);
    *moves = (cc_moves){0};
}
