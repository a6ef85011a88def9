# The two plugins. They link no Clang library: each takes those symbols from the program that loads it.
if(NOT EXISTS "${cop_llvm_root}/include/clang/AST/AST.h" OR NOT EXISTS "${cop_llvm_root}/include/llvm/ADT/StringRef.h")
  message(FATAL_ERROR "The plugins need Clang's and LLVM's C++ headers. On Debian or Ubuntu, install "
    "libclang-${cop_llvm_major}-dev and llvm-${cop_llvm_major}-dev; or give -DCOP_BUILD_PLUGINS=OFF.")
endif()

# Clang's headers take nearly all of the time, so each target parses them once.
set(CMAKE_UNITY_BUILD ON)

add_library(cop_clang OBJECT reader.cpp reader_bodies.cpp reader_globals.cpp reader_types.cpp)
target_link_libraries(cop_clang PUBLIC cop_core)
target_include_directories(cop_clang SYSTEM PUBLIC "${cop_llvm_root}/include")
target_compile_features(cop_clang PUBLIC cxx_std_17)
target_compile_options(cop_clang PUBLIC -fno-rtti -fno-exceptions -fvisibility-inlines-hidden)

# A plugin is a small loader, which checks its host's version, and a body in a folder beside it.
# Each keeps its symbols to itself, so that one program can load both.
function(cop_add_plugin name)
  add_library(${name}Body MODULE ${ARGN})
  target_link_libraries(${name}Body PRIVATE cop_clang)
  target_link_options(${name}Body PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  set_target_properties(${name}Body PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib/check-op-params>")

  add_library(${name} MODULE loader.cpp)
  add_dependencies(${name} ${name}Body)
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
  target_compile_definitions(${name} PRIVATE COP_VERSION="${PROJECT_VERSION}" COP_LLVM_MAJOR="${cop_llvm_major}"
    COP_BODY="check-op-params/${name}Body.so")
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
endfunction()

cop_add_plugin(CheckOpParams plugin.cpp injector.cpp marker_remover.cpp token_watcher.cpp)
set_target_properties(CheckOpParams PROPERTIES EXPORT_NAME plugin)
add_library(CheckOpParams::plugin ALIAS CheckOpParams)

if(EXISTS "${cop_llvm_root}/include/clang-tidy/ClangTidyCheck.h")
  cop_add_plugin(CheckOpParamsTidy tidy.cpp)
else()
  message(WARNING "This LLVM has no clang-tidy headers, so CheckOpParamsTidy.so is not built.")
endif()
