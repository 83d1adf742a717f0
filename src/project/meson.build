library_sources += files(
  'database.c', 'flags.c', 'folder.c', 'link_order.c', 'plan.c', 'platform.c',
)
