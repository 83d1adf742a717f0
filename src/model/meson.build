library_sources += files(
  'build.c', 'select.c', 'shape.c',
)
