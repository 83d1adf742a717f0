library_sources += files('hooks.c', 'identity.c', 'link.c', 'merge.c', 'products.c',
                         'programs.c', 'sdk.c')
