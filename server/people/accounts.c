#include "server/people/accounts.h"

#include <stdlib.h>

#include "server/base/key_tree.h"
#include "server/base/name_keys.h"
#include "server/store/people/accounts.h"
#include "server/store/people/names.h"

#define DEVICE_TOKEN_START "signed-in_"

typedef struct account account;

/* An id, a name's key or a token's hash. Their lengths differ, so one tree holds them all. */
typedef struct {
    char text[SHA256_HEX_SIZE];
    account *owner;
} account_key;

struct account {
    player who;
    int key_count;
    account_key keys[];
};

struct accounts {
    key_tree keys;
    int count;
    int64_t version;
    bool restored;
};

static account *owner_of(const accounts *self, const char *key) {
    const account_key *found = self ? key_tree_find(&self->keys, key) : NULL;
    return found ? found->owner : NULL;
}

static void forget(accounts *self, account *gone) {
    for (int i = 0; i < gone->key_count; i++)
        key_tree_remove(&self->keys, gone->keys[i].text);
    self->count--;
    free(gone);
}

accounts *accounts_create(void) {
    return calloc(1, sizeof(accounts));
}

void accounts_destroy(accounts *self) {
    for (const account_key *key; self && (key = key_tree_any(&self->keys));)
        forget(self, key->owner);
    free(self);
}

static const char *text_in(const cJSON *stored, const char *field) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(stored, field));
}

static cc_status add(accounts *self, const cJSON *stored, cc_error *err) {
    const cJSON *keys = cJSON_GetObjectItemCaseSensitive(stored, "keys"), *key;
    account *added =
        calloc(1, sizeof *added + (size_t)cJSON_GetArraySize(keys) * sizeof *added->keys);
    if (!added)
        return cc_out_of_memory(err);
    self->count++;
    text_copy(added->who.id, sizeof added->who.id, text_in(stored, "id"));
    text_copy(added->who.hash, sizeof added->who.hash, text_in(stored, "hash"));
    text_copy(added->who.name, sizeof added->who.name, text_in(stored, "name"));
    cJSON_ArrayForEach(key, keys) {
        account_key *next = &added->keys[added->key_count++];
        next->owner = added;
        text_copy(next->text, sizeof next->text, key->valuestring);
        if (!key_tree_add(&self->keys, next)) {
            forget(self, added);
            return cc_out_of_memory(err);
        }
    }
    return CC_OK; // NOLINT(clang-analyzer-unix.Malloc): the tree holds it by its keys
}

cc_status accounts_put(accounts *self, const char *player_id, const cJSON *stored, cc_error *err) {
    account *before = owner_of(self, player_id);
    if (before)
        forget(self, before);
    self->version++;
    return stored ? add(self, stored, err) : CC_OK;
}

static cc_status put_all(database *db, void *context, cc_error *err) {
    char last[PLAYER_ID_SIZE] = "";
    cc_status status = CC_OK;
    for (bool more = true; more && !status;) {
        cJSON *rows = cJSON_CreateArray();
        status = rows ? accounts_read_after(db, last, rows, err) : cc_out_of_memory(err);
        const cJSON *row = cJSON_GetArrayItem(rows, 0);
        for (more = row != NULL; !status && row; row = row->next) {
            text_copy(last, sizeof last, text_in(row, "id"));
            status = accounts_put(context, last, row, err);
        }
        cJSON_Delete(rows);
    }
    return status;
}

cc_status accounts_restore(accounts *self, store *from, cc_error *err) {
    cc_status status = store_read_now(from, put_all, self, err);
    self->restored = !status;
    return status;
}

cc_status accounts_check_restored(const accounts *self, cc_error *err) {
    if (self && !self->restored)
        return cc_fail(err, CC_IO, "the stored accounts cannot be read yet; try again shortly");
    return CC_OK;
}

int accounts_count(const accounts *self) {
    return self ? self->count : 0;
}

int64_t accounts_version(const accounts *self) {
    return self ? self->version + 1 : 1;
}

static const player *find(const accounts *self, const char *key, size_t size) {
    const account *found = strlen(key) == size - 1 ? owner_of(self, key) : NULL;
    return found ? &found->who : NULL;
}

const player *accounts_find(const accounts *self, const char *player_id) {
    return find(self, player_id, PLAYER_ID_SIZE);
}

bool accounts_has(const accounts *self, const char *player_id) {
    return accounts_find(self, player_id) != NULL;
}

const player *accounts_find_device(const accounts *self, const char *token_hash) {
    return find(self, token_hash, SHA256_HEX_SIZE);
}

const player *accounts_find_named(const accounts *self, const char *name) {
    if (accounts_count(self) == 0)
        return NULL;
    name_keys keys = name_keys_of(name);
    const player *found = NULL;
    for (int i = 0; !found && i < NAME_KEY_COUNT; i++)
        found = find(self, keys.key[i], NAME_KEY_SIZE);
    return found;
}

void accounts_issue_token(char token[DEVICE_TOKEN_SIZE]) {
    size_t start = strlen(DEVICE_TOKEN_START);
    text_copy(token, DEVICE_TOKEN_SIZE, DEVICE_TOKEN_START);
    secret_id(token + start, DEVICE_TOKEN_SIZE - start);
}

static bool was_issued(const char *token) {
    return strlen(token) == DEVICE_TOKEN_SIZE - 1 &&
           strncmp(token, DEVICE_TOKEN_START, strlen(DEVICE_TOKEN_START)) == 0;
}

cc_status accounts_digest_token(const char *token, token_digest *out, cc_error *err) {
    player guest;
    cc_status status = player_from_token(token, &guest, err);
    *out = (token_digest){.was_issued = !status && was_issued(token)};
    memcpy(out->hash, guest.hash, sizeof out->hash);
    return status;
}

cc_status accounts_identify(const accounts *self, const char *token, player *out, cc_error *err) {
    token_digest digest;
    cc_status status = accounts_digest_token(token, &digest, err);
    *out = (player){0};
    return status ? status : accounts_identify_digest(self, &digest, out, err);
}

cc_status accounts_identify_digest(const accounts *self, const token_digest *digest, player *out,
                                   cc_error *err) {
    *out = (player){0};
    memcpy(out->hash, digest->hash, sizeof out->hash);
    memcpy(out->id, out->hash, sizeof out->id - 1);
    const player *owner = accounts_find_device(self, out->hash);
    if (owner)
        *out = *owner;
    if (owner || (!digest->was_issued && !accounts_has(self, out->id)))
        return CC_OK;
    *out = (player){0};
    cc_status status = accounts_check_restored(self, err);
    return status ? status : cc_fail(err, CC_UNAUTHORISED, SIGNED_OUT_MESSAGE);
}

cc_status accounts_check_name(const accounts *self, player *who, cc_error *err) {
    const player *own = accounts_find(self, who->id);
    if (own)
        text_copy(who->name, sizeof who->name, own->name);
    else if (accounts_find_named(self, who->name))
        return cc_fail(err, CC_CONFLICT, NAME_IS_CLAIMED_MESSAGE);
    return CC_OK;
}

void accounts_fit_name(const accounts *self, player *who) {
    const player asked = *who;
    for (int attempt = 0; accounts_check_name(self, who, NULL); attempt++)
        name_with_number(who, asked.name, attempt);
}
