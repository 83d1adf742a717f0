# Each folder adds its files to one of these.
library_sources = []
program_sources = []

subdir('base')
subdir('model')
subdir('abi')
subdir('read')
subdir('link')
subdir('analysis')
subdir('json')
subdir('tidy')
subdir('render')
subdir('toolchain')
subdir('project')
subdir('workers')
subdir('scan')
subdir('cli')
subdir('lsp')
