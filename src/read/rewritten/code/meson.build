library_sources += files(
  'blocks.c', 'bodies.c', 'captures.c', 'functions.c', 'locals.c', 'sends.c',
)
