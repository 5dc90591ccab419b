/* A copy of the browser's token in a cookie, which Safari keeps when it clears a site's script
 * storage. No route takes it as a credential, so it opens no way to forge requests. */
#include <stdio.h>
#include <string.h>

#include "server/api/handlers.h"
#include "server/base/json.h"

enum { NAME_SIZE = 32, TOKEN_SIZE = 160, LIFETIME_S = 400 * 24 * 60 * 60 /* a browser's most */ };

/* Cookies ignore the port and the scheme, but tokens are kept by origin, so the name tells origins
 * apart. The page says which it is, as a proxy may not. */
static void name_cookie(const api_call *call, char name[NAME_SIZE]) {
    char hash[SHA256_HEX_SIZE];
    sha256_hex(text_span(api_query_text(call, "origin")), hash);
    snprintf(name, NAME_SIZE, "cavecast-%.8s=", hash);
}

/* With no Path, the browser takes the folder of this route, under whatever sub-path it sees. */
cc_status post_cookie(api_call *call, cc_error *err) {
    char name[NAME_SIZE];
    name_cookie(call, name);
    bool secure = strncmp(api_query_text(call, "origin"), "https:", strlen("https:")) == 0;
    cc_buffer_printf(&call->cookie, "%s%s; Max-Age=%d; HttpOnly; SameSite=Strict%s", name,
                     call->request->token, LIFETIME_S, secure ? "; Secure" : "");
    return call->cookie.failed ? cc_out_of_memory(err) : CC_OK;
}

static void read_cookie(const char *cookies, const char *name, char token[TOKEN_SIZE]) {
    static const char BETWEEN[] = ";, ";
    *token = 0;
    for (const char *at = cookies; at && *at; at += strspn(at, BETWEEN)) {
        size_t size = strcspn(at, BETWEEN);
        if (size < TOKEN_SIZE && strncmp(at, name, strlen(name)) == 0) {
            text_copy(token, size - strlen(name) + 1, at + strlen(name));
            return;
        }
        at += size;
    }
}

cc_status get_cookie(api_call *call, cc_error *err) {
    char name[NAME_SIZE], token[TOKEN_SIZE];
    name_cookie(call, name);
    read_cookie(call->request->cookies, name, token);
    cc_status status = accounts_identify(call->services->accounts, token, &(player){0}, err);
    call->answer = cJSON_CreateObject();
    json_add_optional(call->answer, "token", status ? NULL : token);
    return status == CC_IO ? status : CC_OK;
}
