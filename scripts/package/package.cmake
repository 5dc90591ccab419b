# `cmake --install` and `cpack`. The binary holds the client and the caves, so it needs no other file.
include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_LIST_DIR})

install(TARGETS cavecast)
install(FILES ${PROJECT_SOURCE_DIR}/docs/cavecast.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(FILES ${here}/cavecast.service DESTINATION lib/systemd/system)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cavecast authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game server for caves of boulders and diamonds")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Hosts Boulder Dash style caves for browsers to play and watch,\nwith races, replays, tournaments and stream overlays.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libwebsockets loads its libuv backend at run time, so no linker knows of it. An older cJSON reads
# past the end of a truncated message (CVE-2023-53154).
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libwebsockets-evlib-uv, libcjson1 (>= 1.7.15-1+deb12u3)")
# For webhooks over HTTPS, and for names on cards that our own font has no letters for.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "ca-certificates, fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji")
include(CPack)
