/* The names of the variables are the published method's. */
#include "server/base/glicko.h"

#include <math.h>

static const double TAU = 0.5, EPSILON = 0.000001;
/* Not in the method: without it, losing on purpose in streaks makes every later win worth more. */
static const double HIGHEST_VOLATILITY = 0.1;

typedef struct {
    double phi, sigma, v, delta;
} period;

static double g(double phi) {
    return 1 / sqrt(1 + 3 * phi * phi / (M_PI * M_PI));
}

static double f(const period *p, double x) {
    double spread = p->phi * p->phi + p->v + exp(x);
    return exp(x) * (p->delta * p->delta - spread) / (2 * spread * spread) -
           (x - log(p->sigma * p->sigma)) / (TAU * TAU);
}

/* The root of f, by the Illinois algorithm. */
static double new_volatility(const period *p) {
    double a = log(p->sigma * p->sigma), surprise = p->delta * p->delta - p->phi * p->phi - p->v;
    double b = surprise > 0 ? log(surprise) : a - TAU;
    while (surprise <= 0 && f(p, b) < 0)
        b -= TAU;
    double f_a = f(p, a), f_b = f(p, b);
    while (fabs(b - a) > EPSILON) {
        double c = a + (a - b) * f_a / (f_b - f_a), f_c = f(p, c);
        if (f_c * f_b <= 0) {
            a = b;
            f_a = f_b;
        } else {
            f_a /= 2;
        }
        b = c;
        f_b = f_c;
    }
    return exp(a / 2);
}

glicko glicko_after_games(glicko before, const glicko_game *games, int count) {
    double information = 0, gain = 0;
    for (const glicko_game *game = games; game < games + count; game++) {
        double impact = g(game->rival.deviation / GLICKO_SCALE);
        double expected =
            1 / (1 + exp(impact * (game->rival.rating - before.rating) / GLICKO_SCALE));
        information += game->weight * impact * impact * expected * (1 - expected);
        gain += game->weight * impact * (game->score - expected);
    }
    period p = {before.deviation / GLICKO_SCALE, before.volatility, 1 / information,
                gain / information};
    double sigma = fmin(new_volatility(&p), HIGHEST_VOLATILITY);
    double phi = 1 / sqrt(1 / (p.phi * p.phi + sigma * sigma) + information);
    return (glicko){before.rating + GLICKO_SCALE * phi * phi * gain,
                    fmin(GLICKO_SCALE * phi, GLICKO_START_DEVIATION), sigma};
}

glicko glicko_after_rest(glicko before, double periods) {
    double drift = GLICKO_SCALE * before.volatility * sqrt(fmax(periods, 0));
    before.deviation = fmin(hypot(before.deviation, drift), GLICKO_START_DEVIATION);
    return before;
}
