file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

# An optional part is a folder. When it is off, only its absent.c and any options.c are compiled.
function(tilth_optional_part option folder)
  set(prefix ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  if(${option})
    set(unwanted ${prefix}/absent.c)
  else()
    file(GLOB unwanted ${prefix}/*.c)
    list(REMOVE_ITEM unwanted ${prefix}/absent.c ${prefix}/options.c)
  endif()
  list(REMOVE_ITEM sources ${unwanted})
  set(sources ${sources} PARENT_SCOPE)
endfunction()
tilth_optional_part(TILTH_TRAVEL addons/travel)
tilth_optional_part(TILTH_ZONES addons/zones)
tilth_optional_part(TILTH_REGIONS addons/regions)
tilth_optional_part(TILTH_DISTANCE addons/distance)
tilth_optional_part(TILTH_SIGHT addons/sight)
tilth_optional_part(TILTH_OPENCL rules/opencl)

tilth_add_library(core tilth ${sources})
target_compile_definitions(tilth_core_objects PRIVATE TILTH_VERSION="${PROJECT_VERSION}")

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  tilth_link_privately(core Threads::Threads)
  if(TILTH_OPENCL AND CMAKE_DL_LIBS)
    tilth_link_privately(core ${CMAKE_DL_LIBS})
  endif()
endif()
tilth_link_dependencies(core zstd)

# The core's figures are measured at this level, whatever a parent project's Release flags are.
if(NOT MSVC)
  target_compile_options(tilth_core_objects PRIVATE $<$<CONFIG:Release>:-O2>)
endif()

# The interpreter's loops are left to the compiler to vectorize. Nothing here reads the flags of
# floating-point exceptions, and comparisons that must raise them cannot be vectorized.
if(NOT MSVC)
  set_property(SOURCE rules/interpreter/avx2.c rules/interpreter/portable.c
    APPEND PROPERTY COMPILE_OPTIONS -ftree-vectorize -fno-trapping-math)
endif()
# Below this level, Clang leaves the longer ones rolled up, with a test after every two vectors.
if(EMSCRIPTEN)
  set_property(SOURCE rules/interpreter/portable.c
    APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()
