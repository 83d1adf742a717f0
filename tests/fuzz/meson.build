# scripts/fuzz builds the targets with libFuzzer. Any other build runs them on the kept inputs
# and on the fragments.
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
foreach name : ['slicer', 'reader', 'encoding', 'macho', 'project', 'recovery']
  if fuzzing
    executable(name, name + '.c', dependencies: core_dependency, link_args: '-fsanitize=fuzzer')
  else
    test('fuzz_' + name,
         executable(name, name + '.c', 'replay.c', dependencies: [core_dependency, check],
                    build_by_default: false),
         args: [meson.current_source_dir() / 'inputs' / name,
                meson.project_source_root() / 'tests' / 'fragments'],
         suite: 'unit', timeout: 300)
  endif
endforeach
