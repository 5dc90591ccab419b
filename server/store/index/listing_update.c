#include "server/store/index/listing_update.h"

#include <stdlib.h>
#include <string.h>

#include "server/caves/cave_facts.h"

static void destroy_change(set_change *change) {
    if (!change)
        return;
    for (int i = 0; i < change->change_count; i++)
        cave_copy_free(&change->caves[i].cave);
    free(change->caves);
    free(change->other_keys);
    free(change->folder);
    cJSON_Delete(change->facts);
    free(change);
}

void listing_update_destroy(listing_update *update) {
    for (int i = 0; update && i < update->count; i++)
        destroy_change(update->sets[i].change);
    free(update);
}

static int count_changed_caves(const catalog_set *set, uint32_t since) {
    int count = 0;
    for (int i = 0; !set->edition && i < set->cave_count; i++)
        count += set->version > since || set->outlines[i].version > since;
    return count;
}

static bool copy_caves(const catalog_set *set, uint32_t since, set_change *change) {
    change->facts = set_facts_json(set->caves);
    change->other_keys = strdup(set->caves->other_keys ? set->caves->other_keys : "");
    change->caves = calloc((size_t)count_changed_caves(set, since) + 1, sizeof *change->caves);
    if (!change->facts || !change->other_keys || !change->caves)
        return false;
    for (int number = 1; number <= set->cave_count; number++) {
        const cave_outline *outline = &set->outlines[number - 1];
        if (!change->is_new && outline->version <= since)
            continue;
        cave_change *copy = &change->caves[change->change_count++];
        cave_ref cave = catalog_cave(set, number);
        copy->number = number;
        if (!outline->withdrawn && cave_copy_set(&copy->cave, &cave, NULL))
            return false;
    }
    return true;
}

static bool describe_change(const catalog_set *set, uint32_t since, set_change **out) {
    set_change *change = *out = malloc(sizeof *change);
    if (!change)
        return false;
    *change = (set_change){.folder = strdup(set->folder ? set->folder : ""),
                           .origin = set->origin,
                           .is_new = set->version > since,
                           .count = set->cave_count,
                           .edition = set->edition};
    memcpy(change->name, set->name, sizeof change->name);
    return change->folder && (set->edition || copy_caves(set, since, change));
}

listing_update *listing_update_create(const catalog *sets, uint32_t since_version) {
    size_t count = (size_t)catalog_count(sets);
    listing_update *update = calloc(1, sizeof *update + count * sizeof *update->sets);
    for (size_t i = 0; update && i < count; i++) {
        const catalog_set *set = catalog_at(sets, (int)i);
        update->count++;
        memcpy(update->sets[i].id, set->id, sizeof set->id);
        bool changed = set->version > since_version || count_changed_caves(set, since_version);
        if (changed && !describe_change(set, since_version, &update->sets[i].change)) {
            listing_update_destroy(update);
            return NULL;
        }
    }
    return update;
}
