library_sources += files(
  'attributes.c', 'bodies.c', 'conventions.c', 'encoding.c', 'encoding_spell.c', 'encoding_tree.c', 'fold.c',
  'layout.c', 'lineage.c', 'runtime_names.c', 'signature.c', 'values.c',
)
