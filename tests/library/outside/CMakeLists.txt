# A project of someone else's. It finds an installed cutout, or fetches the repository at CUTOUT_URL.
cmake_minimum_required(VERSION 3.21)
project(Outside LANGUAGES CXX)

if(CUTOUT_URL)
    include(FetchContent)
    FetchContent_Declare(Cutout GIT_REPOSITORY ${CUTOUT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(Cutout)
else()
    find_package(Cutout 0.1 REQUIRED)
endif()

add_executable(outside main.cpp)
target_link_libraries(outside PRIVATE Cutout::cutout)
