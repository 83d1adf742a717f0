library_sources += files(
  'compilers.c', 'modules.c', 'platform.c', 'process.c', 'rewriter.c', 'survey.c', 'workarounds.c',
)
