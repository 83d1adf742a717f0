library_sources += files(
  'braces.c', 'doubts.c', 'gaps.c', 'guesses.c', 'messages.c', 'repairs.c', 'rounds.c',
)
