library_sources += files(
  'ancestors.c', 'containers.c', 'entities.c', 'implementation.c', 'sdk_classes.c',
)
