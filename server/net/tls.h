#pragma once

#include "core/base/status.h"

/* Says what is wrong with a certificate and key, which lws would not. Both may be NULL. */
cc_status tls_check_files(const char *cert_path, const char *key_path, cc_error *err);
