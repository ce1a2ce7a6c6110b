# The hosts in C. Copied elsewhere, this folder builds against an installed Tilth.
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET tilth::core)
  project(tilth_hosts C)
  find_package(tilth REQUIRED)
endif()
find_package(Threads REQUIRED)

add_executable(tilth_host_core core_alone.c)
target_link_libraries(tilth_host_core PRIVATE tilth::core)
add_executable(tilth_host_mods with_mods.c)
target_link_libraries(tilth_host_mods PRIVATE tilth::lua Threads::Threads)
set_target_properties(tilth_host_core PROPERTIES OUTPUT_NAME host-core)
set_target_properties(tilth_host_mods PROPERTIES OUTPUT_NAME host-mods)

# Two players in lockstep. Jansson reads the views in which a difference is looked for.
if(NOT CMAKE_CROSSCOMPILING)
  find_path(TILTH_ENET_INCLUDE enet/enet.h)
  find_library(TILTH_ENET_LIBRARY enet)
  find_path(TILTH_HOST_JANSSON_INCLUDE jansson.h)
  find_library(TILTH_HOST_JANSSON_LIBRARY jansson)
  if(TILTH_ENET_INCLUDE AND TILTH_ENET_LIBRARY
      AND TILTH_HOST_JANSSON_INCLUDE AND TILTH_HOST_JANSSON_LIBRARY)
    file(GLOB lockstep CONFIGURE_DEPENDS lockstep/*.c)
    add_executable(tilth_host_lockstep ${lockstep})
    target_include_directories(tilth_host_lockstep SYSTEM PRIVATE
      ${TILTH_ENET_INCLUDE} ${TILTH_HOST_JANSSON_INCLUDE})
    target_link_libraries(tilth_host_lockstep PRIVATE
      tilth::lua ${TILTH_ENET_LIBRARY} ${TILTH_HOST_JANSSON_LIBRARY})
    set_target_properties(tilth_host_lockstep PROPERTIES OUTPUT_NAME host-lockstep C_STANDARD 11)
  endif()
endif()

if(PROJECT_NAME STREQUAL "tilth")
  tilth_configure_target(tilth_host_core)
  tilth_configure_target(tilth_host_mods)
  if(TARGET tilth_host_lockstep)
    tilth_configure_target(tilth_host_lockstep)
  endif()
  # The declarations for other languages, in the build's folder "ffi".
  find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
  if(Python3_FOUND)
    set(headers ${PROJECT_SOURCE_DIR}/core/include/tilth/tilth.h
      ${PROJECT_SOURCE_DIR}/lua_bindings/include/tilth/mods.h)
    file(GLOB generator CONFIGURE_DEPENDS ffi/*.py)
    set(ffi ${PROJECT_BINARY_DIR}/ffi)
    add_custom_command(OUTPUT ${ffi}/tilth.py ${ffi}/tilth.lua ${ffi}/Tilth.cs ${ffi}/tilth.rs
      COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/ffi/generate.py ${ffi} ${headers}
      DEPENDS ${generator} ${headers}
      VERBATIM)
    add_custom_target(tilth_ffi ALL DEPENDS ${ffi}/tilth.py)
  endif()
endif()
