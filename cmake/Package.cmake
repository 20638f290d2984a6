# The targets `package`, a .deb, and `package_source`, a .tar.gz.
set(CPACK_PACKAGE_NAME cutout)
set(CPACK_PACKAGE_CONTACT "The cutout project" CACHE STRING "The maintainer named in the .deb")
set(CPACK_PACKAGE_DESCRIPTION "A command, a window and a C library that cut out photos on a GPU or a CPU,
through OpenCL. A hint is a box, a few strokes, a trimap, or nothing.")
set(CPACK_STRIP_FILES ON)

set(CPACK_GENERATOR DEB)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ocl-icd-opencl-dev, zenity") # for linking the library; the desktop's file dialog

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME cutout-${PROJECT_VERSION})
function(escape_for_regex result text)
    string(REGEX REPLACE "[][+.*?()^$|\\]" "\\\\\\0" escaped ${text})
    set(${result} ${escaped} PARENT_SCOPE)
endfunction()
escape_for_regex(source_pattern ${PROJECT_SOURCE_DIR})
escape_for_regex(binary_pattern ${PROJECT_BINARY_DIR})
set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/build[^/]*/" "^${binary_pattern}/" "/__pycache__/"
    "^${source_pattern}/\\.git(/|$)" "/\\.(mypy|ruff)_cache/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
