library_sources += files(
  'associations.c', 'blocks.c', 'bodies.c', 'definitions.c', 'locals.c', 'sends.c', 'syntax.c',
  'wording.c',
)
