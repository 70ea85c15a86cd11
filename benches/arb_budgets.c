/* The baseline for general games, on Arb. Alice starts, p < q and beta >= 1, so the best spread is greedy.
 *
 *   arb_budgets game P Q LAMBDA ALPHA BETA    prints the last turn of optimal play, and that of greedy play
 *   arb_budgets edge P Q ALPHA BETA           prints a bracket of the greedy threshold, to 12 digits
 *
 * Each comparison is certified. The precision doubles until all are settled. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef FLINT3
#include <flint/arb.h>
#else
#include <arb.h>
#endif

enum { UNSURE = 0, FIRST_BITS = 64, LAST_BITS = 4096 };

typedef struct {
    arb_t r, lambda, alpha, beta;
} Game;

/* The cap of the mover of turn n. */
static void cap(arb_t out, const Game *game, long n, slong bits) {
    arb_set_si(out, n);
    arb_pow(out, out, n % 2 ? game->alpha : game->beta, bits);
    if (n % 2) arb_mul(out, out, game->lambda, bits);
}

/* The first turn on which Alice's cap leaves the corridor of Bazza's best spreads. */
static long optimal_end(const Game *game, slong bits) {
    arb_t hers, his, before, worth;
    long end = UNSURE;
    arb_init(hers), arb_init(his), arb_init(before), arb_init(worth);
    cap(hers, game, 1, bits);
    for (long n = 2;; n += 2) {
        cap(his, game, n, bits);
        arb_sub(before, his, before, bits);
        arb_pow(before, before, game->r, bits);
        arb_add(worth, worth, before, bits);
        arb_set(before, his);
        if (arb_gt(hers, worth)) end = n;
        if (!arb_le(hers, worth)) break;
        cap(hers, game, n + 1, bits);
        if (arb_lt(hers, worth)) end = n + 1;
        if (!arb_ge(hers, worth)) break;
    }
    arb_clear(hers), arb_clear(his), arb_clear(before), arb_clear(worth);
    return end;
}

/* The first turn whose room is negative. */
static long greedy_end(const Game *game, slong bits) {
    arb_t caps[2], rates[2], now, room;
    long n = 0;
    arb_init(caps[0]), arb_init(caps[1]), arb_init(rates[0]), arb_init(rates[1]), arb_init(now), arb_init(room);
    arb_set(rates[1], game->r);
    arb_inv(rates[0], game->r, bits);
    do {
        n++;
        cap(now, game, n, bits);
        if (n > 1) arb_pow(room, room, rates[n % 2], bits);
        arb_add(room, room, caps[n % 2], bits);
        arb_sub(room, now, room, bits);
        arb_set(caps[n % 2], now);
    } while (arb_is_positive(room));
    if (!arb_is_negative(room)) n = UNSURE;
    arb_clear(caps[0]), arb_clear(caps[1]), arb_clear(rates[0]), arb_clear(rates[1]), arb_clear(now), arb_clear(room);
    return n;
}

/* `words` are P, Q, LAMBDA, ALPHA and BETA. */
static long settled(long (*end)(const Game *, slong), char **words) {
    Game game;
    arb_t q;
    long turn = UNSURE;
    arb_init(game.r), arb_init(q), arb_init(game.lambda), arb_init(game.alpha), arb_init(game.beta);
    arb_ptr numbers[] = {game.r, q, game.lambda, game.alpha, game.beta};
    for (slong bits = FIRST_BITS; turn == UNSURE && bits <= LAST_BITS; bits *= 2) {
        for (int i = 0; i < 5; i++)
            if (arb_set_str(numbers[i], words[i], bits)) exit(2);
        arb_div(game.r, game.r, q, bits);
        turn = end(&game, bits);
    }
    for (int i = 0; i < 5; i++) arb_clear(numbers[i]);
    if (turn == UNSURE) exit(3);
    return turn;
}

int main(int argc, char **argv) {
    if (argc == 7 && !strcmp(argv[1], "game")) {
        printf("%ld %ld\n", settled(optimal_end, argv + 2), settled(greedy_end, argv + 2));
        return 0;
    }
    if (argc != 6 || strcmp(argv[1], "edge")) return 2;
    /* The ends start off the round numbers, on which a room may be exactly 0. */
    double lo = 0.0011, hi = 97;
    char middle[32];
    char *words[] = {argv[2], argv[3], middle, argv[4], argv[5]};
    while (hi - lo > 1e-12 * hi) {
        snprintf(middle, sizeof middle, "%.17g", (lo + hi) / 2);
        *(settled(greedy_end, words) % 2 ? &lo : &hi) = atof(middle);
    }
    printf("%.17g %.17g\n", lo, hi);
    return 0;
}
