-- Uses the server as a person would, and writes what Neovim showed to seen.json.
local seen = {}

local function await(what, condition)
  assert(vim.wait(120000, condition, 10), 'no ' .. what)
end

local function open(name)
  vim.cmd('edit ' .. vim.fn.fnameescape(name))
  local clients = vim.lsp.get_clients and function() return vim.lsp.get_clients({ bufnr = 0 }) end
    or vim.lsp.buf_get_clients
  await('server', function()
    local _, client = next(clients())
    return client and client.initialized
  end)
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. text, 'c') > 0, text .. ' is not there')
end

-- Depending on its version, Neovim fills the location list or the quickfix list.
local function listed_by(action)
  local window, items = vim.api.nvim_get_current_win(), {}
  vim.fn.setqflist({})
  vim.fn.setloclist(window, {})
  action()
  await('list', function()
    items = vim.list_extend(vim.fn.getloclist(window), vim.fn.getqflist())
    return #items > 0
  end)
  vim.api.nvim_set_current_win(window)
  vim.cmd('cclose | lclose')
  return items
end

local function hover()
  vim.lsp.buf.hover()
  await('hover', function() return vim.b.lsp_floating_preview ~= nil end)
  local window = vim.b.lsp_floating_preview
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  vim.api.nvim_win_close(window, true)
  return table.concat(lines, '\n')
end

local function follow_definition()
  local line = vim.fn.line('.')
  vim.lsp.buf.definition()
  await('jump', function() return vim.fn.line('.') ~= line end)
  return vim.fn.getline('.'):sub(vim.fn.col('.')):match('[%w_$]+')
end

local function await_diagnostics(count)
  await(count .. ' diagnostics', function() return #vim.diagnostic.get(0) == count end)
  return vim.diagnostic.get(0)
end

local function lens()
  local lenses
  vim.cmd('doautocmd CursorHold')
  await('lens', function()
    lenses = vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = 0 } or vim.fn.bufnr())
    return #lenses > 0
  end)
  return (lenses[1].lens or lenses[1]).command.title
end

local function folds()
  vim.cmd('setlocal foldmethod=expr foldexpr=v:lua.vim.lsp.foldexpr()')
  await('fold', function() return vim.fn.foldlevel(1) > 0 end)
  return { sdk = vim.fn.foldlevel(vim.fn.search('struct __rw_objc_super {', 'nw')),
    own = vim.fn.foldlevel(vim.fn.search('struct Animal_IMPL {', 'nw')) }
end

local function session()
  open('Animal+Behavior.cpp')
  seen.outline = vim.tbl_map(function(item) return item.text end,
    listed_by(vim.lsp.buf.document_symbol))
  go_to('"v20@0:8i16"')
  seen.hover = hover()
  go_to('&\\zs_OBJC_$_CATEGORY_INSTANCE_METHODS')
  seen.table = follow_definition()
  go_to('"setLegs:", "v20')
  seen.definition = follow_definition()
  seen.folds = vim.lsp.foldexpr and folds()

  open('Person+吃.m')
  go_to('chew')
  vim.cmd('normal! cwrun')
  local diagnostic = await_diagnostics(1)[1]
  seen.diagnostic = { code = diagnostic.code or diagnostic.user_data.lsp.code,
    text = vim.fn.getline(diagnostic.lnum + 1):sub(diagnostic.col + 1, diagnostic.end_col) }
  seen.implementations = vim.tbl_map(function(item)
    return vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ':t')
  end, listed_by(vim.lsp.buf.implementation))
  seen.lens = lens()
  go_to(')\\zsrun')
  vim.cmd('normal! cwchew')
  seen.cleared = #await_diagnostics(0) == 0
end

local passed, problem = xpcall(session, debug.traceback)
seen.problem = not passed and problem or nil
vim.fn.writefile({ vim.json.encode(seen) }, 'seen.json')
vim.cmd('qall!')
