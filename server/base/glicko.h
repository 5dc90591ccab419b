/* Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system". */
#pragma once

#define GLICKO_START_RATING 1500
#define GLICKO_START_DEVIATION 350
#define GLICKO_START_VOLATILITY 0.06
#define GLICKO_SCALE 173.7178

typedef struct {
    double rating, deviation, volatility;
} glicko;

typedef struct {
    glicko rival;
    double score;  /* 1 for a win, 0.5 for a tie and 0 for a loss */
    double weight; /* 1 for a whole game */
} glicko_game;

/* After a rating period with these games, of which there is at least one. */
glicko glicko_after_games(glicko before, const glicko_game *games, int count);
/* After that many periods without one. The deviation stops at a newcomer's. */
glicko glicko_after_rest(glicko before, double periods);
