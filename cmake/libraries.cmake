# Makes a library both static and shared, from one set of objects in the target NAME_objects.
# NAME is the kind that BUILD_SHARED_LIBS asks for.
function(tilth_add_library name file_name)
  set(objects tilth_${name}_objects)
  add_library(${objects} OBJECT ${ARGN})
  tilth_configure_target(${objects})
  target_include_directories(${objects} PUBLIC include PRIVATE .)
  foreach(kind ${tilth_kinds})
    set(target tilth_${name}_${kind})
    string(TOUPPER ${kind} type)
    add_library(${target} ${type} $<TARGET_OBJECTS:${objects}>)
    tilth_configure_target(${target})
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME ${file_name} EXPORT_NAME ${name}_${kind} LINKER_LANGUAGE C
      VERSION ${PROJECT_VERSION} SOVERSION 0 INSTALL_RPATH $ORIGIN)
    target_include_directories(${target} INTERFACE
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(UNIX)
      target_link_libraries(${target} PRIVATE m)
    endif()
  endforeach()
  if(TARGET tilth_${name}_shared)
    target_compile_definitions(${objects} PRIVATE TILTH_BUILDING_SHARED)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TILTH_SANITIZE)
      target_link_options(tilth_${name}_shared PRIVATE -Wl,--no-undefined -Wl,--exclude-libs,ALL)
    endif()
  endif()
  add_library(tilth::${name} ALIAS tilth_${name}_${tilth_usual_kind})
endfunction()

# What the library needs and its users do not.
function(tilth_link_privately name)
  foreach(kind objects ${tilth_kinds})
    target_link_libraries(tilth_${name}_${kind} PRIVATE ${ARGN})
  endforeach()
endfunction()

# Builds another project's C files into the library, with their names hidden.
function(tilth_build_in name headers)
  set(target tilth_${name}_built_in)
  add_library(${target} OBJECT ${ARGN})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  tilth_use_exact_floats(${target})
  target_include_directories(tilth_${name}_objects SYSTEM PRIVATE ${headers})
  foreach(kind ${tilth_kinds})
    target_sources(tilth_${name}_${kind} PRIVATE $<TARGET_OBJECTS:${target}>)
  endforeach()
endfunction()

if(BUILD_SHARED_LIBS)
  set(tilth_usual_kind shared)
else()
  set(tilth_usual_kind static)
endif()
set(tilth_kinds ${tilth_usual_kind})
if(TILTH_INSTALL AND NOT WIN32 AND NOT EMSCRIPTEN)
  set(tilth_kinds static shared)
endif()
