cmake_minimum_required(VERSION 3.20)
project(tiny C CXX)

add_library(tiny buffers.c nodes.c tensors.c trace.cpp)

enable_testing()
add_executable(tiny_test tests/test.cpp)
target_link_libraries(tiny_test PRIVATE tiny)
add_test(NAME tiny COMMAND tiny_test)
