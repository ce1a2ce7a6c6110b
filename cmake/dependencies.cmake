# tilth_need(NAME...) makes a target tilth_dep_NAME for each library that Tilth uses. It is the first
# there is of these:
#   the source in TILTH_<NAME>_SOURCE, a folder;
#   the system's library;
#   the source in TILTH_SOURCES, a folder with archives or unpacked folders;
#   the source from its makers, at the version below.
include(FetchContent)

# Declares one: the header and the library that a system has, and where its source comes from.
macro(tilth_known name header libraries url sha256)
  set(tilth_known_${name} "${header};${libraries};${url};${sha256}")
endmacro()
set(github https://github.com)
tilth_known(zstd zstd.h zstd ${github}/facebook/zstd/releases/download/v1.5.4/zstd-1.5.4.tar.gz
  0f470992aedad543126d06efab344dc5f3e171893810455787d38347343a4424)
tilth_known(lua lua.h lua5.4,lua-5.4,lua54,lua https://www.lua.org/ftp/lua-5.4.4.tar.gz
  164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61)
tilth_known(jansson jansson.h jansson ${github}/akheron/jansson/archive/v2.14.tar.gz
  c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b)
tilth_known(zlib zlib.h z,zlib ${github}/madler/zlib/releases/download/v1.2.13/zlib-1.2.13.tar.gz
  b3a24de97a8fdbc835b9833169501030b8977031bcb54b3b3ac13740f846ab30)
tilth_known(png png.h png16,png,libpng16 ${github}/glennrp/libpng/archive/v1.6.39.tar.gz
  a00e9d2f2f664186e4202db9299397f851aea71b36a35e74910b8820e380d441)
tilth_known(zip zip.h zip https://libzip.org/download/libzip-1.7.3.tar.xz
  a60473ffdb7b4260c08bfa19c2ccea0438edac11193c3afbbb1f17fbcf6c6132)
tilth_known(expat expat.h expat,libexpat ${github}/libexpat/libexpat/archive/R_2_5_0.tar.gz
  ab00ee05c7067fd10a35c5d2a4922ebba746ddd50ff83b79c828da17bbdf1757)
tilth_known(yaml yaml.h yaml ${github}/yaml/libyaml/archive/0.2.5.tar.gz
  fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e)
tilth_known(sdl2 SDL.h SDL2 https://libsdl.org/release/SDL2-2.26.5.tar.gz
  ad8fea3da1be64c83c45b1d363a6b4ba8fd60f5bde3b23ec73855709ec5eabf7)
tilth_known(stb stb_truetype.h -
  ${github}/nothings/stb/archive/8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55.tar.gz
  c47cf5abe21e1d620afccd159c23fe71dfa86eb270015a7646a4f79e9bfd5503)
tilth_known(check check.h check_pic,check ${github}/libcheck/check/archive/0.15.2.tar.gz
  998d355294bb94072f40584272cf4424571c396c631620ce463f6ea97aa67d2e)

include(${CMAKE_CURRENT_LIST_DIR}/recipes.cmake)

# Makes the target, if the system has the library. Emscripten's headers are only placeholders.
function(tilth_find_in_system name header libraries)
  string(TOUPPER ${name} key)
  string(REPLACE "," ";" libraries ${libraries})
  if(EMSCRIPTEN)
    return()
  endif()
  # Where there are several Luas, the plain lua.h may be another's.
  if(name STREQUAL "lua")
    foreach(folder lua5.4 lua-5.4 lua54)
      find_file(versioned ${folder}/lua.h NO_CACHE)
    endforeach()
    cmake_path(GET versioned PARENT_PATH hint)
  endif()
  find_path(TILTH_${key}_HEADERS ${header} HINTS ${hint} PATH_SUFFIXES SDL2 stb lua)
  if(NOT libraries STREQUAL "-")
    find_library(TILTH_${key}_LIBRARY NAMES ${libraries})
  endif()
  if(TILTH_${key}_HEADERS AND (TILTH_${key}_LIBRARY OR libraries STREQUAL "-"))
    add_library(tilth_dep_${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(tilth_dep_${name} INTERFACE ${TILTH_${key}_HEADERS})
    target_link_libraries(tilth_dep_${name} INTERFACE ${TILTH_${key}_LIBRARY})
  else()
    unset(TILTH_${key}_HEADERS CACHE)
  endif()
endfunction()

# Gives the folder of its unpacked source.
function(tilth_get_source name url sha256 result)
  set(from URL ${url} URL_HASH SHA256=${sha256})
  if(TILTH_SOURCES)
    string(TOUPPER ${name} upper)
    file(GLOB found LIST_DIRECTORIES ON ${TILTH_SOURCES}/*)
    list(FILTER found INCLUDE REGEX "/(lib)?(${name}|${upper})[-_0-9][^/]*$")
    list(FILTER found EXCLUDE REGEX "\\.(asc|dsc|debian\\.tar\\.[a-z]+)$")
    if(NOT found)
      message(FATAL_ERROR "The system has no ${name}, and neither has TILTH_SOURCES, which is "
        "${TILTH_SOURCES}. Put ${url} there, under a name such as ${name}-1.tar.gz.")
    endif()
    list(GET found 0 found)
    set(from URL ${found})
  else()
    message(NOTICE "The system has no ${name}, so Tilth fetches ${url}. To avoid that, install it, "
      "or set TILTH_SOURCES to a folder that holds that file.")
  endif()
  if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
  endif()
  # With no project in that folder, it is only unpacked.
  FetchContent_Declare(tilth_${name} ${from} SOURCE_SUBDIR nowhere)
  FetchContent_MakeAvailable(tilth_${name})
  set(${result} ${tilth_${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

function(tilth_need)
  foreach(name ${ARGN})
    string(TOUPPER ${name} key)
    set(known ${tilth_known_${name}})
    list(POP_FRONT known header libraries url sha256)
    set(source ${TILTH_${key}_SOURCE})
    if(NOT TARGET tilth_dep_${name} AND NOT source)
      tilth_find_in_system(${name} ${header} ${libraries})
    endif()
    if(TARGET tilth_dep_${name})
      continue()
    elseif(NOT source)
      tilth_get_source(${name} ${url} ${sha256} source)
    endif()
    unset(found)
    find_path(found ${header} PATHS ${source} PATH_SUFFIXES src lib include expat/lib
      NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    set_property(GLOBAL APPEND PROPERTY tilth_built_sources ${name} ${source})
    cmake_language(CALL tilth_build_${name} ${source} "${found}")
  endforeach()
endfunction()

# What one of Tilth's libraries needs and its users do not. What is built from source goes into it,
# with its names hidden.
function(tilth_link_dependencies library)
  tilth_need(${ARGN})
  foreach(name ${ARGN})
    target_link_libraries(tilth_${library}_objects PRIVATE tilth_dep_${name})
    string(TOUPPER ${name} key)
    foreach(kind ${tilth_kinds})
      if(TARGET tilth_${name}_built_in)
        target_sources(tilth_${library}_${kind} PRIVATE $<TARGET_OBJECTS:tilth_${name}_built_in>)
      else()
        target_link_libraries(tilth_${library}_${kind} PRIVATE tilth_dep_${name})
      endif()
    endforeach()
    if(NOT TARGET tilth_${name}_built_in)
      cmake_path(GET TILTH_${key}_LIBRARY FILENAME file)
      string(REGEX REPLACE "^lib|\\.(so|a|dylib|dll\\.a|lib)$" "" file ${file})
      set_property(GLOBAL APPEND PROPERTY tilth_${library}_needs ${name}=${file})
    endif()
  endforeach()
endfunction()
