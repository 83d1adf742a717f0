library_sources += files(
  'baseline.c', 'blind_spots.c', 'check.c', 'check_accessors.c', 'check_associations.c',
  'check_linking.c', 'check_rivals.c', 'hierarchy.c', 'link_order.c', 'lookup.c', 'names.c',
  'pieces.c', 'runtime.c', 'selection.c', 'sift.c',
)
