file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(cavecast_core STATIC ${sources})
target_include_directories(cavecast_core PUBLIC ${PROJECT_SOURCE_DIR})
