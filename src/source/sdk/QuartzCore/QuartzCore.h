/* Stand-in: layers. */
#pragma once
#import <Foundation/Foundation.h>

@class CAAnimation, CADisplayLink, CAMediaTimingFunction, CAShapeLayer, CAGradientLayer;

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
