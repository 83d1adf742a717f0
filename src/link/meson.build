library_sources += files(
  'link.c', 'programs.c', 'merge.c', 'merge_outline.c', 'merge_rivals.c',
)
