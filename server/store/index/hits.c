#include "server/store/index/hits.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/utf8.h"
#include "core/bot/dice.h"
#include "server/store/index/index_file.h"

/* For a word in more caves than this, looking at every cave is quicker than the full-text index. */
enum { RARE_WORD_CAVES = 1000 };
/* How far ahead a sort fetches names into the cache. */
enum { NAMES_AHEAD = 16 };

typedef struct {
    const char *items[SEARCH_WORD_LIMIT];
    int count;
} word_list;

typedef struct {
    const search_terms *terms;
    uint32_t number;
    const listed_author *author;
    bool needs_marks;
    const char *rare_word; /* NULL if none narrows the search */
    cc_buffer rare_ids;    /* of the caves on disk that have it */
    hit_list *found;
} finder;

static word_list words_missing_from(const char *text, const search_terms *terms) {
    word_list missing = {0};
    const char *word = terms->words;
    for (int i = 0; i < terms->word_count; i++, word += strlen(word) + 1)
        if (!strstr(text, word))
            missing.items[missing.count++] = word;
    return missing;
}

/* The longest word is the likeliest to be rare. */
static cc_status look_up_rare_word(const cave_listing *self, finder *find, cc_error *err) {
    word_list words = words_missing_from("", find->terms);
    const char *longest = "";
    for (int i = 0; i < words.count; i++)
        if (cc_utf8_length(words.items[i]) > cc_utf8_length(longest))
            longest = words.items[i];
    if (!self->on_disk || cc_utf8_length(longest) < INDEX_SHORTEST_WORD)
        return CC_OK;
    cc_status status =
        index_find_word(self->on_disk, longest, RARE_WORD_CAVES, &find->rare_ids, err);
    if (find->rare_ids.size < RARE_WORD_CAVES * sizeof(int64_t))
        find->rare_word = longest;
    return status;
}

static bool is_cleared_as_asked(const finder *find, const cave_marks *marks) {
    switch (find->terms->cleared) {
    case CLEARED_BY_ME:
        return marks->mine[MINE_CLEARED] == find->number;
    case CLEARED_NOT_BY_ME:
        return marks->mine[MINE_CLEARED] != find->number;
    case CLEARED_BY_ANYONE:
        return marks->cleared;
    case CLEARED_BY_NOBODY:
        return !marks->cleared;
    default:
        return true;
    }
}

static bool is_as_asked(int wanted, int value) {
    return wanted == SEARCH_ANY || wanted == value;
}

static bool asks_about_marks(const search_terms *terms) {
    return terms->difficulty != SEARCH_ANY || terms->solver != SEARCH_ANY ||
           terms->cleared != SEARCH_ANY || terms->liked || terms->key[0];
}

static bool marks_fit(const finder *find, const listed_cave *cave) {
    const search_terms *terms = find->terms;
    const cave_marks *marks = cave->marks;
    return is_as_asked(terms->difficulty, difficulty_of(cave)) &&
           is_as_asked(terms->solver, marks->solver) && is_cleared_as_asked(find, marks) &&
           (!terms->liked || marks->mine[MINE_LIKED] == find->number) &&
           (!terms->key[0] || strcmp(marks->key, terms->key) == 0);
}

/* The marks lie apart in memory, so they are looked at last and only if need be. */
static bool fits(const finder *find, const listed_cave *cave, const word_list *words) {
    const search_terms *terms = find->terms;
    if (!cave->marks || (find->author && cave->credit != find->author) ||
        !is_as_asked(terms->year, cave->date / 10000) ||
        !is_as_asked(terms->levels, cave->levels) || (terms->playable && !cave->playable))
        return false;
    for (int i = 0; i < ELEMENT_WORDS; i++)
        if (terms->elements[i] & ~cave->elements[i])
            return false;
    for (int i = 0; i < words->count; i++)
        if (!strstr(cave->words, words->items[i]))
            return false;
    return !find->needs_marks || marks_fit(find, cave);
}

static int32_t rank_of(const listed_cave *cave, int order) {
    if (order == SORT_BY_DATE)
        return cave->date;
    return order == SORT_BY_PLAYS   ? cave->marks->plays
           : order == SORT_BY_LIKES ? cave->marks->likes
                                    : 0;
}

static void add_hit(hit_list *list, const listed_set *set, const listed_cave *cave, int32_t rank) {
    list->items[list->count] = (hit){set, cave, rank, list->count};
    list->count++;
}

static void try_cave(finder *find, const listed_set *set, int number, const word_list *words) {
    const listed_cave *cave = &set->caves[number - 1];
    if (!fits(find, cave, words) || (find->terms->distinct && cave->marks->met == find->number))
        return;
    if (find->terms->distinct)
        cave->marks->met = find->number;
    add_hit(find->found, set, cave, rank_of(cave, find->terms->order));
}

static void try_caves_with_rare_word(finder *find, const listed_set *set, const word_list *words) {
    const int64_t *ids = (const int64_t *)find->rare_ids.bytes, base = index_id_base(set->edition);
    size_t count = find->rare_ids.size / sizeof *ids, low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (ids[middle] <= base)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < count && ids[low] <= base + set->count; low++)
        try_cave(find, set, (int)(ids[low] - base), words);
}

/* The texts lie apart in memory. Asking for them all at once overlaps the waits. */
static void try_every_cave(finder *find, const listed_set *set, const word_list *words) {
    for (int i = 0; words->count > 0 && i < set->count; i++)
        __builtin_prefetch(set->caves[i].words);
    for (int number = 1; number <= set->count; number++)
        try_cave(find, set, number, words);
}

/* A word that is in the set's own text holds for all its caves. */
static void try_set(finder *find, const listed_set *set) {
    word_list words = words_missing_from(set->words, find->terms);
    if (find->rare_word && !set->in_memory && !strstr(set->words, find->rare_word))
        try_caves_with_rare_word(find, set, &words);
    else
        try_every_cave(find, set, &words);
}

static cc_status flag_mine(cave_listing *self, const search_terms *terms, cc_error *err) {
    cc_status status = CC_OK;
    if (terms->cleared == CLEARED_BY_ME || terms->cleared == CLEARED_NOT_BY_ME)
        status =
            marks_flag_mine(&self->marks, terms->player_id, MINE_CLEARED, self->search_number, err);
    if (!status && terms->liked)
        status =
            marks_flag_mine(&self->marks, terms->player_id, MINE_LIKED, self->search_number, err);
    return status;
}

static cc_status begin(cave_listing *self, const search_terms *terms, size_t most_hits,
                       hit_list *out, finder *find, cc_error *err) {
    static const listed_author NOBODY = {0};
    const listed_author *author = key_tree_find(&self->authors, terms->author);
    *out = (hit_list){.items = malloc((most_hits + 1) * sizeof(hit))};
    *find = (finder){.terms = terms,
                     .number = ++self->search_number,
                     .author = author || !terms->author[0] ? author : &NOBODY,
                     .needs_marks = asks_about_marks(terms),
                     .found = out};
    marks_catch_up(&self->marks);
    return out->items ? flag_mine(self, terms, err) : cc_out_of_memory(err);
}

static bool is_wanted(const listed_set *set, const search_terms *terms) {
    return !terms->set_id[0] || strcmp(set->id, terms->set_id) == 0;
}

cc_status hits_find_caves(cave_listing *self, const search_terms *terms, hit_list *out,
                          cc_error *err) {
    size_t most = 0;
    for (int i = 0; i < self->count; i++)
        most += (size_t)self->sets[i]->count;
    finder find;
    cc_status status = begin(self, terms, most, out, &find, err);
    if (!status)
        status = look_up_rare_word(self, &find, err);
    for (int i = 0; !status && i < self->count; i++)
        if (is_wanted(self->sets[i], terms))
            try_set(&find, self->sets[i]);
    cc_buffer_free(&find.rare_ids);
    return status;
}

static bool asks_about_caves(const search_terms *terms) {
    static const uint64_t NO_ELEMENTS[ELEMENT_WORDS] = {0};
    return terms->author[0] || terms->year != SEARCH_ANY || terms->levels != SEARCH_ANY ||
           asks_about_marks(terms) || terms->playable ||
           memcmp(terms->elements, NO_ELEMENTS, sizeof NO_ELEMENTS) != 0;
}

/* A set fits if one of its caves does. Its plays and likes are those of them all, and without a
 * date of its own it has the latest of theirs. */
static void try_whole_set(finder *find, const listed_set *set) {
    const search_terms *terms = find->terms;
    bool any_fits = !asks_about_caves(terms) && set->origin != CAVE_PUBLISHED;
    int64_t sum = 0;
    int32_t latest = 0;
    for (const listed_cave *cave = set->caves; cave < set->caves + set->count; cave++) {
        any_fits = any_fits || fits(find, cave, &(word_list){0});
        sum += cave->marks ? rank_of(cave, terms->order) : 0;
        latest = cave->date > latest ? cave->date : latest;
    }
    if (terms->order == SORT_BY_DATE)
        sum = set->date ? set->date : latest;
    if (any_fits || terms->set_id[0])
        add_hit(find->found, set, NULL, sum < INT32_MAX ? (int32_t)sum : INT32_MAX);
}

cc_status hits_find_sets(cave_listing *self, const search_terms *terms, hit_list *out,
                         cc_error *err) {
    finder find;
    cc_status status = begin(self, terms, (size_t)self->count, out, &find, err);
    for (int i = 0; !status && i < self->count; i++) {
        const listed_set *set = self->sets[i];
        if (is_wanted(set, terms) && words_missing_from(set->words, terms).count == 0)
            try_whole_set(&find, set);
    }
    return status;
}

/* What has no date comes last, either way round. */
static bool goes_before(const hit *one, const hit *other, const search_terms *terms) {
    int order = (one->rank > other->rank) - (one->rank < other->rank);
    if (terms->order == SORT_BY_DATE && order && (!one->rank || !other->rank))
        return one->rank != 0;
    if (terms->order == SORT_BY_NAME)
        order = one->cave ? strcmp(one->cave->sort_name, other->cave->sort_name)
                          : strcmp(one->set->sort_name, other->set->sort_name);
    return order ? (order < 0) != terms->descending : one->position < other->position;
}

static void swap_hits(hit *one, hit *other) {
    hit kept = *one;
    *one = *other;
    *other = kept;
}

/* For a page near the front it is the first of several, which leaves little for a second pass. */
static int choose_pivot(const hit *items, int low, int high, const search_terms *terms,
                        cc_dice *dice) {
    int pivot = low + cc_dice_below(dice, high - low);
    int samples = (high - low) / (terms->offset + terms->limit - low) / 4;
    for (int i = 1; i < samples; i++) {
        int other = low + cc_dice_below(dice, high - low);
        if (goes_before(&items[other], &items[pivot], terms))
            pivot = other;
    }
    return pivot;
}

/* A quicksort of items[low] to items[high - 1] that leaves out every part which is off the page, so
 * its time is linear in the list. */
static void sort_page(hit *items, int low, int high, const search_terms *terms, cc_dice *dice) {
    while (high - low > 1 && high > terms->offset && low < terms->offset + terms->limit) {
        swap_hits(&items[choose_pivot(items, low, high, terms, dice)], &items[high - 1]);
        int split = low;
        for (int i = low; i < high - 1; i++) {
            if (terms->order == SORT_BY_NAME && i + NAMES_AHEAD < high && items[i].cave)
                __builtin_prefetch(items[i + NAMES_AHEAD].cave->sort_name);
            if (goes_before(&items[i], &items[high - 1], terms))
                swap_hits(&items[i], &items[split++]);
        }
        swap_hits(&items[split], &items[high - 1]);
        sort_page(items, low, split, terms, dice);
        low = split + 1;
    }
}

hit_list hits_page(hit_list all, const search_terms *terms) {
    if (terms->order != SEARCH_ANY)
        sort_page(all.items, 0, all.count, terms, &(cc_dice){0});
    int first = terms->offset < all.count ? terms->offset : all.count, left = all.count - first;
    return (hit_list){all.items + first, left < terms->limit ? left : terms->limit};
}
