pkg_check_modules(floor REQUIRED IMPORTED_TARGET libpng)
target_link_libraries(${target} PRIVATE app_image PkgConfig::floor)
