library_sources += files(
  'reader.c',
)
subdir('code')
subdir('declarations')
subdir('parse')
subdir('recovery')

# In the order that standin.h promises.
standin_headers = files(
  'sdk/TargetConditionals.h', 'sdk/Availability.h', 'sdk/libc.h', 'sdk/objc/objc.h',
  'sdk/objc/NSObject.h', 'sdk/objc/runtime.h', 'sdk/dispatch/dispatch.h',
  'sdk/CoreFoundation/CoreFoundation.h', 'sdk/CoreGraphics/CoreGraphics.h',
  'sdk/Foundation/Foundation.h', 'sdk/QuartzCore/QuartzCore.h', 'sdk/UIKit/UIKit.h',
  'sdk/AppKit/AppKit.h', 'sdk/sqlite3.h')

library_sources += custom_target(
  'standin', output: 'standin.c', input: standin_headers,
  command: [find_program('embed_sdk.py'), '@OUTPUT@',
            meson.current_source_dir() / 'sdk', '@INPUT@'])
