/* The leanings of one pass of the search. No one set of weights suits every cave, so each pass
 * after the first draws its own. */
#pragma once

typedef struct {
    int variety;       /* the value that the last place in the beam gives up to be different */
    int curiosity;     /* the value of seeing something where it has not been before */
    int barrier_cost;  /* taken from a diamond's worth for each unit of barrier before it */
    int lure;          /* the cost of each step to the nearest diamond */
    int gap_cost;      /* of each side on which an amoeba can grow */
    int wall_worth;    /* of each piece of wall: some caves need them grown, others blown up */
    int mill_weight;   /* of preparing a magic wall */
    int prepare_ticks; /* until when a magic wall is better left dormant */
} cc_temper;
