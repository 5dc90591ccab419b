pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC cavecast_server PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# core/NAME_test.c becomes the program and the test core_NAME_test, and likewise for server/.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} core/*_test.c server/*_test.c)
foreach(source IN LISTS tests)
  string(REGEX REPLACE "(.*)/(.*)\\.c" "\\1_\\2" name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()

set_property(TARGET cavecast_server PROPERTY EXTRA_MODULE
             ${CMAKE_CURRENT_SOURCE_DIR}/e2e/support/page_modules.js)

# bench/NAME.c becomes the program bench_NAME.
add_custom_target(benchmarks)
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.c)
foreach(source IN LISTS benchmarks)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE cavecast_server)
  add_dependencies(benchmarks bench_${name})
endforeach()

# cavecast with only the two commands that the conformance cases run, once each. Without the
# server's libraries to load, it starts in a fifth of the time.
file(CONFIGURE OUTPUT rules_only/command_list.inc CONTENT "COMMAND(check)\nCOMMAND(simulate)\n")
add_executable(cavecast_rules ../server/main.c ../server/cli/cli.c)
target_include_directories(cavecast_rules PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/rules_only)
target_link_libraries(cavecast_rules PRIVATE cavecast_server)
target_link_options(cavecast_rules PRIVATE LINKER:--as-needed)

include(fuzz/fuzz.cmake OPTIONAL)
