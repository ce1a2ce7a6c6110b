tilth_need(check)
# Debian's build of check reports through subunit.
find_library(TILTH_SUBUNIT_LIBRARY subunit)
find_package(Threads REQUIRED)

# A test that lacks a tool it needs ends with this status.
set(skipped 77)

# On Windows, a program lies beside its DLLs.
set(programs $<IF:$<BOOL:${WIN32}>,${PROJECT_BINARY_DIR}/bin,${CMAKE_CURRENT_BINARY_DIR}>)

set(TILTH_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
  "Other people's files for tests to read, which are skipped without them")

# C: each folder/test_NAME.c defines add_tests() for check.
file(GLOB c_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(REMOVE_ITEM c_tests gpu/test_failures.c)
endif()
if(WIN32)
  list(REMOVE_ITEM c_tests core/test_path_data.c core/test_save_files.c embed/test_neighbors.c)
else()
  list(REMOVE_ITEM c_tests core/test_windows_files.c)
endif()
file(GLOB support CONFIGURE_DEPENDS support/check_*.c)
add_library(tilth_test_support OBJECT ${support})
tilth_configure_target(tilth_test_support)
target_include_directories(tilth_test_support PUBLIC support)
target_link_libraries(tilth_test_support PUBLIC tilth::lua tilth_dep_check Threads::Threads m
  $<$<BOOL:${TILTH_SUBUNIT_LIBRARY}>:${TILTH_SUBUNIT_LIBRARY}>)
target_link_options(tilth_test_support INTERFACE $<$<BOOL:${MINGW}>:-static>)
foreach(file ${c_tests})
  string(REGEX REPLACE "/test_(.*)\\.c" ".\\1" name ${file})
  add_executable(tilth_test_${name} ${file})
  tilth_configure_target(tilth_test_${name})
  set_target_properties(tilth_test_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${programs})
  target_compile_definitions(tilth_test_${name} PRIVATE
    TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" DATA_FOLDER="${TILTH_TEST_DATA}")
  target_link_libraries(tilth_test_${name} PRIVATE tilth_test_support)
  add_test(NAME ${name} COMMAND tilth_test_${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE ${skipped})
endforeach()

if(TARGET tilth_test_gpu.failures)
  target_link_options(tilth_test_gpu.failures PRIVATE -Wl,--wrap=dlsym)
endif()

# Lua: each folder/test_NAME.lua runs in a host that drives games through the public headers.
add_executable(tilth_lua_host support/lua_host.c)
tilth_configure_target(tilth_lua_host)
set_target_properties(tilth_lua_host PROPERTIES
  OUTPUT_NAME lua-host RUNTIME_OUTPUT_DIRECTORY ${programs})
target_compile_definitions(tilth_lua_host PRIVATE TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(tilth_lua_host PRIVATE tilth_script)
file(GLOB lua_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.lua)
if(WIN32) # It reads the source with a shell's tools.
  list(REMOVE_ITEM lua_tests lua_bindings/test_reference.lua)
endif()
foreach(file ${lua_tests})
  string(REGEX REPLACE "/test_(.*)\\.lua" ".\\1" name ${file})
  add_test(NAME ${name} COMMAND tilth_lua_host ${CMAKE_CURRENT_SOURCE_DIR}/${file})
endforeach()

if(TARGET tilth_game)
  add_executable(tilth_demo_probe demo/probe.c)
  tilth_configure_target(tilth_demo_probe)
  set_target_properties(tilth_demo_probe PROPERTIES
    OUTPUT_NAME demo-probe RUNTIME_OUTPUT_DIRECTORY ${programs})
  target_link_libraries(tilth_demo_probe PRIVATE tilth_game)
endif()

# Mods: those that are bundled have their tests in their own folders, and each must pass the check.
file(GLOB mods CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/base_content/*/mod.lua ${PROJECT_SOURCE_DIR}/mods/*/mod.lua)
foreach(manifest ${mods})
  string(REGEX REPLACE "^(.*)/(.*)/mod\\.lua$" "\\2" name ${manifest})
  add_test(NAME mod.${name} COMMAND tilth_cli test ${name})
  add_test(NAME check.${name} COMMAND tilth_cli check ${name} --ticks 12)
endforeach()

# The longest start first, so that no core waits for them at the end.
set_tests_properties(mod.city mod.estates lua_bindings.memory PROPERTIES COST 1000)

add_subdirectory(cross)
add_test(NAME cross.scene COMMAND tilth_scene)

# The rest run programs of the machine that builds.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

# Shell: each folder/test_NAME.sh uses the programs as a user would.
file(GLOB shell_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.sh)
foreach(file ${shell_tests})
  string(REGEX REPLACE "/test_(.*)\\.sh" ".\\1" name ${file})
  add_test(NAME ${name}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${file} $<TARGET_FILE_DIR:tilth_cli>)
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE ${skipped} ENVIRONMENT TILTH_TEST_DATA=${TILTH_TEST_DATA})
endforeach()

add_executable(tilth_c_examples ${PROJECT_SOURCE_DIR}/docs/reference/examples.c)
tilth_configure_target(tilth_c_examples)
set_target_properties(tilth_c_examples PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${programs})
target_link_libraries(tilth_c_examples PRIVATE tilth::lua)
add_test(NAME docs.c_examples COMMAND tilth_c_examples)

add_subdirectory(bench)
add_subdirectory(fuzz)
