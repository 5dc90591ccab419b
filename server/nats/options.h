#pragma once

#include <nats/nats.h>

#include "server/nats/bus.h"

/* The caller destroys *out, also after a failure. No message holds a secret. */
cc_status nats_options_create(const bus_config *config, natsOptions **out, cc_error *err);
