library_sources += files(
  'attributes.c', 'cursors.c', 'declarations.c', 'encoder.c', 'library.c', 'types.c',
)
