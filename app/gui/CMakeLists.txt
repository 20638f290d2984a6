pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2>=2.0.22 SDL2_ttf>=2.0.18)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(cutout-gui ${sources})
target_link_libraries(cutout-gui PRIVATE app_core PkgConfig::sdl)
set(assets ${PROJECT_SOURCE_DIR}/assets)
cutout_embed(cutout-gui window_assets
    regular=${assets}/fonts/Inter-Regular.otf
    semibold=${assets}/fonts/Inter-SemiBold.otf
    icon=${assets}/cutout.png)
add_dependencies(cutout cutout-gui)
