# The completion scripts. They are made here because bash's has the program's own name.
foreach shell : [['bash', 'rewrite-scan', 'bash-completion/completions'],
                 ['zsh', '_rewrite-scan', 'zsh/site-functions']]
  custom_target(shell[0] + '-completions', output: shell[1], capture: true,
                command: [program, '--completions', shell[0]],
                install: true, install_dir: get_option('datadir') / shell[2])
endforeach
