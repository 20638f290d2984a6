# cutout_embed(TARGET TABLE NAME=PATH...) compiles files into TARGET as
#     const struct cutout_embedded_file { const char *name; const unsigned char *bytes; size_t size; } TABLE[];
# A null name ends the table, and a zero byte follows each file.
function(cutout_embed target table)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${table}.c)
    list(TRANSFORM ARGN REPLACE "^[^=]*=" "" OUTPUT_VARIABLE paths)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DTABLE=${table} -DOUTPUT=${output} "-DFILES=${ARGN}"
                -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    set(text "#include <stddef.h>\n")
    set(index 0)
    foreach(file IN LISTS FILES)
        string(REGEX MATCH "^([^=]*)=(.*)$" _ "${file}")
        string(APPEND rows "    {\"${CMAKE_MATCH_1}\", file${index}, sizeof file${index} - 1},\n")
        file(READ "${CMAKE_MATCH_2}" bytes HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
        string(APPEND text "static const unsigned char file${index}[] = {${bytes}0};\n")
        math(EXPR index "${index} + 1")
    endforeach()
    file(WRITE ${OUTPUT} "${text}"
         "const struct cutout_embedded_file { const char *name; const unsigned char *bytes; size_t size; } "
         "${TABLE}[] = {\n${rows}    {NULL, NULL, 0}};\n")
endif()
