vim.lsp.config('check_op_params', {
  cmd = { 'check-op-params', 'lsp' },
  filetypes = { 'c', 'cpp' },
  root_markers = { '.check-op-params.yaml', 'compile_commands.json', '.git' },
})
vim.lsp.enable('check_op_params')
