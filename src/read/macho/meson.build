library_sources += files(
  'container.c', 'image.c', 'metadata.c', 'reader.c', 'swift.c',
)
