find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_subdirectory(base)
add_subdirectory(image)

# All but main and the window, so that the window and the tests can link it.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/app/(base|gui|image)/[^/]*$")
add_library(app_core STATIC ${sources})
target_link_libraries(app_core PUBLIC app_image PRIVATE PkgConfig::xxhash)
target_compile_definitions(app_core PRIVATE CUTOUT_GUI=$<BOOL:${CUTOUT_GUI}>)

add_executable(cutout main.c)
target_link_libraries(cutout PRIVATE app_core)
if(CUTOUT_GUI)
    add_subdirectory(gui)
endif()

set(share ${PROJECT_BINARY_DIR}/share)
file(MAKE_DIRECTORY ${share})
add_custom_command(
    OUTPUT ${share}/cutout.1 ${share}/cutout.bash ${share}/_cutout ${share}/cutout.fish
    COMMAND cutout manual man > ${share}/cutout.1
    COMMAND cutout manual bash > ${share}/cutout.bash
    COMMAND cutout manual zsh > ${share}/_cutout
    COMMAND cutout manual fish > ${share}/cutout.fish
    DEPENDS cutout
    VERBATIM)
add_custom_target(manual ALL DEPENDS ${share}/cutout.1)
