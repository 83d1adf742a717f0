library_sources += files(
  'analysis.c', 'baseline.c', 'findings.c', 'schema.c', 'tree.c',
)
