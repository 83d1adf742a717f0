library_sources += files(
  'blocks.c', 'definitions.c', 'fingerprint.c', 'locals.c', 'sends.c', 'syntax.c', 'values.c',
  'wording.c',
)
