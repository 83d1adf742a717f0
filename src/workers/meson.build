library_sources += files(
  'exit.c', 'pool.c', 'transport.c', 'worker.c',
)
