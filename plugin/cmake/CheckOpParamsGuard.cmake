# check_op_params(TARGET) links the runtime, and guards the target's ops in the compile.
#
# It takes the plugin where the compiler is the Clang that the plugin was built for, and the
# launcher otherwise. A launcher that the target has, such as ccache, stays, and runs inside ours.

set(CHECK_OP_PARAMS_EXECUTABLE "" CACHE FILEPATH
  "The host's check-op-params, for a build that has only the runtime")

# The path of a target's file, which a launcher needs before generation.
function(_cop_tool_path out)
  get_target_property(is_imported CheckOpParams::tool IMPORTED)
  if(is_imported)
    get_target_property(path CheckOpParams::tool LOCATION)
  else()
    get_property(path GLOBAL PROPERTY COP_BUILT_TOOL)
  endif()
  set(${out} "${path}" PARENT_SCOPE)
endfunction()

function(_cop_can_take_plugin language out)
  get_property(major GLOBAL PROPERTY COP_LLVM_MAJOR)
  get_property(bindir GLOBAL PROPERTY COP_LLVM_BINDIR)
  set(${out} OFF PARENT_SCOPE)
  if(NOT TARGET CheckOpParams::plugin OR NOT CMAKE_${language}_COMPILER_ID STREQUAL "Clang" OR
     NOT CMAKE_${language}_COMPILER_VERSION MATCHES "^${major}\\.")
    return()
  endif()
  # Another vendor's build of the same version may not load it.
  file(REAL_PATH "${CMAKE_${language}_COMPILER}" theirs)
  file(REAL_PATH "${bindir}/clang" ours)
  if(theirs STREQUAL ours)
    set(${out} ON PARENT_SCOPE)
  endif()
endfunction()

function(_cop_use_launcher target language)
  if(CHECK_OP_PARAMS_EXECUTABLE)
    set(tool "${CHECK_OP_PARAMS_EXECUTABLE}")
  elseif(TARGET CheckOpParams::tool)
    _cop_tool_path(tool)
    add_dependencies(${target} CheckOpParams::tool)
  else()
    find_program(COP_FOUND_EXECUTABLE check-op-params NO_CMAKE_FIND_ROOT_PATH)
    if(NOT COP_FOUND_EXECUTABLE)
      message(FATAL_ERROR "check_op_params(${target}) needs the check-op-params program. Install it, "
                          "or name it with -DCHECK_OP_PARAMS_EXECUTABLE=PATH.")
    endif()
    set(tool "${COP_FOUND_EXECUTABLE}")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Make|Ninja")
    message(FATAL_ERROR "check_op_params(${target}) needs a Makefile or Ninja generator. With "
                        "${CMAKE_GENERATOR}, run 'check-op-params inject' and link CheckOpParams::runtime.")
  endif()
  get_target_property(own ${target} ${language}_COMPILER_LAUNCHER)
  if(NOT own)
    set(own "")
  endif()
  if(NOT tool IN_LIST own)
    set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER "${tool}" cc ${own})
  endif()
endfunction()

# Runs when the whole project is read, so that a launcher which is set later cannot replace ours.
function(_cop_keep_launcher target language)
  get_target_property(own ${target} ${language}_COMPILER_LAUNCHER)
  if(NOT own MATCHES "check-op-params[^;]*;cc")
    _cop_use_launcher(${target} ${language})
  endif()
endfunction()

function(check_op_params target)
  if(ARGN OR NOT TARGET ${target})
    message(FATAL_ERROR "check_op_params takes the name of one target, not '${ARGV}'.")
  endif()
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    message(FATAL_ERROR "${target} compiles nothing. Call check_op_params on each target that uses it.")
  endif()

  # As properties, these suit both forms of the project's own target_link_libraries.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES CheckOpParams::runtime)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES CheckOpParams::runtime)

  # Launchers are left out of compile_commands.json, so this tells `check` and editors instead.
  target_compile_definitions(${target} PRIVATE COP_AUTO_INJECT)

  foreach(language C CXX)
    _cop_can_take_plugin(${language} takes_plugin)
    if(takes_plugin)
      target_compile_options(${target} PRIVATE
        "$<$<COMPILE_LANGUAGE:${language}>:-fplugin=$<TARGET_FILE:CheckOpParams::plugin>>")
      add_dependencies(${target} CheckOpParams::plugin)
    else()
      _cop_use_launcher(${target} ${language})
      cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                                CALL _cop_keep_launcher [[${target}]] ${language})")
    endif()
  endforeach()
endfunction()
