library_sources += files(
  'input.c', 'readers.c',
)
subdir('clang')
subdir('rewritten')
subdir('source')
