# The checker: libraries for each layer, the command, and the plugins.
include(cmake/ChooseLLVM.cmake)
find_package(Threads REQUIRED)

function(cop_find_library name header package)
  find_path(COP_${name}_INCLUDE_DIR ${header})
  find_library(COP_${name}_LIBRARY ${name})
  if(NOT COP_${name}_INCLUDE_DIR OR NOT COP_${name}_LIBRARY)
    message(FATAL_ERROR "The ${name} library was not found. On Debian or Ubuntu, install ${package}.")
  endif()
  add_library(cop_${name} INTERFACE)
  target_include_directories(cop_${name} SYSTEM INTERFACE "${COP_${name}_INCLUDE_DIR}")
  target_link_libraries(cop_${name} INTERFACE "${COP_${name}_LIBRARY}")
endfunction()
cop_find_library(jansson jansson.h libjansson-dev)
cop_find_library(yaml yaml.h libyaml-dev)

# A library of the sources of some folders.
function(cop_add_library name)
  list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
endfunction()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The tools have their own copy of the runtime, whatever flags the users' copy is built with.
get_target_property(runtime_sources check_op_params SOURCES)
list(TRANSFORM runtime_sources PREPEND "${PROJECT_SOURCE_DIR}/lib/")
add_library(cop_runtime STATIC ${runtime_sources})
target_include_directories(cop_runtime PUBLIC "${PROJECT_SOURCE_DIR}/lib")
if(COP_SANITIZE)
  target_compile_options(cop_runtime PUBLIC
    "$<$<COMPILE_LANGUAGE:C>:-fsanitize=${COP_SANITIZE};-fno-sanitize-recover=all;-fno-omit-frame-pointer>")
  target_link_options(cop_runtime PUBLIC -fsanitize=${COP_SANITIZE})
endif()

# The core needs no Clang, and serves the plugins too. The rest is the command's.
cop_add_library(cop_core support model findings contract contract/syntax contract/meaning
  contract/checks analysis analysis/flow analysis/symbolic analysis/summaries analysis/contracts
  analysis/calls analysis/trials analysis/remedies analysis/faults analysis/infer stubs rules)
cop_add_library(cop_tool commands libclang project fuzz/calls fuzz/plan fuzz/running fuzz/texts
  fuzz/mending fuzz cli launcher lsp)
target_link_libraries(cop_core PUBLIC cop_runtime cop_yaml cop_jansson Threads::Threads m)
target_link_libraries(cop_tool PUBLIC cop_core "${cop_llvm_library}")
target_include_directories(cop_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(cop_core PUBLIC _GNU_SOURCE COP_VERSION="${PROJECT_VERSION}")
target_include_directories(cop_tool SYSTEM PRIVATE "${cop_llvm_root}/include")
file(RELATIVE_PATH include_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(preload_folder "${CMAKE_INSTALL_FULL_LIBDIR}/check-op-params")
file(RELATIVE_PATH preload_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${preload_folder}")
file(RELATIVE_PATH library_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
target_compile_definitions(cop_tool PRIVATE
  COP_PRELOAD_FROM_BIN="${preload_from_bin}" COP_PRELOAD_NAME="$<TARGET_FILE_NAME:CheckOpParamsPreload>"
  COP_INCLUDE_FROM_BIN="${include_from_bin}" COP_CLANG_RESOURCE_DIR="${cop_llvm_resource_dir}"
  COP_LLVM_ROOT="${cop_llvm_root}" COP_LLVM_MAJOR="${cop_llvm_major}"
  COP_FUZZ_LIBRARY_FROM_BIN="${library_from_bin}/$<TARGET_FILE_NAME:check_op_params_fuzz>")

# The command finds its header from its own place, so the build tree has one there too.
add_executable(check-op-params cli/main.c)
add_executable(CheckOpParams::tool ALIAS check-op-params)
target_link_libraries(check-op-params PRIVATE cop_tool)
set_target_properties(check-op-params PROPERTIES
  EXPORT_NAME tool RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>" INSTALL_RPATH_USE_LINK_PATH ON)
get_filename_component(build_include "${PROJECT_BINARY_DIR}/bin/${include_from_bin}" ABSOLUTE)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/lib" "${build_include}" SYMBOLIC)

# The launcher loads this into compilers, so it links nothing of ours and has no sanitizer.
add_library(CheckOpParamsPreload MODULE launcher/preload/preload.c)
target_include_directories(CheckOpParamsPreload PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(CheckOpParamsPreload PRIVATE _GNU_SOURCE)
target_compile_options(CheckOpParamsPreload PRIVATE -fno-builtin)
target_link_libraries(CheckOpParamsPreload PRIVATE ${CMAKE_DL_LIBS})
get_filename_component(build_preload "${PROJECT_BINARY_DIR}/bin/${preload_from_bin}" ABSOLUTE)
set_target_properties(CheckOpParamsPreload PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "$<1:${build_preload}>")
add_dependencies(check-op-params CheckOpParamsPreload)

# `fuzz` links this with the users' ops. It has no sanitizer, and no lines for a stack to show.
cop_add_library(check_op_params_fuzz fuzz/calls fuzz/harness)
target_sources(check_op_params_fuzz PRIVATE ${runtime_sources})
target_include_directories(check_op_params_fuzz PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/lib")
target_compile_definitions(check_op_params_fuzz PRIVATE _GNU_SOURCE)
target_compile_options(check_op_params_fuzz PRIVATE -O2 -g0 -fno-lto -fexceptions -U_FORTIFY_SOURCE)
get_filename_component(build_library "${PROJECT_BINARY_DIR}/bin/${library_from_bin}" ABSOLUTE)
set_target_properties(check_op_params_fuzz PROPERTIES
  C_VISIBILITY_PRESET default ARCHIVE_OUTPUT_DIRECTORY "$<1:${build_library}>")
add_dependencies(check-op-params check_op_params_fuzz)

set_property(GLOBAL PROPERTY COP_LLVM_MAJOR ${cop_llvm_major})
set_property(GLOBAL PROPERTY COP_LLVM_BINDIR "${cop_llvm_root}/bin")
set_property(GLOBAL PROPERTY COP_BUILT_TOOL "${PROJECT_BINARY_DIR}/bin/check-op-params")
set(cop_llvm_root "${cop_llvm_root}" PARENT_SCOPE)
set(cop_llvm_major "${cop_llvm_major}" PARENT_SCOPE)
set(cop_llvm_resource_dir "${cop_llvm_resource_dir}" PARENT_SCOPE)
if(COP_BUILD_PLUGINS)
  add_subdirectory(clang)
endif()
