-- Starts `sow lsp` for .rules files. One server is shared, so that a child sees its parent's unsaved text.
local client
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.rules",
  callback = function(event)
    vim.bo[event.buf].filetype = "sow"
    vim.bo[event.buf].commentstring = "# %s"
    local config = { name = "sow", cmd = { "sow", "lsp" } }
    if vim.lsp.start then
      vim.lsp.start(config, { reuse_client = function(running) return running.name == "sow" end })
    else -- Neovim 0.7
      client = client or vim.lsp.start_client(config)
      vim.lsp.buf_attach_client(event.buf, client)
      vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
    end
  end,
})
