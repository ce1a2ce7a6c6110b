tilth_need(sdl2 stb)
if(UNIX AND NOT APPLE AND NOT EMSCRIPTEN)
  find_package(Fontconfig QUIET)
endif()
file(CONFIGURE OUTPUT stb_truetype.c CONTENT
  "#define STB_TRUETYPE_IMPLEMENTATION\n#include <stb_truetype.h>\n")
add_library(tilth_stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb_truetype.c)
target_link_libraries(tilth_stb PUBLIC tilth_dep_stb)

# All but main.c, so that a benchmark and a test can draw the same frames.
file(GLOB sources CONFIGURE_DEPENDS app/*.c render/*.c session/*.c ui/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(tilth_game STATIC ${sources})
tilth_configure_target(tilth_game)
target_include_directories(tilth_game PUBLIC .)
target_compile_definitions(tilth_game PUBLIC SDL_MAIN_HANDLED)
target_link_libraries(tilth_game PUBLIC tilth_options tilth_dep_sdl2 tilth_stb)
if(Fontconfig_FOUND)
  target_link_libraries(tilth_game PRIVATE Fontconfig::Fontconfig)
  target_compile_definitions(tilth_game PRIVATE TILTH_HAS_FONTCONFIG)
endif()

# In a browser, the program is web/page/bridge.c.
if(EMSCRIPTEN)
  return()
endif()

add_executable(tilth_demo app/main.c)
tilth_configure_target(tilth_demo)
set_target_properties(tilth_demo PROPERTIES OUTPUT_NAME tilth-demo)
target_link_libraries(tilth_demo PRIVATE tilth_game)
