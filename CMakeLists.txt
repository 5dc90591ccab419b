cmake_minimum_required(VERSION 3.25)
project(cavecast VERSION 2.0.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(CAVECAST_TESTS "Build the tests and benchmarks" OFF)
set(CAVECAST_SANITIZE "" CACHE STRING "The value of -fsanitize, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
# A row of a table leaves out the fields that are zero, which only clang objects to.
add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-missing-field-initializers>)
if(CAVECAST_SANITIZE)
  # The pattern makes a variable that was never set fail every time, instead of now and then.
  add_compile_options(-fsanitize=${CAVECAST_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -ftrivial-auto-var-init=pattern)
  add_link_options(-fsanitize=${CAVECAST_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
add_subdirectory(core)
add_subdirectory(server)
if(CAVECAST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(scripts/package/package.cmake)
add_custom_target(lint COMMAND ${PROJECT_SOURCE_DIR}/scripts/lint USES_TERMINAL)
