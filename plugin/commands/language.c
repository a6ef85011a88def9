#include "commands/language.h"

#include "support/path.h"

static const Language LANGUAGES[] = {
    {"C", "c", false, false, "c c-header cpp-output", "c"},
    {"C++", "c++", true, false,
     "c++ c++-header c++-cpp-output c++-module c++-module-cpp-output c++-user-header "
     "c++-system-header c++-header-unit-header",
     "cc cp cpp cxx c++ C CC CPP CXX C++ cppm ccm cxxm c++m ixx"},
    {"Objective-C", "objective-c", false, true,
     "objective-c objective-c-header objective-c-cpp-output objc-cpp-output", "m"},
    {"Objective-C++", "objective-c++", true, true,
     "objective-c++ objective-c++-header objective-c++-cpp-output objc++-cpp-output", "mm M"},
    {"CUDA", "c++", true, true, "cuda cu cuda-cpp-output", "cu"},
    {"HIP", "c++", true, true, "hip hip-cpp-output", "hip"},
    {"OpenCL", "c", false, true, "cl cl-header", "cl"},
    {"C++ for OpenCL", "c++", true, true, "clcpp", "clcpp"},
};

const Language *const LANGUAGE_C = &LANGUAGES[0], *const LANGUAGE_CXX = &LANGUAGES[1];

const Language *language_named(const char *name)
{
    for (size_t i = 0; i < COUNT(LANGUAGES); i++) {
        if (is_one_of(name, LANGUAGES[i].names))
            return &LANGUAGES[i];
    }
    return NULL;
}

const Language *language_of_file(const char *path)
{
    for (size_t i = 0; i < COUNT(LANGUAGES); i++) {
        if (is_one_of(path_extension(path), LANGUAGES[i].extensions))
            return &LANGUAGES[i];
    }
    return NULL;
}

bool is_header(const char *path)
{
    return is_one_of(path_extension(path), "h hh hpp hxx h++ H cuh");
}

bool is_assembly(const char *path)
{
    return is_one_of(path_extension(path), "s S sx asm");
}
