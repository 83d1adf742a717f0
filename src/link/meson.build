library_sources += files(
  'merge.c', 'merge_outline.c', 'merge_rivals.c',
)
