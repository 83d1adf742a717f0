library_sources += files(
  'input.c', 'readers.c', 'silences.c',
)
subdir('clang')
subdir('macho')
subdir('rewritten')
subdir('source')
