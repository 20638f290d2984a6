# cutout_embed_profile(TARGET PATH) compiles a JSON profile into TARGET as cutout_builtin_profile().
# The weights are taken in the file's order; a test checks their names against the engine's.
function(cutout_embed_profile target path)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/builtin_profile.c)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DINPUT=${path} -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${path} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()

# Sets RESULT to the C initialiser of the list of numbers that the remaining arguments lead to in JSON.
function(profile_numbers result json)
    string(JSON numbers GET "${json}" ${ARGN})
    string(REGEX MATCHALL "[-0-9][-+.0-9eE]*" numbers "${numbers}")
    if(numbers STREQUAL "")
        set(numbers 0)
    endif()
    list(TRANSFORM numbers PREPEND "(float)")
    list(JOIN numbers ", " numbers)
    set(${result} "{${numbers}}" PARENT_SCOPE)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    file(READ ${INPUT} json)
    # string(JSON) sorts an object's members, so the objects of weights become arrays first.
    string(REGEX REPLACE "{([^][{}]*)}" "[\\1]" json "${json}")
    string(REGEX REPLACE "\"[^\"]*\" *: *([-0-9][-+.0-9eE]*)" "\\1" json "${json}")
    string(REGEX REPLACE "^.*\"models\" *:(.*})[^}]*}[^}]*$" "\\1" json "${json}")

    set(text "#include <cutout/profile.h>\n\nstatic const cutout_profile builtin = {.models = {\n")
    string(JSON kinds LENGTH "${json}")
    foreach(kind_number RANGE 1 ${kinds})
        math(EXPR index "${kind_number} - 1")
        string(JSON kind MEMBER "${json}" ${index})
        string(TOUPPER ${kind} constant)
        string(APPEND text "    [CUTOUT_HINT_${constant}] = {.rounds = {\n")
        string(JSON rounds LENGTH "${json}" ${kind} rounds)
        math(EXPR last "${rounds} - 1")
        foreach(round RANGE ${last})
            profile_numbers(weights "${json}" ${kind} rounds ${round} weights)
            profile_numbers(thresholds "${json}" ${kind} rounds ${round} thresholds)
            string(APPEND text "        {.weights = ${weights}, .thresholds = ${thresholds}},\n")
        endforeach()
        string(APPEND text "    },\n")
        foreach(features boundary search confidence)
            profile_numbers(weights "${json}" ${kind} ${features})
            string(APPEND text "    .${features} = ${weights},\n")
        endforeach()
        string(APPEND text "    },\n")
    endforeach()
    file(WRITE ${OUTPUT} "${text}}};\n\n"
         "const cutout_profile *cutout_builtin_profile(void) {\n    return &builtin;\n}\n")
endif()
