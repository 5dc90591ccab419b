#include "core/solver/draft.h"

#include "core/cave/limits.h"

bool cc_draft_init(cc_draft *self, cc_pass *pass, int length) {
    enum { SPARE_TICKS = 1024 };
    const cc_scene *scene = cc_sim_scene(pass->trial);
    int room = cc_least(length + SPARE_TICKS, CC_LONGEST_DRAFT);
    self->pass = pass;
    self->spacing = room / cc_least(cc_pass_position_limit(scene), CC_MOST_CHECKPOINTS) + 1;
    self->limit = cc_least(room - 1, CC_MAX_REPLAY_TICKS - (int)scene->tick);
    return cc_pass_save(pass, &self->checkpoints[0].sim);
}

void cc_draft_free(cc_draft *self) {
    for (int i = 0; i < CC_MOST_CHECKPOINTS && self->checkpoints[i].sim; i++)
        cc_stock_return(self->pass->setup.stock, self->checkpoints[i].sim);
}

bool cc_draft_adopt(cc_draft *self, cc_input *inputs, int first, int length, int64_t *work) {
    first -= first % self->spacing;
    cc_sim_copy(self->pass->trial, self->checkpoints[first / self->spacing].sim);
    cc_runner run = cc_pass_runner(self->pass, inputs, first, self->limit);
    for (int tick = first; tick <= length; tick++) {
        cc_checkpoint *checkpoint = &self->checkpoints[tick / self->spacing];
        checkpoint->is_appraised = false;
        if (tick % self->spacing == 0 && !cc_pass_save(self->pass, &checkpoint->sim))
            return false;
        if (tick < length)
            self->steps[tick] = cc_script_note(&run, inputs[tick]);
    }
    self->length = length;
    *work += length - first;
    return true;
}

void cc_draft_go_to(const cc_draft *self, int tick, cc_input *inputs, int64_t *work) {
    int first = tick - tick % self->spacing;
    for (int i = 0; i < tick; i++)
        inputs[i] = self->steps[i].input;
    cc_tactic_repeat(inputs + first, tick - first, self->checkpoints[tick / self->spacing].sim,
                     self->pass->trial);
    *work += tick - first;
}

int cc_draft_checkpoint_after(const cc_draft *self, int tick) {
    return (tick / self->spacing + 1) * self->spacing;
}

int cc_draft_value_at(cc_draft *self, int tick) {
    cc_checkpoint *checkpoint = &self->checkpoints[tick / self->spacing];
    if (!checkpoint->is_appraised)
        checkpoint->value = cc_pass_appraise(self->pass, checkpoint->sim).value;
    checkpoint->is_appraised = true;
    return checkpoint->value;
}
