/* Stand-in: layers. */
#pragma once
#import <Foundation/Foundation.h>

OBJC_EXTERN CFTimeInterval CACurrentMediaTime(void);

@interface CALayer : NSObject
@property CGRect frame, bounds;
@property CGFloat cornerRadius, borderWidth;
@property CGColorRef backgroundColor, borderColor;
@property BOOL masksToBounds;
@property (retain) id contents;
+ (instancetype)layer;
- (void)addSublayer:(CALayer *)layer;
@end

/* Of these, only the superclass is known. */
@interface CAAnimation : NSObject @end
@interface CADisplayLink : NSObject @end
@interface CAMediaTimingFunction : NSObject @end
@interface CAGradientLayer : CALayer @end
@interface CAShapeLayer : CALayer @end
