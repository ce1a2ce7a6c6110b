if(TILTH_CLI OR TILTH_DEMO)
  pkg_check_modules(TILTH_ZIP REQUIRED IMPORTED_TARGET GLOBAL libzip>=1.5)
  add_library(tilth_options STATIC archives.c shared_flags.c outputs.c)
  tilth_configure_target(tilth_options)
  target_include_directories(tilth_options PUBLIC .)
  target_link_libraries(tilth_options
    PUBLIC tilth::lua PkgConfig::TILTH_JANSSON PkgConfig::TILTH_PNG m PRIVATE PkgConfig::TILTH_ZIP)
endif()

if(TILTH_CLI)
  pkg_check_modules(TILTH_FORMATS REQUIRED IMPORTED_TARGET GLOBAL
    expat>=2.4 yaml-0.1 zlib libzstd libzip)
  file(GLOB script_sources CONFIGURE_DEPENDS script/*.c)
  add_library(tilth_script STATIC ${script_sources} progress.c ../draw/png_decoder.c)
  target_include_directories(tilth_script PRIVATE ..)
  tilth_embed_lua(tilth_script ${CMAKE_CURRENT_SOURCE_DIR} script/script.h script_embedded_module)
  tilth_configure_target(tilth_script)
  target_link_libraries(tilth_script
    PUBLIC tilth_options tilth_stock_lua PRIVATE PkgConfig::TILTH_FORMATS)

  add_executable(tilth_cli animation.c csv.c main.c map_image.c run.c)
  tilth_configure_target(tilth_cli)
  set_target_properties(tilth_cli PROPERTIES OUTPUT_NAME tilth)
  target_link_libraries(tilth_cli PRIVATE tilth_script PkgConfig::TILTH_FORMATS)
endif()
