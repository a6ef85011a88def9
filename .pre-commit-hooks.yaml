# Both hooks run the check-op-params that is installed, in one process, so that it can compare files.
- id: check-op-params
  name: check-op-params
  description: Check CHECK_OP_PARAMS annotations.
  entry: check-op-params check --rule missing-stub=error --rule inactive-op=error
  language: system
  types_or: [c, c++]
  require_serial: true
- id: check-op-params-inject
  name: check-op-params inject
  description: Write or refresh the stub of each op.
  entry: check-op-params inject
  language: system
  types_or: [c, c++]
  require_serial: true
