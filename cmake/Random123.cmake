# cutout_random123_files(RESULT) prepares the system's Random123 headers for cutout_embed(), as NAME=PATH pairs.
# Kernels include each header by name and in order, so the copies lose their quoted includes. Nothing else may go: one
# line that looks like an include closes a comment. The copies keep their BSD notice.
function(cutout_random123_files result)
    find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED
              DOC "The folder that holds Random123/ (Debian and Ubuntu: librandom123-dev)")
    foreach(header features/openclfeatures.h features/compilerfeatures.h array.h philox.h threefry.h)
        set(original ${RANDOM123_INCLUDE_DIR}/Random123/${header})
        set(copy ${CMAKE_CURRENT_BINARY_DIR}/Random123/${header})
        file(READ ${original} text)
        string(REGEX REPLACE "\n#include \"[^\"\n]*\"" "\n" text "${text}")
        file(CONFIGURE OUTPUT ${copy} CONTENT "@text@" @ONLY)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
        list(APPEND files Random123/${header}=${copy})
    endforeach()
    set(${result} ${files} PARENT_SCOPE)
endfunction()
