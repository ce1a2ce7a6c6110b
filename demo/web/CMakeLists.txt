# The two WebAssembly programs: the demo for the page, and the libraries as a module. Both go into
# the build's folder "wasm", from which build.mjs makes the site.
find_file(TILTH_WEB_FONT DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu REQUIRED
  NO_CMAKE_FIND_ROOT_PATH DOC "The font that the page is given")
file(GLOB_RECURSE bundled CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/base_content/* ${PROJECT_SOURCE_DIR}/mods/*)

function(tilth_add_web_program target name source)
  add_executable(${target} ${source})
  tilth_configure_target(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SUFFIX .js LINK_DEPENDS "${bundled}"
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/wasm)
  target_link_options(${target} PRIVATE -O2 -sMODULARIZE -sEXPORT_NAME=create -sWASM_BIGINT
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sTOTAL_STACK=8MB -sFORCE_FILESYSTEM
    -sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0
    "SHELL:--embed-file \"${PROJECT_SOURCE_DIR}/base_content@/usr/share/tilth/base_content\""
    "SHELL:--embed-file \"${PROJECT_SOURCE_DIR}/mods@/usr/share/tilth/mods\"" ${ARGN})
endfunction()

# What SDL's sound calls from JavaScript.
file(CONFIGURE OUTPUT for_sound.json CONTENT [=[["$autoResumeAudioContext", "$dynCall"]]=])
tilth_add_web_program(tilth_page demo page/bridge.c -sENVIRONMENT=web -lidbfs.js -sINVOKE_RUN=0
  -sEXPORTED_RUNTIME_METHODS=FS,ccall,callMain
  -sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=@${CMAKE_CURRENT_BINARY_DIR}/for_sound.json
  "SHELL:--embed-file \"${TILTH_WEB_FONT}@/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf\"")
target_link_libraries(tilth_page PRIVATE tilth_game)

set(exports _malloc _free)
foreach(header core/include/tilth/tilth.h lua_bindings/include/tilth/mods.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${header})
  file(READ ${PROJECT_SOURCE_DIR}/${header} text)
  string(REGEX MATCHALL "\nTILTH_API [^(]*\\(" calls "${text}")
  list(TRANSFORM calls REPLACE ".*[ *\n](tilth_[a-z0-9_]+)\\($" "_\\1")
  list(APPEND exports ${calls})
endforeach()
list(JOIN exports , exports)
tilth_add_web_program(tilth_module tilth module/bridge.c --no-entry -sENVIRONMENT=web
  -sALLOW_TABLE_GROWTH -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=FS,ccall,addFunction,UTF8ToString)
target_link_libraries(tilth_module PRIVATE tilth::lua)
