/* Stand-in: AppKit's common classes. */
#pragma once
#import <QuartzCore/QuartzCore.h>

#define APPKIT_EXTERN OBJC_EXTERN

#if __LP64__
typedef CGPoint NSPoint;
typedef CGSize NSSize;
typedef CGRect NSRect;
#else
typedef struct _NSPoint { CGFloat x, y; } NSPoint;
typedef struct _NSSize { CGFloat width, height; } NSSize;
typedef struct _NSRect { NSPoint origin; NSSize size; } NSRect;
#endif
typedef struct NSEdgeInsets { CGFloat top, left, bottom, right; } NSEdgeInsets;

__BEGIN_DECLS
extern const NSPoint NSZeroPoint;
extern const NSSize NSZeroSize;
extern const NSRect NSZeroRect;
NSPoint NSMakePoint(CGFloat, CGFloat);
NSSize NSMakeSize(CGFloat, CGFloat);
NSRect NSMakeRect(CGFloat, CGFloat, CGFloat, CGFloat);
int NSApplicationMain(int, const char *[]);
__END_DECLS

/* Known to be classes, and nothing more. */
@class NSApplication, NSBezierPath, NSColor, NSEvent, NSFont, NSMenu, NSScreen, NSWindow;
@protocol NSApplicationDelegate, NSWindowDelegate;

@interface NSImage : NSObject <NSCopying, NSSecureCoding>
@property NSSize size;
@end
@interface NSResponder : NSObject <NSCoding>
@end
@interface NSView : NSResponder
@property NSRect frame, bounds;
@property (retain) CALayer *layer;
- (instancetype)initWithFrame:(NSRect)frame;
- (void)addSubview:(NSView *)view;
@end
@interface NSControl : NSView
@end
@interface NSButton : NSControl
@end
@interface NSImageView : NSControl
@property (retain) NSImage *image;
@end
@interface NSViewController : NSResponder
@property (retain) NSView *view;
- (void)viewDidLoad;
@end
