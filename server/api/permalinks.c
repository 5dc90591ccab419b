/* Short, permanent addresses, which lead on to the client's pages. */
#include "server/api/handlers.h"

/* The way there is relative, since only the browser knows a proxy's sub-path. `id` must be
 * safe in HTML. */
static void lead_to(api_call *call, const char *screen, const char *id) {
    call->file.type = "text/html; charset=utf-8";
    cc_buffer_printf(&call->file.bytes,
                     "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"color-scheme\" content=\"dark\">\n"
                     "<meta http-equiv=\"refresh\" content=\"0; url=../#/%s/%s\">\n"
                     "<link rel=\"icon\" href=\"../icon.svg\">\n<title>cavecast</title>\n"
                     "<a href=\"../#/%s/%s\">Go on to the page</a>\n",
                     screen, id, screen, id);
}

cc_status get_cave_permalink(api_call *call, cc_error *err) {
    cc_status status = cave_key_check(call->parameters[0], err);
    if (!status)
        lead_to(call, "cave", call->parameters[0]);
    return status;
}
