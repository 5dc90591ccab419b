#include "server/net/tls.h"

#include <openssl/err.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/base/log.h"

struct tls_identity {
    const char *cert_path, *key_path;
    pthread_mutex_t lock;
    SSL_CTX *loaded; /* only a holder of the certificate, its chain and its key */
};

static const char *openssl_reason(void) {
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    return reason ? reason : "no reason given";
}

static cc_status try_files(SSL_CTX *context, const char *cert_path, const char *key_path,
                           cc_error *err) {
    if (SSL_CTX_use_certificate_chain_file(context, cert_path) != 1)
        return cc_fail(err, CC_INVALID, "%s holds no usable PEM certificate (%s)", cert_path,
                       openssl_reason());
    const X509 *cert = SSL_CTX_get0_certificate(context);
    if (X509_cmp_current_time(X509_get0_notAfter(cert)) < 0)
        log_warn("the certificate in %s has expired", cert_path);

    SSL_CTX_set_default_passwd_cb_userdata(context, ""); /* or OpenSSL would ask on the terminal */
    if (SSL_CTX_use_PrivateKey_file(context, key_path, SSL_FILETYPE_PEM) != 1 &&
        ERR_GET_LIB(ERR_peek_error()) != ERR_LIB_X509)
        return cc_fail(err, CC_INVALID, "%s holds no PEM private key without a passphrase",
                       key_path);
    if (SSL_CTX_check_private_key(context) != 1)
        return cc_fail(err, CC_INVALID, "%s is not the certificate's key", key_path);
    return CC_OK;
}

cc_status tls_identity_reload(tls_identity *self, cc_error *err) {
    if (access(self->cert_path, R_OK) != 0)
        return cc_fail(err, CC_IO, "cannot read the TLS certificate %s: %m", self->cert_path);
    if (access(self->key_path, R_OK) != 0)
        return cc_fail(err, CC_IO, "cannot read the TLS key %s: %m", self->key_path);
    ERR_clear_error();
    SSL_CTX *fresh = SSL_CTX_new(TLS_server_method()), *unwanted = fresh;
    cc_status status =
        fresh ? try_files(fresh, self->cert_path, self->key_path, err) : cc_out_of_memory(err);
    if (!status) {
        pthread_mutex_lock(&self->lock);
        unwanted = self->loaded;
        self->loaded = fresh;
        pthread_mutex_unlock(&self->lock);
    }
    SSL_CTX_free(unwanted);
    ERR_clear_error();
    return status;
}

cc_status tls_identity_create(const char *cert_path, const char *key_path, tls_identity **out,
                              cc_error *err) {
    *out = NULL;
    if (!cert_path && !key_path)
        return CC_OK;
    if (!cert_path || !key_path)
        return cc_fail(err, CC_INVALID, "TLS needs both --tls-cert and --tls-key");
    tls_identity *self = malloc(sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    *self = (tls_identity){cert_path, key_path, PTHREAD_MUTEX_INITIALIZER, NULL};
    cc_status status = tls_identity_reload(self, err);
    if (status)
        tls_identity_destroy(self);
    else
        *out = self;
    return status;
}

/* Cleared first, or a certificate with another kind of key would stay beside the new one. */
static int choose_certificate(SSL *session, void *context) {
    tls_identity *self = context;
    STACK_OF(X509) *chain = NULL;
    SSL_certs_clear(session);
    pthread_mutex_lock(&self->lock);
    SSL_CTX_get0_chain_certs(self->loaded, &chain);
    int done = SSL_use_cert_and_key(session, SSL_CTX_get0_certificate(self->loaded),
                                    SSL_CTX_get0_privatekey(self->loaded), chain, true);
    pthread_mutex_unlock(&self->lock);
    return done;
}

void tls_identity_serve(tls_identity *self, SSL_CTX *context) {
    SSL_CTX_set_cert_cb(context, choose_certificate, self);
}

void tls_identity_destroy(tls_identity *self) {
    if (self)
        SSL_CTX_free(self->loaded);
    free(self);
}
