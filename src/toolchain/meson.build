library_sources += files(
  'compilers.c', 'platform.c', 'process.c', 'refusals.c', 'rewriter.c', 'scratch.c', 'sdk.c',
  'toolchain.c',
)
