pkg_check_modules(libraries REQUIRED IMPORTED_TARGET GLOBAL
                  libwebsockets libuv libcjson sqlite3 libssl libcrypto libqrencode libnats
                  libutf8proc libarchive libsodium icu-i18n icu-uc libcurl>=7.87 libpng zlib
                  pangocairo freetype2)
find_library(http_parser http_parser REQUIRED) # it has no pkg-config file
include(net/check_libwebsockets.cmake)

# A command is a file: cli/commands/NAME.c defines NAME_command, and joins the table by being there.
file(GLOB command_files CONFIGURE_DEPENDS cli/commands/*.c)
list(TRANSFORM command_files REPLACE ".*/(.*)\\.c" "COMMAND(\\1)")
list(JOIN command_files "\n" command_list)
file(CONFIGURE OUTPUT generated/command_list.inc CONTENT "${command_list}\n")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS */*.c)
add_library(cavecast_server STATIC ${sources})
target_include_directories(cavecast_server PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(cavecast_server PUBLIC _GNU_SOURCE CAVECAST_VERSION="${PROJECT_VERSION}")
target_link_libraries(cavecast_server PUBLIC cavecast_core PkgConfig::libraries ${http_parser} m)
include(base/assets/embed.cmake)

add_executable(cavecast main.c)
target_link_libraries(cavecast PRIVATE cavecast_server)
