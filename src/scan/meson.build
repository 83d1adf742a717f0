library_sources += files(
  'scan.c', 'scanner.c',
)
