/* The certificate and key that a server shows, which can be replaced while it runs. */
#pragma once

#include <openssl/ssl.h>

#include "core/base/status.h"

typedef struct tls_identity tls_identity;

/* Borrows the paths. If both are NULL, so is *out. A failure says what is wrong with the files,
 * which lws would not. */
cc_status tls_identity_create(const char *cert_path, const char *key_path, tls_identity **out,
                              cc_error *err);
/* Reads the files again, for the handshakes to come. On failure, nothing changes. */
cc_status tls_identity_reload(tls_identity *self, cc_error *err);
/* Has every handshake of `context`, on any thread, use the latest certificate. */
void tls_identity_serve(tls_identity *self, SSL_CTX *context);
/* Accepts NULL. */
void tls_identity_destroy(tls_identity *self);
