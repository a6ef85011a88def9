cmake_minimum_required(VERSION 3.20)
project(CheckOpParams VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "Checks and guards the parameters of C tensor operators")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" cop_is_top_level)
if(CMAKE_CROSSCOMPILING)
  set(cop_is_native OFF)
else()
  set(cop_is_native ON)
endif()
option(COP_BUILD_TOOLS "Build the checker and the Clang plugins, not only the runtime" ${cop_is_native})
option(COP_BUILD_TESTS "Build the tests" OFF)
option(COP_INSTALL "Install and package" ${cop_is_top_level})
option(COP_STRICT "Treat compiler warnings as errors" OFF)
set(COP_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(cop_is_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

# One library folder on every system keeps pkg-config's path easy to give.
if(cop_is_top_level)
  set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries go, under the prefix")
endif()
include(GNUInstallDirs)

if(cop_is_top_level AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wcast-qual
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>" "$<$<BOOL:${COP_STRICT}>:-Werror>")
endif()

add_subdirectory(lib)
if(COP_BUILD_TOOLS)
  add_subdirectory(plugin)
endif()
include(plugin/cmake/CheckOpParamsGuard.cmake)
if(COP_INSTALL)
  include(plugin/cmake/Install.cmake)
endif()
if(COP_BUILD_TESTS AND COP_BUILD_TOOLS)
  enable_testing()
  add_subdirectory(test)
endif()
