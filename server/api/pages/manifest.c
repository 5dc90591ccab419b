/* What a phone needs to put the site on its home screen. Its addresses are relative, and it has no
 * `id`, so each sub-path is an app of its own. */
#include "server/api/handlers.h"

static const char FIXED_FIELDS[] =
    "{\"start_url\": \"./\", \"scope\": \"./\", \"display\": \"standalone\","
    " \"background_color\": \"#0e0b12\", \"theme_color\": \"#0e0b12\", \"categories\": [\"games\"],"
    " \"icons\": ["
    "  {\"src\": \"icons/192.png\", \"sizes\": \"192x192\", \"type\": \"image/png\"},"
    "  {\"src\": \"icons/512.png\", \"sizes\": \"512x512\", \"type\": \"image/png\"},"
    "  {\"src\": \"icons/maskable.png\", \"sizes\": \"528x528\", \"type\": \"image/png\","
    "   \"purpose\": \"maskable\"}]}";

cc_status get_manifest(api_call *call, cc_error *err) {
    cJSON *manifest = cJSON_Parse(FIXED_FIELDS);
    const char *name = site_display_name(call->services->site);
    cJSON_AddStringToObject(manifest, "name", name);
    cJSON_AddStringToObject(manifest, "short_name", name);
    char *text = cJSON_PrintUnformatted(manifest);
    call->file.type = "application/manifest+json";
    cc_buffer_printf(&call->file.bytes, "%s", text ? text : "");
    cJSON_Delete(manifest);
    cJSON_free(text);
    return text ? CC_OK : cc_out_of_memory(err);
}
