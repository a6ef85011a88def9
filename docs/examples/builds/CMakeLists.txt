cmake_minimum_required(VERSION 3.20)
project(relu C)

find_package(CheckOpParams REQUIRED)
add_executable(demo ../demo/relu.c ../demo/main.c)
check_op_params(demo)
