# Puts web_client/ and caves/*.bd into the server library; see assets.h.
find_program(esbuild esbuild REQUIRED)
set(assets_dir ${CMAKE_CURRENT_BINARY_DIR}/generated/assets)
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web_client/*)
list(FILTER web_files EXCLUDE REGEX "/(package\\.json|tsconfig\\.json|\\.[^/]*|[^/]*~)$")
file(GLOB cave_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/caves/*.bd)

# Rewritten only when the lists change, so removing a file also brings a rebuild.
string(CONFIGURE [[
set(source_dir "@PROJECT_SOURCE_DIR@")
set(esbuild "@esbuild@")
set(web_files "@web_files@")
set(extra_module "$<TARGET_PROPERTY:cavecast_server,EXTRA_MODULE>")
set(cave_files "@cave_files@")
]] inputs @ONLY)
file(GENERATE OUTPUT ${assets_dir}/inputs.cmake CONTENT "${inputs}")

add_custom_command(
  OUTPUT ${assets_dir}/assets.c
  COMMAND ${CMAKE_COMMAND} -Dassets_dir=${assets_dir} -P ${CMAKE_CURRENT_LIST_DIR}/generate.cmake
  DEPENDS ${web_files} ${cave_files} ${assets_dir}/inputs.cmake
          $<TARGET_PROPERTY:cavecast_server,EXTRA_MODULE>
          ${CMAKE_CURRENT_LIST_DIR}/generate.cmake ${CMAKE_CURRENT_LIST_DIR}/bundle.cmake
          ${CMAKE_CURRENT_LIST_DIR}/script_hash.cmake
  COMMENT "Embedding the web client and the caves"
  VERBATIM)
target_sources(cavecast_server PRIVATE ${assets_dir}/assets.c)
