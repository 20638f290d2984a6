pkg_check_modules(sdl REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.22 SDL2_ttf>=2.0.18)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(app_gui STATIC ${sources})
target_link_libraries(app_gui PUBLIC app_core PkgConfig::sdl)
find_package(X11)
target_compile_definitions(app_gui PRIVATE HAS_X11=$<BOOL:${X11_FOUND}>)
if(X11_FOUND)
    target_link_libraries(app_gui PRIVATE X11::X11)
endif()
set(assets ${PROJECT_SOURCE_DIR}/assets)
cutout_embed(app_gui window_assets
    regular=${assets}/fonts/Inter-Regular.otf
    semibold=${assets}/fonts/Inter-SemiBold.otf
    icon=${assets}/cutout.png)

add_executable(cutout-gui main.c)
target_link_libraries(cutout-gui PRIVATE app_gui)
add_dependencies(cutout cutout-gui)
