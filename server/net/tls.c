#include "server/net/tls.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <stdbool.h>
#include <stdio.h>

#include "server/base/log.h"

static cc_status check_pair(X509 *cert, FILE *key_file, const char *key_path, cc_error *err) {
    char no_passphrase[] = ""; /* or OpenSSL would ask on the terminal */
    EVP_PKEY *key = PEM_read_PrivateKey(key_file, NULL, NULL, no_passphrase);
    if (!key)
        return cc_fail(err, CC_INVALID, "%s holds no PEM private key without a passphrase",
                       key_path);
    bool matches = X509_check_private_key(cert, key) == 1;
    EVP_PKEY_free(key);
    return matches ? CC_OK : cc_fail(err, CC_INVALID, "%s is not the certificate's key", key_path);
}

static cc_status check_key(X509 *cert, const char *path, cc_error *err) {
    FILE *file = fopen(path, "re");
    if (!file)
        return cc_fail(err, CC_IO, "cannot read the TLS key %s: %m", path);
    cc_status status = check_pair(cert, file, path, err);
    fclose(file);
    return status;
}

cc_status tls_check_files(const char *cert_path, const char *key_path, cc_error *err) {
    if (!cert_path && !key_path)
        return CC_OK;
    if (!cert_path || !key_path)
        return cc_fail(err, CC_INVALID, "TLS needs both --tls-cert and --tls-key");
    FILE *file = fopen(cert_path, "re");
    if (!file)
        return cc_fail(err, CC_IO, "cannot read the TLS certificate %s: %m", cert_path);
    X509 *cert = PEM_read_X509(file, NULL, NULL, NULL);
    fclose(file);
    cc_status status = cert ? check_key(cert, key_path, err)
                            : cc_fail(err, CC_INVALID, "%s holds no PEM certificate", cert_path);
    if (!status && X509_cmp_current_time(X509_get0_notAfter(cert)) < 0)
        log_warn("the certificate in %s has expired", cert_path);
    X509_free(cert);
    ERR_clear_error();
    return status;
}
