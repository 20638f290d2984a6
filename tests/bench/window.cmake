target_sources(${target} PRIVATE window/floor.c ../editor/waiting.c)
target_link_libraries(${target} PRIVATE app_core)
