# The runtime. This folder also works by itself, with add_subdirectory or as a project.
cmake_minimum_required(VERSION 3.20)
project(CheckOpParamsRuntime LANGUAGES C)

option(COP_FREESTANDING "Build the runtime without thread-local storage, stdio or abort" OFF)
option(COP_HIDE_RUNTIME "Keep the static runtime's symbols out of the exports of libraries that link it" OFF)

function(_cop_add_runtime target type name)
  add_library(${target} ${type} ${ARGN}
    lists/lists.c lists/shapes.c
    reporting/details.c reporting/endings.c reporting/error.c reporting/quiet.c reporting/reals.c
    reporting/reasons.c reporting/writer.c
    tensors/data.c tensors/dims.c tensors/dlpack.c tensors/names.c tensors/profiles.c tensors/tensor.c
    tensors/views.c
    values/arithmetic.c values/attributes.c values/kernel_name.c values/truncate.c)
  add_library(CheckOpParams::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} C_STANDARD 99)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")

  # So that --gc-sections leaves a program only what its guards use.
  target_compile_options(${target} PRIVATE "$<$<C_COMPILER_ID:GNU,Clang>:-ffunction-sections;-fdata-sections>")
endfunction()

_cop_add_runtime(check_op_params STATIC runtime)
if(COP_HIDE_RUNTIME)
  set_target_properties(check_op_params PROPERTIES C_VISIBILITY_PRESET hidden)
endif()

if(COP_FREESTANDING OR CMAKE_SYSTEM_NAME STREQUAL "Generic")
  target_compile_definitions(check_op_params PRIVATE COP_FREESTANDING)
  return()
endif()

# Under a name of its own, so that -lcheck_op_params is always the static one.
if(NOT COP_INSTALL)
  set(cop_on_demand EXCLUDE_FROM_ALL)
endif()
_cop_add_runtime(check_op_params_shared SHARED shared_runtime ${cop_on_demand})
set_target_properties(check_op_params_shared PROPERTIES SOVERSION 2 C_VISIBILITY_PRESET default)

# Both go into shared libraries, and a C++ handler may throw through them.
foreach(target check_op_params check_op_params_shared)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE "$<$<C_COMPILER_ID:GNU,Clang>:-fexceptions>")
endforeach()
