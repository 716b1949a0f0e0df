cmake_minimum_required(VERSION 3.16)
project(lodestar_adapter CXX)

# A fused multiply-add rounds differently. Your port needs this flag too, so it comes first.
if(NOT MSVC)
  add_compile_options(-ffp-contract=off)
endif()

find_package(nlohmann_json 3 REQUIRED)

add_executable(adapter adapter.cpp)
target_compile_features(adapter PRIVATE cxx_std_17)
target_link_libraries(adapter PRIVATE nlohmann_json::nlohmann_json)
# The generator expression stops Visual Studio and Xcode from adding a Release folder.
set_target_properties(adapter PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")

# add_subdirectory(.. port EXCLUDE_FROM_ALL)
# target_link_libraries(adapter PRIVATE your_port)
