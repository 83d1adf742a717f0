library_sources += files('excerpts.c', 'pack.c', 'page.c')

library_sources += custom_target('page-template',
  input: 'page.html', output: 'template.c', depfile: 'template.d',
  command: [find_program('assemble.py'), '@INPUT@', '@OUTPUT@', '@DEPFILE@'])
