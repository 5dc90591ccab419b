/* The questions whose answers are counts of caves. Each leaves out its own filter, so that it shows
 * what else could be chosen, but for the elements, of which several can be. */
#include <stdlib.h>
#include <string.h>

#include "core/cave/element_names.h"
#include "server/base/json.h"
#include "server/caves/cave_facts.h"
#include "server/store/index/hits.h"

enum { TALLY_SIZE = 2100 }; /* above every year, element and difficulty */

typedef void cave_counter(const listed_cave *cave, int counts[TALLY_SIZE]);
typedef void value_writer(int value, cJSON *item);

static cc_status tally(cave_listing *self, const search_terms *terms, cave_counter *count,
                       value_writer *write, bool highest_first, cJSON **out, cc_error *err) {
    int counts[TALLY_SIZE] = {0};
    hit_list all;
    cc_status status = hits_find_caves(self, terms, &all, err);
    for (int i = 0; i < all.count; i++)
        count(all.items[i].cave, counts);
    free(all.items);
    *out = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(*out, "items");
    for (int i = 0; i < TALLY_SIZE; i++) {
        int value = highest_first ? TALLY_SIZE - 1 - i : i;
        if (counts[value] == 0)
            continue;
        cJSON *item = json_append_object(items);
        write(value, item);
        cJSON_AddNumberToObject(item, "caves", counts[value]);
    }
    cJSON_AddNumberToObject(*out, "total", cJSON_GetArraySize(items));
    return status;
}

static void count_year(const listed_cave *cave, int counts[TALLY_SIZE]) {
    counts[cave->date / 10000] += cave->date != 0;
}

static void write_year(int year, cJSON *item) {
    cJSON_AddNumberToObject(item, "year", year);
}

cc_status search_years(cave_listing *self, search_terms terms, cJSON **out, cc_error *err) {
    terms.year = SEARCH_ANY;
    return tally(self, &terms, count_year, write_year, true, out, err);
}

static void count_elements(const listed_cave *cave, int counts[TALLY_SIZE]) {
    for (int word = 0; word < ELEMENT_WORDS; word++)
        for (uint64_t bits = cave->elements[word]; bits; bits &= bits - 1)
            counts[word * 64 + __builtin_ctzll(bits)]++;
}

static void write_element(int element, cJSON *item) {
    cJSON_AddNumberToObject(item, "element", element);
    cJSON_AddStringToObject(item, "name", cc_element_name(element));
}

cc_status search_elements(cave_listing *self, search_terms terms, cJSON **out, cc_error *err) {
    return tally(self, &terms, count_elements, write_element, false, out, err);
}

static void count_difficulty(const listed_cave *cave, int counts[TALLY_SIZE]) {
    counts[difficulty_of(cave)]++;
}

static void write_difficulty(int rated, cJSON *item) {
    cJSON_AddStringToObject(item, "difficulty", DIFFICULTY_NAMES[rated]);
}

cc_status search_difficulties(cave_listing *self, search_terms terms, cJSON **out, cc_error *err) {
    terms.difficulty = SEARCH_ANY;
    return tally(self, &terms, count_difficulty, write_difficulty, false, out, err);
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(listed_author *const *)a)->folded, (*(listed_author *const *)b)->folded);
}

static int by_count(const void *a, const void *b) {
    int more = (*(listed_author *const *)b)->count - (*(listed_author *const *)a)->count;
    return more ? more : by_name(a, b);
}

/* Returns how many it put in `authors`. */
static int count_authors(const cave_listing *self, hit_list all, const char *part,
                         listed_author **authors) {
    int count = 0;
    for (int i = 0; i < all.count; i++) {
        listed_author *author = all.items[i].cave->credit;
        if (!author)
            continue;
        if (author->met != self->search_number) {
            author->met = self->search_number;
            author->count = 0;
            if (strstr(author->folded, part))
                authors[count++] = author;
        }
        author->count++;
    }
    return count;
}

cc_status search_authors(cave_listing *self, search_terms terms, cJSON **out, cc_error *err) {
    hit_list all;
    terms.author[0] = 0;
    cc_status status = hits_find_caves(self, &terms, &all, err);
    listed_author **authors = (listed_author **)malloc(((size_t)all.count + 1) * sizeof *authors);
    if (!authors) {
        free(all.items);
        return cc_out_of_memory(err);
    }
    int count = count_authors(self, all, terms.part_of_author, authors);
    qsort((void *)authors, (size_t)count, sizeof *authors,
          terms.order == SORT_BY_NAME ? by_name : by_count);
    *out = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(*out, "items");
    for (int i = terms.offset; i < count && i - terms.offset < terms.limit; i++) {
        cJSON *item = json_append_object(items);
        cJSON_AddStringToObject(item, "author", authors[i]->name);
        cJSON_AddNumberToObject(item, "caves", authors[i]->count);
    }
    cJSON_AddNumberToObject(*out, "total", count);
    free((void *)authors);
    free(all.items);
    return status;
}
