library_sources += files('printer.c', 'tidy.c')
