library_sources += files(
  'batch.c', 'scanner.c',
)
