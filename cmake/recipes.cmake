# How each library that Tilth uses is built from its source. tilth_build_NAME takes the folder of that
# source and the folder of its header, and makes tilth_dep_NAME.

# From C files: tilth_NAME_built_in has the objects, for Tilth's libraries to take in.
function(tilth_compile name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT" "FILES;HEADERS;DEFINE;DEFINE_FOR_ALL;USES")
  set(objects tilth_${name}_built_in)
  file(GLOB files ${arg_FILES})
  list(FILTER files EXCLUDE REGEX "/(${arg_EXCEPT})\\.c$")
  if(NOT files)
    message(FATAL_ERROR "The C files of ${name} are needed, and there are no ${arg_FILES}")
  endif()
  add_library(${objects} OBJECT EXCLUDE_FROM_ALL ${files})
  set_target_properties(${objects} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  tilth_use_exact_floats(${objects})
  target_compile_options(${objects} PRIVATE -w)
  target_include_directories(${objects} SYSTEM PUBLIC ${arg_HEADERS})
  target_compile_definitions(${objects} PRIVATE ${arg_DEFINE} PUBLIC ${arg_DEFINE_FOR_ALL})
  target_link_libraries(${objects} PUBLIC ${arg_USES})
  add_library(tilth_dep_${name} STATIC EXCLUDE_FROM_ALL)
  target_link_libraries(tilth_dep_${name} PUBLIC ${objects})
endfunction()

# From its own CMake project, as a static library. The rest are options for that.
function(tilth_take_project name source target)
  set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
  set(CMAKE_MESSAGE_LOG_LEVEL ERROR)
  set(CMAKE_WARN_DEPRECATED OFF CACHE INTERNAL "")
  set(BUILD_SHARED_LIBS OFF)
  string(REPLACE "-Werror" "" CMAKE_C_FLAGS "${CMAKE_C_FLAGS}")
  foreach(option ${ARGN})
    string(REPLACE "=" ";" option ${option})
    set(${option} CACHE INTERNAL "")
  endforeach()
  add_subdirectory(${source} ${PROJECT_BINARY_DIR}/dependencies/${name} EXCLUDE_FROM_ALL)
  get_target_property(headers ${target} INTERFACE_INCLUDE_DIRECTORIES)
  add_library(tilth_dep_${name} INTERFACE)
  target_include_directories(tilth_dep_${name} SYSTEM INTERFACE ${headers})
  target_link_libraries(tilth_dep_${name} INTERFACE ${target})
endfunction()

set(tilth_generated ${PROJECT_BINARY_DIR}/dependencies/include)

function(tilth_build_zstd source headers)
  tilth_compile(zstd FILES ${headers}/common/*.c ${headers}/*compress/*.c HEADERS ${headers}
    DEFINE ZSTD_DISABLE_ASM ZSTDLIB_VISIBLE= ZSTDLIB_VISIBILITY= ZSTDERRORLIB_VISIBLE=)
endfunction()

function(tilth_build_lua source headers)
  set(TILTH_LUA_HEADERS ${headers} CACHE INTERNAL "")
  tilth_compile(lua FILES ${headers}/l*.c EXCEPT "lua|luac|ltests" HEADERS ${headers}
    DEFINE $<$<AND:$<BOOL:${UNIX}>,$<NOT:$<BOOL:${EMSCRIPTEN}>>>:LUA_USE_POSIX>)
endfunction()

function(tilth_build_jansson source headers)
  set(json_inline inline)
  set(json_have_long_long 1)
  set(json_have_localeconv 1)
  set(json_have_sync_builtins 0)
  string(COMPARE EQUAL "${MSVC}" "" json_have_atomic_builtins)
  configure_file(${headers}/jansson_config.h.in ${tilth_generated}/jansson_config.h @ONLY)
  file(CONFIGURE OUTPUT ${tilth_generated}/jansson_private_config.h CONTENT "")
  tilth_compile(jansson FILES ${headers}/*.c HEADERS ${headers} ${tilth_generated}
    DEFINE HAVE_STDINT_H $<$<NOT:$<BOOL:${MSVC}>>:HAVE_ATOMIC_BUILTINS>)
endfunction()

# This and libpng would take macOS for the classic Mac OS.
function(tilth_build_zlib source headers)
  tilth_compile(zlib FILES ${headers}/*.c EXCEPT "gz[a-z]*" HEADERS ${headers}
    DEFINE $<$<BOOL:${APPLE}>:fdopen=fdopen>)
endfunction()

function(tilth_build_png source headers)
  tilth_need(zlib)
  configure_file(${headers}/scripts/pnglibconf.h.prebuilt ${tilth_generated}/pnglibconf.h COPYONLY)
  tilth_compile(png FILES ${headers}/png*.c EXCEPT pngtest HEADERS ${headers} ${tilth_generated}
    DEFINE PNG_ARM_NEON_OPT=0 USES tilth_dep_zlib)
  target_compile_options(tilth_png_built_in PRIVATE "$<$<BOOL:${APPLE}>:-includemath.h>")
endfunction()

function(tilth_build_expat source headers)
  file(CONFIGURE OUTPUT ${tilth_generated}/expat_config.h CONTENT "")
  tilth_compile(expat FILES ${headers}/*.c EXCEPT "xmltok_[a-z]*" HEADERS ${headers} ${tilth_generated}
    DEFINE BYTEORDER=1234 XML_CONTEXT_BYTES=1024 XML_DTD XML_NS $<$<BOOL:${UNIX}>:XML_DEV_URANDOM>
    DEFINE_FOR_ALL XML_STATIC)
endfunction()

function(tilth_build_yaml source headers)
  tilth_compile(yaml FILES ${source}/src/*.c HEADERS ${headers} DEFINE_FOR_ALL YAML_DECLARE_STATIC
    DEFINE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")
endfunction()

function(tilth_build_stb source headers)
  add_library(tilth_dep_stb INTERFACE)
  target_include_directories(tilth_dep_stb SYSTEM INTERFACE ${headers})
endfunction()

# It looks for zlib itself, and is shown ours.
function(tilth_build_zip source headers)
  tilth_need(zlib)
  add_library(ZLIB::ZLIB INTERFACE IMPORTED)
  target_link_libraries(ZLIB::ZLIB INTERFACE tilth_dep_zlib)
  set(ZLIB_LIBRARY tilth_dep_zlib)
  set(ZLIB_INCLUDE_DIR ${tilth_generated})
  list(APPEND off ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL
    ENABLE_WINDOWS_CRYPTO ENABLE_BZIP2 ENABLE_LZMA ENABLE_ZSTD BUILD_TOOLS BUILD_REGRESS
    BUILD_EXAMPLES BUILD_DOC LIBZIP_DO_INSTALL)
  list(TRANSFORM off APPEND =OFF)
  tilth_take_project(zip ${source} zip ${off})
endfunction()

# Its checks of the system take Emscripten minutes, and it has a header with their answers.
function(tilth_build_sdl2 source headers)
  if(EMSCRIPTEN)
    set(folders . atomic audio audio/disk audio/dummy cpuinfo events file joystick locale render
      render/opengles2 render/software sensor sensor/dummy stdlib thread thread/generic timer
      timer/unix video video/yuv2rgb loadso/dlopen)
    foreach(part audio filesystem joystick locale video)
      list(APPEND folders ${part}/emscripten)
    endforeach()
    list(TRANSFORM folders REPLACE "(.+)" "${source}/src/\\1/*.c")
    tilth_compile(sdl2 FILES ${folders} HEADERS ${headers})
    return()
  endif()
  list(APPEND off SDL_SHARED SDL_TEST SDL_JOYSTICK SDL_HAPTIC SDL_HIDAPI SDL_SENSOR SDL_POWER
    SDL_VULKAN SDL_CCACHE)
  list(TRANSFORM off APPEND =OFF)
  tilth_take_project(sdl2 ${source} SDL2-static ${off} SDL_STATIC=ON SDL2_DISABLE_INSTALL=ON
    SDL2_DISABLE_UNINSTALL=ON SDL2_DISABLE_SDL2MAIN=ON)
endfunction()

function(tilth_build_check source headers)
  tilth_take_project(check ${source} check BUILD_TESTING=OFF)
endfunction()
