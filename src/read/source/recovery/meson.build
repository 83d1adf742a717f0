library_sources += files(
  'braces.c', 'gaps.c', 'guesses.c', 'repairs.c', 'undeclared_members.c',
)
