library_sources += files(
  'directives.c', 'head.c', 'headers.c', 'imports.c', 'invocation.c', 'parsed.c', 'parser.c',
  'precompiled.c', 'settings.c', 'text.c', 'trail.c',
)
