# Until both readers are in the tree.
foreach reader : ['rewritten', 'source']
  if run_command('grep', '-rq', '--include=*.c', '^rs_model \*rs_read_' + reader,
                 meson.project_source_root() / 'src', check: false).returncode() == 0
    add_project_arguments('-DRS_HAVE_' + reader.to_upper(), language: 'c')
  endif
endforeach
