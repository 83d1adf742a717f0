library_sources += files(
  'analysis.c', 'baseline.c', 'brief.c', 'findings.c', 'schema.c', 'tree.c',
)
