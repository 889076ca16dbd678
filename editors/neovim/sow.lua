-- Starts `sow lsp` for sow's .rules files. Other programs use that ending too, so the text decides.
local sow_line = vim.regex([[\v\c^\s*(game\s+["“]|extends\s+\S|board\s.*<rows?>)]])
vim.api.nvim_create_autocmd({ "BufRead", "BufWritePost" }, {
  pattern = "*.rules",
  callback = function(event)
    for _, line in ipairs(vim.api.nvim_buf_get_lines(event.buf, 0, 500, false)) do
      if sow_line:match_str(line) then
        vim.bo[event.buf].filetype = "sow"
        return
      end
    end
  end,
})
vim.api.nvim_create_autocmd("FileType", {
  pattern = "sow",
  callback = function(event)
    vim.bo[event.buf].commentstring = "# %s"
    -- One server is shared, so that a child sees its parent's unsaved text.
    local reuse_client = function(running) return running.name == "sow" end
    vim.lsp.start({ name = "sow", cmd = { "sow", "lsp" } }, { bufnr = event.buf, reuse_client = reuse_client })
  end,
})
