#include "server/cli/listen_flags.h"

#include <strings.h>

#include "server/base/log.h"

static cc_status set_log_level(const char *name, cc_error *err) {
    static const char *const NAMES[] = {"debug", "info", "warn", "error"};
    for (size_t level = 0; level < CC_COUNT_OF(NAMES); level++) {
        if (strcasecmp(name, NAMES[level]) == 0) {
            log_set_level((log_level)level);
            return CC_OK;
        }
    }
    return cc_fail(err, CC_INVALID, "--log-level is debug, info, warn or error, not \"%s\"", name);
}

static cc_status read_proxies(const cli_args *args, net_config *out, cc_error *err) {
    int count = 0;
    if (cli_has(args, "trust-proxy")) {
        out->proxies[count++] = "127.0.0.0/8";
        out->proxies[count++] = "::1";
    }
    for (int i = 0; cli_nth(args, "proxy-address", i); i++) {
        if (count == NET_MAX_PROXIES)
            return cc_fail(err, CC_LIMIT, "at most %d proxy addresses; give a range such as %s",
                           NET_MAX_PROXIES, "10.0.0.0/8");
        out->proxies[count++] = cli_nth(args, "proxy-address", i);
    }
    return CC_OK;
}

static int limit(const cli_args *args, const char *flag) {
    return (int)cli_number(args, flag, 0);
}

cc_status cli_read_listen_flags(const cli_args *args, net_config *out, cc_error *err) {
    *out = (net_config){
        .bind = cli_text(args, "bind", "127.0.0.1"),
        .port = (int)cli_number(args, "port", 8080),
        .tls_cert = cli_text(args, "tls-cert", NULL),
        .tls_key = cli_text(args, "tls-key", NULL),
        .workers = (int)cli_number(args, "workers", 0),
        .max_connections = limit(args, "max-connections"),
        .limits = {.connections_per_address = limit(args, "max-connections-per-address"),
                   .requests = limit(args, "max-requests"),
                   .requests_per_address = limit(args, "max-requests-per-address"),
                   .messages = limit(args, "max-messages"),
                   .messages_per_address = limit(args, "max-messages-per-address"),
                   .message_bytes = limit(args, "max-message-bytes"),
                   .buffered_mib = limit(args, "max-buffered-mib")},
        .spectator_batch_ms = (int)cli_number(args, "spectator-batch-ms", NET_BATCH_AUTOMATIC),
        .callback_writes = cli_has(args, "callback-writes"),
    };
    cc_status status = read_proxies(args, out, err);
    return status ? status : set_log_level(cli_text(args, "log-level", "info"), err);
}
