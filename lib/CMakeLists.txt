# The runtime. This folder also works by itself, with add_subdirectory or as a project.
cmake_minimum_required(VERSION 3.20)
project(CheckOpParamsRuntime LANGUAGES C)

option(COP_FREESTANDING "Build the runtime without thread-local storage, stdio or abort" OFF)

add_library(check_op_params STATIC
  cop_dlpack.c cop_error.c cop_inline.c cop_kernel_name.c cop_lists.c cop_message.c cop_names.c
  cop_numbers.c cop_profiles.c cop_shapes.c cop_tensor.c cop_unmet.c cop_values.c cop_views.c)
add_library(CheckOpParams::runtime ALIAS check_op_params)
set_target_properties(check_op_params PROPERTIES EXPORT_NAME runtime C_STANDARD 99)
target_include_directories(check_op_params PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")

# So that --gc-sections leaves a program only what its guards use.
target_compile_options(check_op_params PRIVATE
  "$<$<C_COMPILER_ID:GNU,Clang>:-ffunction-sections;-fdata-sections>")

if(COP_FREESTANDING OR CMAKE_SYSTEM_NAME STREQUAL "Generic")
  target_compile_definitions(check_op_params PRIVATE COP_FREESTANDING)
else()
  # It is linked into shared libraries, and a C++ handler may throw through it.
  set_target_properties(check_op_params PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(check_op_params PRIVATE "$<$<C_COMPILER_ID:GNU,Clang>:-fexceptions>")
endif()
