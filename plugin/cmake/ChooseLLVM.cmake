# Chooses the newest LLVM from 14 to 22 that has libclang's header and library.
#
# Reads COP_LLVM_ROOT, Clang_DIR or LLVM_DIR, if one is set. Sets cop_llvm_root, cop_llvm_major,
# cop_llvm_library and cop_llvm_resource_dir. Clang's own CMake package is not used: it takes the
# oldest LLVM, and fails unless every package that it lists is installed.

set(COP_LLVM_ROOT "" CACHE PATH "The prefix of the LLVM to build against; empty for the newest")

function(cop_try_llvm root)
  file(GLOB resource_headers "${root}/lib*/clang/*/include/stddef.h")
  file(GLOB libraries "${root}/lib*/libclang.so" "${root}/lib*/libclang.so.1")
  if(NOT EXISTS "${root}/include/clang-c/Index.h" OR NOT libraries OR NOT resource_headers)
    return()
  endif()
  list(SORT resource_headers COMPARE NATURAL ORDER DESCENDING)
  list(GET resource_headers 0 header)
  string(REGEX MATCH "^(.*/clang/([0-9]+)[^/]*)/include/stddef.h$" matched "${header}")
  if(CMAKE_MATCH_2 GREATER_EQUAL 14 AND CMAKE_MATCH_2 LESS_EQUAL 22)
    # An LLVM that can also build and load the plugins beats a newer one that cannot.
    set(score ${CMAKE_MATCH_2})
    if(EXISTS "${root}/include/clang/AST/AST.h" AND EXISTS "${root}/include/llvm/ADT/StringRef.h")
      math(EXPR score "${score} + 100")
    endif()
    if(EXISTS "${root}/bin/clang")
      math(EXPR score "${score} + 50")
    endif()
    if(score GREATER cop_llvm_score)
      list(GET libraries 0 library)
      set(cop_llvm_score ${score} PARENT_SCOPE)
      set(cop_llvm_root "${root}" PARENT_SCOPE)
      set(cop_llvm_major ${CMAKE_MATCH_2} PARENT_SCOPE)
      set(cop_llvm_resource_dir "${CMAKE_MATCH_1}" PARENT_SCOPE)
      set(cop_llvm_library "${library}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

if(COP_LLVM_ROOT)
  set(cop_llvm_roots "${COP_LLVM_ROOT}")
elseif(Clang_DIR OR LLVM_DIR)
  if(Clang_DIR)
    file(REAL_PATH "${Clang_DIR}" cop_llvm_package)
  else()
    file(REAL_PATH "${LLVM_DIR}" cop_llvm_package)
  endif()
  get_filename_component(cop_llvm_roots "${cop_llvm_package}/../../.." ABSOLUTE)
else()
  file(GLOB cop_llvm_roots /usr/lib/llvm-* /usr/lib*/llvm[0-9]* /usr/lib/llvm/* /usr/local/llvm*)
  list(APPEND cop_llvm_roots ${CMAKE_PREFIX_PATH} $ENV{CONDA_PREFIX} /usr/local /usr)
endif()

set(cop_llvm_score 0)
foreach(root IN LISTS cop_llvm_roots)
  cop_try_llvm("${root}")
endforeach()
if(cop_llvm_score EQUAL 0)
  message(FATAL_ERROR
    "No libclang from LLVM 14 to 22 was found in: ${cop_llvm_roots}\n"
    "On Debian or Ubuntu, install libclang-19-dev and llvm-19-dev (or another version); on Fedora, "
    "clang-devel and llvm-devel. -DCOP_LLVM_ROOT=PREFIX names one elsewhere, and "
    "-DCOP_BUILD_TOOLS=OFF builds the runtime alone.")
endif()
message(STATUS "Using LLVM ${cop_llvm_major} in ${cop_llvm_root}")
