file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(app_base STATIC ${sources})
target_include_directories(app_base PUBLIC ..)
target_link_libraries(app_base PUBLIC Cutout::cutout PkgConfig::jansson PRIVATE m)
