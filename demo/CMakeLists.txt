pkg_check_modules(TILTH_SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.22)
pkg_check_modules(TILTH_FONTCONFIG QUIET IMPORTED_TARGET GLOBAL fontconfig)
# stb is headers alone; only some systems add a library or a .pc file.
find_path(TILTH_STB_HEADERS stb_truetype.h PATH_SUFFIXES stb REQUIRED)
file(CONFIGURE OUTPUT stb_truetype.c CONTENT
  "#define STB_TRUETYPE_IMPLEMENTATION\n#include <stb_truetype.h>\n")
add_library(tilth_stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb_truetype.c)
target_include_directories(tilth_stb SYSTEM PUBLIC ${TILTH_STB_HEADERS})

# All but main.c, so that a benchmark and a test can draw the same frames.
file(GLOB sources CONFIGURE_DEPENDS app/*.c render/*.c session/*.c ui/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(tilth_game STATIC ${sources})
tilth_configure_target(tilth_game)
target_include_directories(tilth_game PUBLIC .)
target_link_libraries(tilth_game PUBLIC
  tilth_options PkgConfig::TILTH_SDL2 tilth_stb PkgConfig::TILTH_PNG m)
if(TILTH_FONTCONFIG_FOUND)
  target_link_libraries(tilth_game PRIVATE PkgConfig::TILTH_FONTCONFIG)
  target_compile_definitions(tilth_game PRIVATE TILTH_HAS_FONTCONFIG)
endif()

add_executable(tilth_demo app/main.c)
tilth_configure_target(tilth_demo)
set_target_properties(tilth_demo PROPERTIES OUTPUT_NAME tilth-demo)
target_link_libraries(tilth_demo PRIVATE tilth_game)
