library_sources += files(
  'braces.c', 'gaps.c', 'guesses.c', 'repairs.c', 'rounds.c', 'undeclared_members.c',
)
