VPATH = ../demo

override CC := check-op-params cc $(CC)
override CPPFLAGS += $(shell pkg-config --cflags check-op-params) -DCOP_AUTO_INJECT
override LDLIBS += $(shell pkg-config --libs check-op-params)

main: main.o relu.o
