# NAME_fuzz.c becomes the libFuzzer program fuzz_NAME. scripts/fuzz configures a build for them.
option(CAVECAST_FUZZ "Build the fuzz targets (needs clang)" OFF)
if(CAVECAST_FUZZ)
  # A dictionary supplies the keywords, more cheaply than tracing every comparison would.
  foreach(library cavecast_core cavecast_server)
    target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link
                           -fno-sanitize-coverage=trace-cmp)
  endforeach()
  file(GLOB fuzz_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_fuzz.c)
  foreach(source IN LISTS fuzz_sources)
    string(REGEX REPLACE ".*/(.*)_fuzz\\.c" "fuzz_\\1" name ${source})
    add_executable(${name} ${source} ${CMAKE_CURRENT_LIST_DIR}/fuzz.c)
    target_link_libraries(${name} PRIVATE test_support)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
  add_executable(fuzz_seeds ${CMAKE_CURRENT_LIST_DIR}/make_seeds.c support/sample_caves.c)
  target_link_libraries(fuzz_seeds PRIVATE cavecast_core)
endif()
