# The Check programs. scripts/test runs these, and the Python and page tests as well.
check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif

foreach name : ['encoding_test', 'pieces_test', 'scanner_test', 'shape_test']
  test(name, executable(name, 'unit' / name + '.c', dependencies: [core_dependency, check],
                        build_by_default: false), suite: 'unit', timeout: 300,
       depends: program, env: {'PATH': meson.project_build_root()})
endforeach

subdir('fuzz')
