library_sources += files(
  'arena.c', 'options.c', 'paths.c',
)
