target_sources(${target} PRIVATE ../editor/waiting.c)
target_link_libraries(${target} PRIVATE app_core)
