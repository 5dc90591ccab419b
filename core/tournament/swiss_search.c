/* Swiss pairing under rules 1, which stored logs and archives still need exactly as it was: a
 * search from the top table down, which allows one more rematch each time it runs out of steps. */
#include "core/tournament/swiss.h"

enum { SEARCH_BUDGET = 20000 };

typedef struct {
    const cc_swiss_field *field;
    bool taken[CC_MAX_DUELLISTS]; /* by place in the field */
    struct {
        int top, rival; /* places in the field */
        int tried;      /* how many of top's choices */
    } tables[CC_MAX_DUELLISTS / 2 + 1];
} draw;

/* Takes the player who sits this round out from the field, and returns them. */
static int give_bye(cc_swiss_field *self) {
    int chosen = 0;
    for (int i = 1; i < self->count; i++)
        if (self->byes[self->rows[i].player] <= self->byes[self->rows[chosen].player])
            chosen = i;
    int player = self->rows[chosen].player;
    self->count--;
    for (int i = chosen; i < self->count; i++)
        self->rows[i] = self->rows[i + 1];
    return player;
}

/* The rival that `top` likes `choice`-th best, or CC_NOBODY: the bottom half of its own group, then
 * the top half upwards, then the lower groups. */
static int nth_rival(const draw *self, int top, int choice) {
    int waiting[CC_MAX_DUELLISTS], count = 0, group = 0;
    for (int i = top + 1; i < self->field->count; i++) {
        if (self->taken[i])
            continue;
        waiting[count++] = i;
        group += self->field->rows[i].points == self->field->rows[top].points;
    }
    if (choice >= count)
        return CC_NOBODY;
    int middle = group ? (group - 1) / 2 : 0;
    if (choice >= group)
        return waiting[choice];
    return waiting[middle + choice < group ? middle + choice : group - 1 - choice];
}

static bool is_rematch(const draw *self, int table) {
    return self->field->met_in[self->field->rows[self->tables[table].top].player]
                              [self->field->rows[self->tables[table].rival].player];
}

static void seat_table(draw *self, int table, bool seated) {
    self->taken[self->tables[table].top] = self->taken[self->tables[table].rival] = seated;
}

/* Fills the tables from the top, and backs up when one cannot be filled. */
static bool search(draw *self, int rematches_left) {
    for (int i = 0; i < self->field->count; i++)
        self->taken[i] = false;
    int table = 0;
    self->tables[0].tried = 0;
    for (int step = 0; step < SEARCH_BUDGET && table < self->field->count / 2; step++) {
        int top = 0;
        while (self->taken[top])
            top++;
        self->tables[table].top = top;
        self->tables[table].rival = nth_rival(self, top, self->tables[table].tried++);
        if (self->tables[table].rival == CC_NOBODY) {
            if (table-- == 0)
                return false;
            seat_table(self, table, false);
            rematches_left += is_rematch(self, table);
        } else if (rematches_left >= is_rematch(self, table)) {
            seat_table(self, table, true);
            rematches_left -= is_rematch(self, table);
            self->tables[++table].tried = 0;
        }
    }
    return table == self->field->count / 2;
}

void cc_swiss_pair_by_search(cc_swiss_field *field, int tables[][2]) {
    if (field->count % 2) {
        int *bye = tables[field->count / 2];
        bye[0] = give_bye(field);
        bye[1] = CC_NOBODY;
    }
    draw self = {.field = field};
    int rematches = 0;
    while (!search(&self, rematches))
        rematches++;
    for (int table = 0; table < field->count / 2; table++) {
        tables[table][0] = field->rows[self.tables[table].top].player;
        tables[table][1] = field->rows[self.tables[table].rival].player;
    }
}
