#include "server/nats/options.h"

#include <string.h>

#include "server/base/files.h"
#include "server/base/text.h"

enum { PATIENCE_MS = 2000, UNANSWERED_PINGS = 3, SECRET_FILE_BYTES = 16 * 1024 };

/* The connection reconnects by itself: libnats would give up on a refused password, and would
 * replay stale messages after an outage. */
static bool set_behaviour(natsOptions *options) {
    return natsOptions_SetName(options, "cavecast") == NATS_OK &&
           natsOptions_SetAllowReconnect(options, false) == NATS_OK &&
           natsOptions_SetTimeout(options, PATIENCE_MS) == NATS_OK &&
           natsOptions_SetWriteDeadline(options, PATIENCE_MS) == NATS_OK &&
           natsOptions_SetPingInterval(options, PATIENCE_MS) == NATS_OK &&
           natsOptions_SetMaxPingsOut(options, UNANSWERED_PINGS) == NATS_OK &&
           natsOptions_UseGlobalMessageDelivery(options, true) == NATS_OK;
}

/* libnats puts credentials into its JSON greeting as they are, with no escaping. */
static cc_status check_sendable(const char *text, const char *source, cc_error *err) {
    if (strpbrk(text, "\"\\"))
        return cc_fail(err, CC_INVALID, "%s holds a \" or a \\, which libnats cannot send", source);
    return CC_OK;
}

static cc_status set_urls(natsOptions *options, const char *list, cc_error *err) {
    enum { URL_LIMIT = 16 };
    const char *urls[URL_LIMIT];
    int count = 0;
    cc_buffer copy = {0};
    cc_buffer_printf(&copy, "%s", list);
    bool valid = !copy.failed;
    for (char *rest = (char *)copy.bytes; valid && rest;) {
        const char *url = strsep(&rest, ",");
        valid =
            count < URL_LIMIT && (strstr(url, "nats://") == url || strstr(url, "tls://") == url);
        if (valid)
            urls[count++] = url;
    }
    valid = valid && natsOptions_SetServers(options, urls, count) == NATS_OK;
    cc_buffer_free(&copy);
    return valid ? CC_OK
                 : cc_fail(err, CC_INVALID,
                           "--nats takes nats://HOST:PORT or tls://HOST:PORT, or up to %d of them "
                           "joined by commas",
                           URL_LIMIT);
}

static cc_status set_secret(natsOptions *options, const char *path, cc_error *err) {
    cc_buffer file = {0}, secret = {0};
    cc_status status = file_read(path, SECRET_FILE_BYTES, &file, err);
    cc_span trimmed = text_trim(cc_buffer_text(&file));
    cc_buffer_append(&secret, trimmed.bytes, trimmed.size);
    if (!status && (secret.size == 0 || strpbrk(cc_buffer_text(&secret), "\r\n")))
        status = cc_fail(err, CC_INVALID, "%s must be one line: USER:PASSWORD or a token", path);
    if (!status)
        status = check_sendable(cc_buffer_text(&secret), path, err);
    if (!status) {
        char *password = (char *)secret.bytes;
        const char *first = strsep(&password, ":");
        if (password ? natsOptions_SetUserInfo(options, first, password)
                     : natsOptions_SetToken(options, first))
            status = cc_out_of_memory(err);
    }
    cc_buffer_free(&file);
    cc_buffer_free(&secret);
    return status;
}

/* libnats reads the file at each connection. Reading it now shows a wrong path at once. */
static cc_status set_creds(natsOptions *options, const char *path, cc_error *err) {
    cc_buffer file = {0};
    cc_status status = file_read(path, SECRET_FILE_BYTES, &file, err);
    cc_buffer_free(&file);
    if (!status && natsOptions_SetUserCredentialsFromFiles(options, path, NULL))
        status = cc_out_of_memory(err);
    return status;
}

/* libnats always trusts the system's certificates; a CA file adds to them. */
static cc_status set_tls(natsOptions *options, const bus_config *config, cc_error *err) {
    if (!config->cert_file != !config->key_file)
        return cc_fail(err, CC_INVALID, "--nats-cert and --nats-key go together");
    bool secure = config->ca_file || config->cert_file || strstr(config->url, "tls://");
    if (secure && natsOptions_SetSecure(options, true))
        return cc_fail(err, CC_UNSUPPORTED, "this build of libnats has no TLS");
    if (config->ca_file && natsOptions_LoadCATrustedCertificates(options, config->ca_file))
        return cc_fail(err, CC_INVALID, "%s is not a readable PEM certificate", config->ca_file);
    if (config->cert_file &&
        natsOptions_LoadCertificatesChain(options, config->cert_file, config->key_file))
        return cc_fail(err, CC_INVALID, "%s and %s are not a readable PEM certificate and its key",
                       config->cert_file, config->key_file);
    return CC_OK;
}

cc_status nats_options_create(const bus_config *config, natsOptions **out, cc_error *err) {
    *out = NULL;
    if (natsOptions_Create(out) || !set_behaviour(*out))
        return cc_out_of_memory(err);
    cc_status status = check_sendable(config->url, "--nats", err);
    if (!status)
        status = set_urls(*out, config->url, err);
    if (!status && config->secret_file)
        status = set_secret(*out, config->secret_file, err);
    if (!status && config->creds_file)
        status = set_creds(*out, config->creds_file, err);
    return status ? status : set_tls(*out, config, err);
}
