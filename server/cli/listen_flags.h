/* The flags of every command that listens. */
#pragma once

#include "server/cli/cli.h"
#include "server/net/net.h"

#define CLI_LIMIT_FLAG(flag_name, flag_help)                                                       \
    { .name = (flag_name), .value = "N", .help = (flag_help), .min = 1, .max = 1000000 }

/* Rows for a cli_flag table. */
// clang-format off
#define CLI_LISTEN_FLAGS                                                                           \
    {.name = "bind", .value = "ADDRESS", .help = "address to listen on (default 127.0.0.1)"},      \
    {.name = "port", .value = "N", .help = "port (default 8080; 0 picks a free one)",              \
     .max = 65535},                                                                                \
    {.name = "tls-cert", .value = "FILE", .help = "serve HTTPS with this PEM certificate chain"},  \
    {.name = "tls-key", .value = "FILE", .help = "the certificate's PEM private key"},             \
    {.name = "trust-proxy", .help = "believe X-Forwarded-* from a proxy on this machine"},         \
    {.name = "proxy-address", .value = "ADDRESS[/BITS]",                                           \
     .help = "believe them from this proxy; repeatable"},                                          \
    {.name = "workers", .value = "N", .help = "threads that serve spectators (default 0)",         \
     .max = NET_MAX_WORKERS},                                                                      \
    {.name = "spectator-batch-ms", .value = "N",                                                   \
     .help = "hold spectators' ticks this long; 0 sends each (default automatic)",                 \
     .max = NET_BATCH_MAX_MS},                                                                     \
    CLI_LIMIT_FLAG("max-connections", "most WebSockets (default 65344, if files allow)"),          \
    CLI_LIMIT_FLAG("max-connections-per-address", "most connections from one (default 1024)"),     \
    CLI_LIMIT_FLAG("max-requests", "HTTP requests a second in all (default 5000)"),                \
    CLI_LIMIT_FLAG("max-requests-per-address", "HTTP requests a second from one (default 300)"),   \
    CLI_LIMIT_FLAG("max-messages", "messages a second from a player (default 125)"),               \
    CLI_LIMIT_FLAG("max-messages-per-address", "messages a second from one (default 4000)"),       \
    CLI_LIMIT_FLAG("max-buffered-mib", "memory for bytes on their way in or out (default 128)"),   \
    {.name = "max-message-bytes", .value = "N", .help = "longest message (default 4096)",          \
     .min = 512, .max = 60000},                                                                    \
    {.name = "log-level", .value = "LEVEL", .help = "debug, info (default), warn or error"},       \
    {.name = "callback-writes", .help = "write only in libwebsockets' writable callback (slower)"}
// clang-format on

/* Fills in all of `out` but its handlers, and sets the log level. `out` borrows from `args`. */
cc_status cli_read_listen_flags(const cli_args *args, net_config *out, cc_error *err);
