#include "server/room/link.h"

void link_refuse(player_link *link, const char *reason) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", "error");
    cJSON_AddStringToObject(message, "code", "refused");
    cJSON_AddStringToObject(message, "message", reason);
    link->send(link, message);
    cJSON_Delete(message);
}
