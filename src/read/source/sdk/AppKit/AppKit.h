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

/* Of these, only the superclass is known. */
@interface NSBezierPath : NSObject @end
@interface NSColor : NSObject @end
@interface NSEvent : NSObject @end
@interface NSFont : NSObject @end
@interface NSMenu : NSObject @end
@interface NSScreen : NSObject @end
@interface NSApplication : NSResponder @end
@interface NSWindow : NSResponder @end
@interface NSWindowController : NSResponder @end
@interface NSTableView : NSControl @end
@interface NSTextField : NSControl @end
