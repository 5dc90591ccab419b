#include "server/net/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include "server/base/log.h"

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

cc_status tls_check_files(const char *cert_path, const char *key_path, cc_error *err) {
    if (!cert_path && !key_path)
        return CC_OK;
    if (!cert_path || !key_path)
        return cc_fail(err, CC_INVALID, "TLS needs both --tls-cert and --tls-key");
    if (access(cert_path, R_OK) != 0)
        return cc_fail(err, CC_IO, "cannot read the TLS certificate %s: %m", cert_path);
    if (access(key_path, R_OK) != 0)
        return cc_fail(err, CC_IO, "cannot read the TLS key %s: %m", key_path);
    SSL_CTX *context = SSL_CTX_new(TLS_server_method());
    cc_status status =
        context ? try_files(context, cert_path, key_path, err) : cc_out_of_memory(err);
    SSL_CTX_free(context);
    ERR_clear_error();
    return status;
}
