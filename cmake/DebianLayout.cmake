# CPack runs this on the staged files of the .deb, to put them where and as Debian expects them.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)

function(compress path)
    execute_process(COMMAND gzip --best --no-name ${path} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(COPY_FILE ${share}/doc/cutout/NOTICES.md ${share}/doc/cutout/copyright)
file(RENAME ${share}/doc/cutout/CHANGELOG.md ${share}/doc/cutout/changelog)
compress(${share}/doc/cutout/changelog)

if(EXISTS ${share}/../bin/cutout)
    compress(${share}/man/man1/cutout.1)
    file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()
if(EXISTS ${share}/../bin/cutout-gui)
    file(CREATE_LINK cutout.1.gz ${share}/man/man1/cutout-gui.1.gz SYMBOLIC)
endif()
