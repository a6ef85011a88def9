project('relu', 'c')

ops = dependency('check-op-params')
executable('demo', '../demo/relu.c', '../demo/main.c', dependencies: ops, c_args: '-DCOP_AUTO_INJECT')
