library_sources += files(
  'assemble/assembly.c', 'assemble/categories.c', 'assemble/classes.c',
  'assemble/implementations.c', 'assemble/ivars.c', 'assemble/lists.c', 'assemble/members.c',
  'assemble/methods.c', 'assemble/protocols.c', 'assemble/sdk_classes.c', 'damage.c',
  'digest/buffer.c', 'digest/choice.c', 'digest/containers.c', 'digest/definitions.c',
  'digest/digest.c', 'digest/layouts.c', 'digest/restored.c', 'digest/tables.c', 'digest/target.c',
  'digest/types.c', 'reader.c', 'source.c', 'text/spellings.c', 'text/declarators.c', 'text/headers.c', 'text/heads.c',
  'text/input.c', 'text/lexemes.c', 'text/lines.c', 'text/names.c', 'text/sdk.c',
  'text/slices.c', 'text/span.c', 'text/trivia.c',
)
subdir('code')
