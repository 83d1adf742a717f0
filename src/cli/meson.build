program_sources += files(
  'arguments.c', 'check.c', 'commands.c', 'completions.c', 'settings.c', 'targets.c', 'tidy.c', 'doctor.c', 'explain.c', 'lsp.c', 'main.c', 'output.c',
  'report.c', 'rewrite.c', 'rules.c', 'show.c', 'terminal.c',
)
