find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(tilth_bench ${sources})
tilth_configure_target(tilth_bench)
set_target_properties(tilth_bench PROPERTIES OUTPUT_NAME tilth-bench)
target_compile_definitions(tilth_bench PRIVATE BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(tilth_bench PRIVATE
  tilth::lua tilth_stock_lua PkgConfig::TILTH_JANSSON Threads::Threads ${CMAKE_DL_LIBS} m)

# So that the compiler vectorizes the peers' comparisons, as it does the interpreter's.
set_property(SOURCE in_c.c agents_in_c.c APPEND PROPERTY COMPILE_OPTIONS -O3 -fno-trapping-math)

if(TARGET tilth_game)
  target_compile_definitions(tilth_bench PRIVATE HAS_DEMO)
  target_link_libraries(tilth_bench PRIVATE tilth_game)
endif()

pkg_check_modules(TILTH_TCOD QUIET IMPORTED_TARGET libtcod)
if(TILTH_TCOD_FOUND)
  target_compile_definitions(tilth_bench PRIVATE HAS_TCOD)
  target_link_libraries(tilth_bench PRIVATE PkgConfig::TILTH_TCOD)
endif()

# A module, so that only the suite which needs Halide has it in its memory.
find_path(TILTH_HALIDE_HEADERS Halide.h PATH_SUFFIXES halide14)
find_library(TILTH_HALIDE NAMES Halide14 Halide)
if(TILTH_HALIDE_HEADERS AND TILTH_HALIDE)
  include(CheckLanguage)
  check_language(CXX)
endif()
if(TILTH_HALIDE_HEADERS AND TILTH_HALIDE AND CMAKE_CXX_COMPILER)
  enable_language(CXX)
  add_library(tilth_bench_halide MODULE halide.cpp)
  set_target_properties(tilth_bench_halide PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  target_include_directories(tilth_bench_halide SYSTEM PRIVATE ${TILTH_HALIDE_HEADERS})
  target_link_libraries(tilth_bench_halide PRIVATE ${TILTH_HALIDE})
  target_compile_definitions(tilth_bench PRIVATE HALIDE_MODULE="$<TARGET_FILE:tilth_bench_halide>")
  add_dependencies(tilth_bench tilth_bench_halide)
endif()
