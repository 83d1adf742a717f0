library_sources += files(
  'binaries.c', 'bundles.c', 'database.c', 'files.c', 'flags.c', 'inventory.c', 'link_order.c',
  'plan.c', 'platform.c',
  'xcode/builds.c', 'xcode/links.c', 'xcode/plist.c', 'xcode/programs.c', 'xcode/projects.c',
  'xcode/settings.c', 'xcode/sources.c', 'xcode/targets.c',
)
