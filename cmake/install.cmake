# What is installed, the files by which other builds find it, and the packages.
include(CMakePackageConfigHelpers)

set(data ${CMAKE_INSTALL_DATADIR}/tilth)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/tilth)
set(libraries core)
install(DIRECTORY core/include/tilth TYPE INCLUDE)
if(TILTH_LUA)
  list(APPEND libraries lua)
  install(DIRECTORY lua_bindings/include/tilth TYPE INCLUDE)
  install(DIRECTORY base_content mods DESTINATION ${data})
  install(DIRECTORY lua_bindings/types DESTINATION ${data}
    PATTERN native.lua EXCLUDE PATTERN host.lua EXCLUDE)
endif()
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY demo/embed DESTINATION ${CMAKE_INSTALL_DOCDIR}/demo) # where the manual's links lead
install(FILES README.md LICENSE TYPE DOC)

foreach(kind ${tilth_kinds})
  foreach(name ${libraries})
    install(TARGETS tilth_${name}_${kind} EXPORT tilth_${kind})
  endforeach()
  install(EXPORT tilth_${kind} NAMESPACE tilth:: FILE tilth-${kind}.cmake DESTINATION ${package})
endforeach()
get_property(core_needs GLOBAL PROPERTY tilth_core_needs)
get_property(lua_needs GLOBAL PROPERTY tilth_lua_needs)
set(tilth_static_needs ${core_needs} ${lua_needs})
configure_file(cmake/tilth-config.cmake.in tilth-config.cmake @ONLY)
write_basic_package_version_file(tilth-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/tilth-config.cmake
  ${PROJECT_BINARY_DIR}/tilth-config-version.cmake DESTINATION ${package})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE headers_from_libraries)
function(tilth_install_pkg_config file library description requires needs)
  list(TRANSFORM needs REPLACE ".*=" "-l")
  list(JOIN needs " " private_libraries)
  configure_file(cmake/tilth.pc.in ${file}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${file}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
tilth_install_pkg_config(tilth tilth "${PROJECT_DESCRIPTION}" "" "${core_needs}")
if(TILTH_LUA)
  tilth_install_pkg_config(tilth-lua tilth_lua "Lua mods for Tilth" tilth "${lua_needs}")
endif()

# A manual page is the program's own help, so the two cannot part.
function(tilth_install_program target section summary)
  get_target_property(program ${target} OUTPUT_NAME)
  set(page ${PROJECT_BINARY_DIR}/${program}.${section})
  install(TARGETS ${target})
  if(BUILD_SHARED_LIBS)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
      BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE way)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${way})
  endif()
  if(NOT CMAKE_CROSSCOMPILING)
    install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${CMAKE_COMMAND}\"
      \"-DPROGRAM=$<TARGET_FILE:${target}>\" -DSECTION=${section} \"-DSUMMARY=${summary}\"
      -DVERSION=${PROJECT_VERSION} \"-DOUTPUT=${page}\"
      -P \"${PROJECT_SOURCE_DIR}/cmake/manual_page.cmake\")")
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
  endif()
endfunction()
if(TARGET tilth_cli)
  tilth_install_program(tilth_cli 1 "run, test and check mods of tile worlds")
endif()
if(TARGET tilth_demo)
  tilth_install_program(tilth_demo 6 "play a tile world in a window")
endif()
if(TARGET tilth_ffi)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/ffi DESTINATION ${data} PATTERN __pycache__ EXCLUDE)
endif()

# So that the manual's links lead somewhere.
install(FILES CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
foreach(folder base_content mods)
  if(UNIX AND CMAKE_HOST_UNIX AND TILTH_LUA)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DOCDIR}
      OUTPUT_VARIABLE way)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
    file(CREATE_LINK ${way}/tilth/${folder} ${PROJECT_BINARY_DIR}/links/${folder} SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/links/${folder} DESTINATION ${CMAKE_INSTALL_DOCDIR})
  endif()
endforeach()

# The licenses of what is built in.
get_property(built GLOBAL PROPERTY tilth_built_sources)
while(built)
  list(POP_FRONT built name source)
  file(GLOB texts ${source}/LICENSE* ${source}/License ${source}/COPYING ${source}/expat/COPYING
    ${source}/doc/readme.html)
  if(NOT name STREQUAL "check")
    install(FILES ${texts} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses/${name})
  endif()
endwhile()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
    set(CPACK_SYSTEM_NAME windows)
  endif()
  set(CPACK_PACKAGE_CONTACT "The Tilth project")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Neither of these is linked, so they would not be found.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "liblua5.4-0, fonts-dejavu-core")
  include(CPack)
endif()
