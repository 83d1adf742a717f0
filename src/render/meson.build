library_sources += files(
  'sarif.c', 'text/explain.c', 'text/findings.c', 'text/lookup.c', 'text/printer.c', 'text/show.c',
  'text/show_code.c', 'text/show_layout.c',
)
subdir('page')
