/* The flags of every command that talks to NATS, besides --nats itself. */
#pragma once

#include "server/cli/cli.h"
#include "server/nats/bus.h"

/* Rows for a cli_flag table. */
// clang-format off
#define CLI_NATS_FLAGS                                                                             \
    {.name = "nats-prefix", .value = "WORD", .help = "of this site's subjects (default cavecast)"},\
    {.name = "nats-secret-file", .value = "FILE", .help = "holds USER:PASSWORD or a token"},       \
    {.name = "nats-creds", .value = "FILE", .help = "a NATS user's .creds file"},                  \
    {.name = "nats-ca", .value = "FILE", .help = "trust these PEM certificates for NATS"},         \
    {.name = "nats-cert", .value = "FILE", .help = "a PEM client certificate for NATS"},           \
    {.name = "nats-key", .value = "FILE", .help = "its PEM private key"}
// clang-format on

/* It borrows from `args`. Its URL is NULL without --nats. */
static inline bus_config cli_read_nats_flags(const cli_args *args) {
    return (bus_config){
        .url = cli_text(args, "nats", NULL),
        .prefix = cli_text(args, "nats-prefix", "cavecast"),
        .secret_file = cli_text(args, "nats-secret-file", NULL),
        .creds_file = cli_text(args, "nats-creds", NULL),
        .ca_file = cli_text(args, "nats-ca", NULL),
        .cert_file = cli_text(args, "nats-cert", NULL),
        .key_file = cli_text(args, "nats-key", NULL),
    };
}
