library_sources += files(
  'header_index.c', 'imports.c', 'parsed.c', 'parser.c', 'precompiled.c', 'settings.c', 'text.c',
  'trail.c',
)
