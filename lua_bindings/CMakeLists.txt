# Compiles the Lua modules in the subfolders of `folder` into a target. a/b.lua is the module "a.b".
# A last argument names the target that turns them into bytecode.
function(tilth_embed_lua target folder header function)
  file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.lua)
  list(FILTER modules EXCLUDE REGEX "^(cli/|types/|[^/]*$)")
  list(JOIN modules , names)
  list(TRANSFORM modules PREPEND ${folder}/)
  set(embedded ${CMAKE_CURRENT_BINARY_DIR}/${function}.c)
  set(compiler "")
  if(ARGN)
    set(compiler $<TARGET_FILE:${ARGN}>)
  endif()
  add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${folder} -DMODULES=${names} -DOUTPUT=${embedded}
            -DHEADER=${header} -DFUNCTION=${function} -DCOMPILER=${compiler}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed_lua.cmake
    DEPENDS ${modules} ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/embed_lua.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${embedded})
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^cli/")
tilth_add_library(lua tilth_lua ${sources})
tilth_need(lua)
set(lua_compiler "")
if(UNIX AND NOT CMAKE_CROSSCOMPILING) # It must run here, as it is.
  set(lua_compiler tilth_compile_lua)
  add_executable(tilth_compile_lua ../cmake/compile_lua.c)
  tilth_configure_target(tilth_compile_lua)
  target_link_libraries(tilth_compile_lua PRIVATE tilth_dep_lua m ${CMAKE_DL_LIBS})
endif()
tilth_embed_lua(tilth_lua_objects ${CMAKE_CURRENT_SOURCE_DIR} vm/native.h tb_embedded_module
  ${lua_compiler})
target_include_directories(tilth_lua_objects PRIVATE ../core/include)
foreach(kind ${tilth_kinds})
  target_link_libraries(tilth_lua_${kind} PUBLIC tilth_core_${kind})
endforeach()
tilth_link_dependencies(lua jansson png zlib)
if(UNIX AND NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  tilth_link_privately(lua Threads::Threads ${CMAKE_DL_LIBS})
endif()

# So that the compiler vectorizes the loops over pixels.
set_source_files_properties(draw/compositor.c draw/ground.c draw/roads.c draw/sprites.c PROPERTIES
  COMPILE_OPTIONS "$<$<NOT:$<OR:$<CONFIG:Debug>,$<BOOL:${MSVC}>>>:-O3>")

set(data ${CMAKE_INSTALL_FULL_DATADIR}/tilth)
cmake_path(RELATIVE_PATH data BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE from_lib)
cmake_path(RELATIVE_PATH data BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE from_bin)
target_compile_definitions(tilth_lua_objects PRIVATE _GNU_SOURCE)
set_source_files_properties(loader/bundled.c PROPERTIES COMPILE_DEFINITIONS
  "TB_DATA_IN_SOURCE=\"${PROJECT_SOURCE_DIR}\";TB_DATA_INSTALLED=\"${data}\";\
TB_DATA_FROM_LIBRARIES=\"${from_lib}\";TB_DATA_FROM_PROGRAMS=\"${from_bin}\"")

# Before 5.4.2, Lua counts C calls in a way that a coroutine resumed from C soon runs out of; and
# the rule compiler reads the bytecode of 5.4.
function(tilth_check_lua_version)
  find_file(header lua.h PATHS ${ARGN} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  if(NOT header)
    message(FATAL_ERROR "Lua's C files or headers are needed, and there is no lua.h in ${ARGN}")
  endif()
  file(STRINGS ${header} lines
    REGEX "^#define[ \t]+LUA_VERSION_(MAJOR|MINOR|RELEASE)(_N)?[ \t]+\"?[0-9]")
  string(REGEX MATCHALL "[0-9]+" parts "${lines}")
  list(JOIN parts . version)
  if(NOT version MATCHES "^5\\.4\\." OR version VERSION_LESS 5.4.2)
    message(FATAL_ERROR "Tilth needs Lua 5.4.2 or a later 5.4, and ${header} is of Lua ${version}. "
      "Install Lua 5.4, or set TILTH_LUA_SOURCE to the folder of its C files.")
  endif()
endfunction()

# Makes each Lua function that vm/private_lua.h lists a macro for a pointer. That header says why.
function(tilth_redirect_lua_calls)
  set(header ${CMAKE_CURRENT_SOURCE_DIR}/vm/private_lua.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX MATCHALL "X\\(lua[A-Za-z0-9_]+\\)" macros "${text}")
  list(TRANSFORM macros REPLACE "X\\((.*)\\)" "#define \\1 (tb_lua.\\1)\n")
  list(JOIN macros "" macros)
  file(CONFIGURE OUTPUT private_lua_macros.h CONTENT "${macros}")
  target_include_directories(tilth_lua_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(tilth_lua_objects PRIVATE "SHELL:-include \"${header}\"")
endfunction()

tilth_check_lua_version(${TILTH_LUA_HEADERS})
include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ stdlib.h TILTH_HAS_GLIBC)
if(TILTH_HAS_GLIBC AND CMAKE_OBJDUMP AND NOT TARGET tilth_lua_built_in)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${TILTH_LUA_LIBRARY} OUTPUT_VARIABLE facts ERROR_QUIET)
endif()
if(facts MATCHES "SONAME +([^\n]+)")
  target_compile_definitions(tilth_lua_objects PRIVATE TB_LUA_LIBRARY="${CMAKE_MATCH_1}")
  target_include_directories(tilth_lua_objects SYSTEM PRIVATE ${TILTH_LUA_HEADERS})
  tilth_redirect_lua_calls()
else()
  tilth_link_dependencies(lua lua)
endif()

add_subdirectory(cli)
