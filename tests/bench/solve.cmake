target_link_libraries(${target} PRIVATE app_core)
