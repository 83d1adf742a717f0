library_sources += files(
  'blocks.c', 'bodies.c', 'captures.c', 'fingerprint.c', 'functions.c', 'scopes.c', 'sends.c',
)
