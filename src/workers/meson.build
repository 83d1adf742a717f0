library_sources += files('cache.c', 'disk.c', 'nursery.c', 'pool.c', 'worker.c')
