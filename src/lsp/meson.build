program_sources += files(
  'actions.c', 'cursor.c', 'diagnostics.c', 'dispatch.c', 'entity.c', 'file.c', 'glossary.c', 'hover.c',
  'lens.c', 'navigation.c', 'progress.c', 'queue.c', 'rpc.c', 'server.c', 'session.c',
  'symbols.c', 'sync.c', 'text.c', 'workspace.c',
)
