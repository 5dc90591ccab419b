#include "server/net/webhooks/targets.h"

#include <ctype.h>
#include <curl/curl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/files.h"
#include "server/base/text.h"

enum { FILE_LIMIT_BYTES = 64 * 1024 };

const char *const WEBHOOK_FORMAT_NAMES[] = {
    [WEBHOOK_JSON] = "json", [WEBHOOK_DISCORD] = "discord", [WEBHOOK_SLACK] = "slack"};

/* The first that fits. Paths tell them apart behind a proxy too. */
static const struct {
    const char *host, *path;
    webhook_format format;
} KNOWN[] = {
    {"*", "/api*/webhooks/[0-9]*/*/slack", WEBHOOK_SLACK},
    {"*", "/api*/webhooks/[0-9]*/?*", WEBHOOK_DISCORD},
    {"*", "/services/T*/B*/?*", WEBHOOK_SLACK},
    {"hooks.slack.com", "*", WEBHOOK_SLACK},
};

static webhook_format format_of(const char *host, const char *path) {
    for (size_t i = 0; i < CC_COUNT_OF(KNOWN); i++)
        if (fnmatch(KNOWN[i].host, host, FNM_CASEFOLD) == 0 && fnmatch(KNOWN[i].path, path, 0) == 0)
            return KNOWN[i].format;
    return WEBHOOK_JSON;
}

/* Some services put the secret in the first label. */
static const char *public_part(const char *host) {
    const char *last = strrchr(host, '.');
    if (!last || isdigit((unsigned char)last[1]))
        return host;
    const char *before = memrchr(host, '.', (size_t)(last - host));
    return before ? before + 1 : host;
}

static cc_status read_url(const char *url, webhook_target *out, cc_error *err) {
    if (strncasecmp(url, "http://", 7) != 0 && strncasecmp(url, "https://", 8) != 0)
        return cc_fail(err, CC_INVALID,
                       "expected a URL that starts with https:// or http://, or a # comment");
    if (strlen(url) >= sizeof out->url)
        return cc_fail(err, CC_LIMIT, "a URL may have %d bytes at most", WEBHOOK_URL_SIZE - 1);
    CURLU *parsed = curl_url();
    char *host = NULL, *path = NULL;
    CURLUcode failure = parsed ? curl_url_set(parsed, CURLUPART_URL, url, 0) : CURLUE_OUT_OF_MEMORY;
    if (!failure)
        failure = curl_url_get(parsed, CURLUPART_HOST, &host, 0);
    if (!failure)
        failure = curl_url_get(parsed, CURLUPART_PATH, &path, 0);
    if (!failure) {
        text_copy(out->url, sizeof out->url, url);
        text_copy(out->host, sizeof out->host, public_part(host));
        out->format = format_of(host, path);
    }
    curl_free(host);
    curl_free(path);
    curl_url_cleanup(parsed);
    return failure ? cc_fail(err, CC_INVALID, "not a URL: %s", curl_url_strerror(failure)) : CC_OK;
}

/* NULL at the end of the line, or at a comment. Pasting leaves quotes and brackets round a URL. */
static const char *next_word(char **rest) {
    const char *word = strtok_r(NULL, " \t\"<>", rest);
    return word && *word != '#' ? word : NULL;
}

static int format_named(const char *word) {
    for (int i = 0; i < WEBHOOK_FORMAT_COUNT; i++)
        if (strcasecmp(word, WEBHOOK_FORMAT_NAMES[i]) == 0)
            return i;
    return -1;
}

static cc_status add_target(webhook_targets *all, const webhook_target *target, cc_error *err) {
    for (int i = 0; i < all->count; i++)
        if (strcmp(all->items[i].url, target->url) == 0)
            return CC_OK;
    if (all->count == WEBHOOK_LIMIT)
        return cc_fail(err, CC_LIMIT, "there may be %d URLs at most", WEBHOOK_LIMIT);
    all->items[all->count++] = *target;
    return CC_OK;
}

static cc_status read_line(char *line, int number, webhook_targets *all, cc_error *err) {
    const char *word = next_word(&line);
    if (!word)
        return CC_OK;
    int named = format_named(word);
    const char *url = named < 0 ? word : next_word(&line);
    webhook_target target = {.line = number};
    cc_status status = read_url(url ? url : "", &target, err);
    if (status)
        return status;
    if (next_word(&line))
        return cc_fail(err, CC_INVALID, "only a # comment may follow the URL");
    if (named >= 0)
        target.format = named;
    return add_target(all, &target, err);
}

/* What editors and web pages leave unseen: a byte order mark, and no-break and zero-width spaces.
 */
static void blank_out_unseen(char *text) {
    static const char *const UNSEEN[] = {"\uFEFF", "\u00A0", "\u200B"};
    for (size_t i = 0; i < CC_COUNT_OF(UNSEEN); i++)
        for (char *at = text; (at = strstr(at, UNSEEN[i]));)
            memset(at, ' ', strlen(UNSEEN[i]));
}

cc_status webhook_targets_parse(cc_span text, webhook_targets *out, cc_error *err) {
    out->count = 0;
    if (memchr(text.bytes, 0, text.size))
        return cc_fail(err, CC_INVALID, "it is UTF-16, or not text; save it as UTF-8");
    char *copy = strndup((const char *)text.bytes, text.size);
    if (!copy)
        return cc_out_of_memory(err);
    blank_out_unseen(copy);
    cc_status status = CC_OK;
    char *rest = copy;
    for (int number = 1; rest && !status; number++) {
        bool ends_in_crlf = strncmp(rest + strcspn(rest, "\r\n"), "\r\n", 2) == 0;
        cc_error why;
        status = read_line(strsep(&rest, "\r\n"), number, out, &why);
        if (status)
            cc_describe(err, "line %d: %s", number, why.message);
        if (ends_in_crlf)
            rest++;
    }
    free(copy);
    return status;
}

cc_status webhook_targets_read(const char *path, webhook_targets *out, cc_error *err) {
    if (strstr(path, "://")) /* or the message would have it whole */
        return cc_fail(err, CC_INVALID, "--webhook-file takes a file of URLs, and not a URL");
    cc_buffer text = {0};
    cc_error why;
    cc_status status = file_read(path, FILE_LIMIT_BYTES, &text, err);
    if (!status && webhook_targets_parse(cc_buffer_span(&text), out, &why))
        status = cc_fail(err, CC_INVALID, "%s: %s", path, why.message);
    cc_buffer_free(&text);
    return status;
}
