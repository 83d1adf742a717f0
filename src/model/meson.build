library_sources += files(
  'build.c', 'codec.c', 'select.c', 'shape.c', 'shape_bodies.c', 'shape_programs.c',
)
