library_sources += files('hooks.c', 'identity.c', 'link.c', 'merge.c', 'programs.c', 'sdk.c')
