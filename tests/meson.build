# The Check programs. scripts/test runs these, and the Python and page tests as well.
check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif

unit_tests = run_command('find', 'unit', '-name', '*_test.c', check: true).stdout().split()
foreach source : unit_tests
  name = fs.stem(source)
  test(name, executable(name, source, dependencies: [core_dependency, check],
                        build_by_default: false), suite: 'unit', timeout: 300)
endforeach

subdir('fuzz')
