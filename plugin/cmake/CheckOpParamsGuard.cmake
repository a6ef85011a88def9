# check_op_params(TARGET [SHARED_RUNTIME]) links the runtime, and guards the target's ops in the compile.
#
# It takes the plugin where the compiler is the Clang that the plugin was built for, and the
# launcher otherwise. A launcher that the target has, such as ccache, stays, and runs inside ours.

set(CHECK_OP_PARAMS_EXECUTABLE "" CACHE FILEPATH
  "The host's check-op-params, for a build that has only the runtime")

function(_cop_can_take_plugin language out)
  get_property(major GLOBAL PROPERTY COP_LLVM_MAJOR)
  get_property(bindir GLOBAL PROPERTY COP_LLVM_BINDIR)
  set(${out} OFF PARENT_SCOPE)
  if(TARGET CheckOpParams::plugin AND CMAKE_${language}_COMPILER_VERSION MATCHES "^${major}\\.")
    # Another vendor's build of the same version may not load it.
    file(REAL_PATH "${CMAKE_${language}_COMPILER}" theirs)
    file(REAL_PATH "${bindir}/clang" ours)
    if(theirs STREQUAL ours)
      set(${out} ON PARENT_SCOPE)
    endif()
  endif()
endfunction()

# A launcher needs its path before generation.
function(_cop_find_tool target out)
  get_property(built GLOBAL PROPERTY COP_BUILT_TOOL)
  if(CHECK_OP_PARAMS_EXECUTABLE)
    set(tool "${CHECK_OP_PARAMS_EXECUTABLE}")
  elseif(built)
    set(tool "${built}")
    add_dependencies(${target} check-op-params)
  elseif(TARGET CheckOpParams::tool)
    get_target_property(tool CheckOpParams::tool LOCATION)
  else()
    find_program(COP_FOUND_EXECUTABLE check-op-params NO_CMAKE_FIND_ROOT_PATH)
    set(tool "${COP_FOUND_EXECUTABLE}")
  endif()
  if(NOT tool)
    message(FATAL_ERROR "check_op_params(${target}) needs the check-op-params program. Install it, "
                        "or name it with -DCHECK_OP_PARAMS_EXECUTABLE=PATH.")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Make|Ninja")
    message(FATAL_ERROR "check_op_params(${target}) needs a Makefile or Ninja generator. With "
                        "${CMAKE_GENERATOR}, run 'check-op-params inject' and link CheckOpParams::runtime.")
  endif()
  set(${out} "${tool}" PARENT_SCOPE)
endfunction()

# A cache that RULE_LAUNCH_COMPILE puts around the launcher would take it for the compiler, and the
# real compiler for a second source. So the launcher goes around that cache. Says whether it did.
function(_cop_wrap_cache target tool out)
  get_property(rule TARGET ${target} PROPERTY RULE_LAUNCH_COMPILE)
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  while(NOT rule AND folder)
    get_property(rule DIRECTORY "${folder}" PROPERTY RULE_LAUNCH_COMPILE)
    get_property(folder DIRECTORY "${folder}" PROPERTY PARENT_DIRECTORY)
  endwhile()
  if(NOT rule)
    get_property(rule GLOBAL PROPERTY RULE_LAUNCH_COMPILE)
  endif()
  set(cache "(\"[^\"]*|[^ \"]*)(ccache|buildcache|distcc|icecc)\"? *$")
  if(rule MATCHES "check-op-params[^ ]* cc ")
    set(${out} ON PARENT_SCOPE)
  elseif(rule MATCHES "${cache}")
    string(REGEX REPLACE "${cache}" "\"${tool}\" cc \\0" rule "${rule}")
    set_property(TARGET ${target} PROPERTY RULE_LAUNCH_COMPILE "${rule}")
    set(${out} ON PARENT_SCOPE)
  else()
    set(${out} OFF PARENT_SCOPE)
  endif()
endfunction()

# Runs when the whole project is read, so that no property which is set later can replace these,
# and every language is enabled.
function(_cop_guard target tool)
  # Launchers are left out of compile_commands.json, so this tells `check` and editors instead.
  set_property(TARGET ${target} APPEND PROPERTY COMPILE_DEFINITIONS COP_AUTO_INJECT)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  list(FILTER languages INCLUDE REGEX "^(C|CXX|OBJC|OBJCXX|CUDA|HIP)$")
  foreach(language IN LISTS languages)
    if(language IN_LIST ARGN)
      set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS
        "$<$<COMPILE_LANGUAGE:${language}>:-fplugin=$<TARGET_FILE:CheckOpParams::plugin>>")
      continue()
    endif()
    _cop_wrap_cache(${target} "${tool}" is_wrapped)
    get_property(own TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER)
    if(NOT is_wrapped AND NOT own MATCHES "check-op-params[^;]*;cc")
      set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER "${tool}" cc ${own})
    endif()
  endforeach()
endfunction()

function(check_op_params target)
  set(runtime CheckOpParams::runtime)
  if("${ARGN}" STREQUAL "SHARED_RUNTIME" AND TARGET ${target})
    set(runtime CheckOpParams::shared_runtime)
  elseif(ARGN OR NOT TARGET ${target})
    message(FATAL_ERROR "check_op_params takes the name of one target, and perhaps SHARED_RUNTIME; not '${ARGV}'.")
  endif()
  get_target_property(aliased ${target} ALIASED_TARGET)
  if(aliased)
    set(target ${aliased})
  endif()
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    message(FATAL_ERROR "${target} compiles nothing. Call check_op_params on each target that uses it.")
  endif()

  # As properties, these suit both forms of the project's own target_link_libraries.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${runtime})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${runtime})

  _cop_find_tool(${target} tool)
  set(plugin_languages "")
  foreach(language C CXX)
    _cop_can_take_plugin(${language} takes_plugin)
    if(takes_plugin)
      list(APPEND plugin_languages ${language})
      add_dependencies(${target} CheckOpParams::plugin)
    endif()
  endforeach()
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
    CALL _cop_guard [[${target}]] [[${tool}]] ${plugin_languages})")
endfunction()
