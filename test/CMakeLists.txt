# Unit tests run from the build. Lit's tests run an installed copy, as a user would.
cop_find_library(cmocka cmocka.h libcmocka-dev)
set(CMAKE_C_STANDARD 11)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*/*_test.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_include_directories(${name} PRIVATE unit)
  target_link_libraries(${name} PRIVATE cop_tool cop_cmocka)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# Other builds compile the fuzzers too, so that they keep compiling.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzzer.c)
foreach(source IN LISTS fuzzers)
  get_filename_component(name "${source}" NAME_WE)
  if(COP_SANITIZE MATCHES "fuzzer")
    add_executable(${name} "${source}")
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT "${source}")
  endif()
  target_link_libraries(${name} PRIVATE cop_tool)
endforeach()

# These give the linter their flags.
file(GLOB tiny ../docs/examples/tiny/*.c)
add_library(cop_linted OBJECT EXCLUDE_FROM_ALL ${tiny} bench/guard_cost.c bench/clause_cost.c
  bench/own_tensor_cost.c ../docs/examples/demo/add.c ../docs/examples/demo/main.c
  ../docs/examples/demo/relu.c ../docs/examples/own_tensor/blob.c
  ../docs/examples/own_tensor/scale.c)
target_link_libraries(cop_linted PRIVATE cop_core)

# It takes a minute over Clang's headers, so it gets the plugins as one file. Under this name, Clang's
# analyzer looks into the files that it includes.
if(TARGET CheckOpParamsTidy)
  file(GLOB plugin_sources CONFIGURE_DEPENDS ../plugin/clang/*.cpp)
  list(FILTER plugin_sources EXCLUDE REGEX "/loader.cpp$")
  list(TRANSFORM plugin_sources REPLACE ".+" "#include \"\\0\" // NOLINT(bugprone-suspicious-include)\n")
  list(JOIN plugin_sources "" includes)
  file(CONFIGURE OUTPUT UnifiedSource.cpp CONTENT "${includes}")
  add_library(cop_linted_plugins OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource.cpp")
  target_link_libraries(cop_linted_plugins PRIVATE cop_clang)
endif()

find_program(COP_PYTHON python3 HINTS /usr/bin REQUIRED)
find_file(COP_LIT NAMES lit.py lit HINTS "${cop_llvm_root}/build/utils/lit" "${cop_llvm_root}/bin"
  PATH_SUFFIXES bin)
if(NOT COP_LIT OR NOT EXISTS "${cop_llvm_root}/bin/FileCheck")
  message(FATAL_ERROR "The tests need lit and FileCheck. On Debian or Ubuntu, install llvm-${cop_llvm_major}-tools.")
endif()
configure_file(lit/lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)

add_test(NAME stage COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --prefix "${PROJECT_BINARY_DIR}/stage")
add_test(NAME lit COMMAND "${COP_PYTHON}" "${COP_LIT}" -v "${CMAKE_CURRENT_BINARY_DIR}/lit")
set_tests_properties(stage PROPERTIES FIXTURES_SETUP staged)
set_tests_properties(lit PROPERTIES FIXTURES_REQUIRED staged ENVIRONMENT PYTHONDONTWRITEBYTECODE=1)
