library_sources += files(
  'assemble/assembly.c', 'assemble/classes.c', 'assemble/implementations.c', 'assemble/ivars.c',
  'assemble/lists.c', 'assemble/members.c', 'assemble/protocols.c', 'assemble/sdk_classes.c',
  'damage.c', 'digest/buffer.c', 'digest/containers.c', 'digest/definitions.c', 'digest/digest.c',
  'digest/restored.c', 'digest/tables.c', 'digest/target.c', 'digest/types.c', 'reader.c',
  'source.c', 'text/declarators.c', 'text/headings.c', 'text/heads.c', 'text/input.c',
  'text/lexemes.c', 'text/names.c', 'text/sdk.c', 'text/slices.c', 'text/span.c',
  'text/spellings.c', 'text/trivia.c',
)
subdir('code')
