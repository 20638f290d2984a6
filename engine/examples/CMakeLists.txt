file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS examples)
    get_filename_component(name ${source} NAME_WE)
    string(REPLACE _ - name example-${name})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE Cutout::cutout)
endforeach()

add_subdirectory(boson_sampling)
