#pragma once

#include <nats/nats.h>

#include "server/relay/bus.h"

/* The caller destroys *out, also after a failure. No message holds a secret. */
cc_status line_options_create(const bus_config *config, natsOptions **out, cc_error *err);
