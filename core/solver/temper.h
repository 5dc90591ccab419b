/* The leanings of one pass of the search. No one set of weights suits every cave, so each pass
 * draws its own. */
#pragma once

#include "core/cave/settings.h"
#include "core/solver/ruts.h"
#include "core/solver/tactic.h"

enum { CC_LONGEST_SLOT = 36 };

typedef struct {
    /* The first passes are plain: they use the simpler tactics and weights alone. The generator
     * keeps a cave only if those win it, so they must never change. */
    bool is_plain;
    /* A diamond in reach is as good as one in hand, so it does the hard things while the cave is
     * still unspoilt. */
    bool only_prepares;
    cc_survey_rules rules;
    uint8_t tactics[CC_TACTIC_KINDS];

    int variety;       /* the value that the last place in the beam gives up to be different */
    int curiosity;     /* the value of seeing something where it has not been before */
    int barrier_cost;  /* taken from a diamond's worth for each unit of barrier before it */
    int lure;          /* the cost of each step to the nearest diamond */
    int gap_cost;      /* of each side on which an amoeba can grow */
    int wall_worth;    /* of each piece of wall: some caves need them grown, others blown up */
    int mill_weight;   /* of preparing a magic wall */
    int prepare_ticks; /* until when a magic wall is better left dormant */
    int hazard;        /* barrier counts towards `caution` in whole multiples of this */
    int slot_ticks;    /* of a beam, up to CC_LONGEST_SLOT */
    int exit_cost;     /* of each unit of barrier before an exit that is still shut */

    /* The rest are 0 in a plain pass. */
    int caution;            /* the cost of each wall's worth of barrier before the exit */
    int remorse;            /* the cost of leaving a diamond that earlier attempts all left */
    const uint8_t *neglect; /* of each cell, for that; see neglect.h */
    int rut_cost;           /* of ending as earlier attempts did */
    const cc_ruts *ruts;    /* for that, or NULL */
    int ripening;           /* what each diamond gains as its amoeba fills a closed room */
    int dodging;            /* in quarters, how many tactics dodge flies */
    int dam_cost;           /* taken from the worth of each diamond in an amoeba for each gap */
    int mill_pace;          /* in quarters, the ticks that a unit of work on a boulder takes */
    int thrift;             /* added to the cost of each diamond for which no source is left */
    int yield;        /* the diamonds expected of a butterfly, as blasts overlap and spare steel */
    int dread;        /* the cost of a position that seems doomed */
    int greed;        /* added to the worth of a diamond in hand, as prospects can deceive */
    int patience;     /* how many times longer than usual the frontier may go without progress */
    int surplus;      /* in eighths, the weight of having more diamonds in prospect than needed */
    int fly_worth;    /* of each firefly: they are in the way, but they blow up walls */
    int frugality;    /* the cost of each fly or boulder too few for the blasts that are needed */
    int bait;         /* the cost of each cell to dig between a wall in the way and a fly */
    int feed;         /* the same between an amoeba and each butterfly */
    int growth;       /* the worth of each cell of amoeba */
    int dirt_worth;   /* in quarters, of each cell left undug */
    int height_worth; /* in quarters, of each row by which a boulder can still fall */
    int haste;        /* in eighths, how much of the cave's worth its time limit is worth */
    int restlessness; /* how soon the frontier turns from what it has tried */
    int tolerance;    /* by how much a revision may fall short of the best and be kept */
} cc_temper;

cc_temper cc_plain_temper(const cc_cave_settings *settings, const cc_scene *scene, int pass);
/* Takes most of its weights from `model`, unless that is NULL. */
cc_temper cc_drawn_temper(const cc_temper *neutral, const cc_temper *model, const cc_scene *scene,
                          cc_dice *dice);
/* For comparing the outcomes of passes. It gives nothing for ripening, which would favour those
 * that only let time go by. */
cc_temper cc_neutral_temper(const cc_cave_settings *settings, int level, const cc_scene *scene);
