-- Uses each feature of the server on the open file, saves it, and writes what it saw to seen.json.
local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function ask(method, params)
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 30000))
  return reply.result
end

assert(vim.wait(30000, function() return #errors() == 1 end), "no diagnostic came")
local mistake = errors()[1]
local seen = { filetype = vim.bo.filetype }
seen.underlined = vim.fn.getline(mistake.lnum + 1):sub(mistake.col + 1, mistake.end_col)

vim.fn.search("mve")
local range = vim.lsp.util.make_range_params(0, "utf-16")
range.context = { diagnostics = {} }
vim.lsp.util.apply_workspace_edit(ask("codeAction", range)[1].edit, "utf-16")
assert(vim.wait(30000, function() return #errors() == 0 end), "the fix did not mend it")

vim.fn.search("seeds")
local position = vim.lsp.util.make_position_params(0, "utf-16")
seen.hover = ask("hover", position).contents.value
local place = ask("definition", position)
seen.definition = vim.fn.readfile(vim.uri_to_fname(place.uri))[place.range.start.line + 1]
seen.completions = vim.tbl_map(function(item) return item.label end, ask("completion", position))

local edits = ask("formatting", vim.lsp.util.make_formatting_params())
vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), "utf-16")
vim.cmd("write")
for name, line in pairs({ udev = 'KERNEL=="sd*", MODE="0660"', snort = "alert tcp any any -> any 80 (sid:1;)" }) do
  vim.fn.writefile({ "# board games", line }, name .. ".rules")
  vim.cmd.edit(name .. ".rules")
  assert(vim.bo.filetype ~= "sow", name .. " was claimed")
end
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
