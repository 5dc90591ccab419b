#include "server/api/pages/public_url.h"

#include <string.h>

void public_url_write(const api_call *call, cc_buffer *out) {
    const char *url = call->services->public_url;
    if (!url)
        url = call->request->site_url ? call->request->site_url : net_url(call->services->net);
    cc_buffer_printf(out, "%s%s", url, url[strlen(url) - 1] == '/' ? "" : "/");
}
