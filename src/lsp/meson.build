program_sources += files(
  'cursor.c', 'diagnostics.c', 'dispatch.c', 'entity.c', 'hover.c', 'lens.c', 'navigation.c',
  'queue.c', 'rpc.c', 'server.c', 'session.c', 'symbols.c', 'sync.c', 'text.c', 'workspace.c',
)
