/* Stand-in: layers and their animations. */
#pragma once
#import <Foundation/Foundation.h>

typedef struct __attribute__((objc_boxable)) CATransform3D {
    CGFloat m11, m12, m13, m14, m21, m22, m23, m24, m31, m32, m33, m34, m41, m42, m43, m44;
} CATransform3D;

__BEGIN_DECLS
extern const CATransform3D CATransform3DIdentity;
extern NSString *const kCAFillModeForwards, *const kCAMediaTimingFunctionEaseInEaseOut;
CFTimeInterval CACurrentMediaTime(void);
CATransform3D CATransform3DMakeScale(CGFloat, CGFloat, CGFloat);
CATransform3D CATransform3DMakeRotation(CGFloat, CGFloat, CGFloat, CGFloat);
__END_DECLS

@protocol CAAction, CAAnimationDelegate, CALayerDelegate;

@interface CALayer : NSObject
@property CGRect frame, bounds;
@property CGPoint position, anchorPoint;
@property CGSize shadowOffset;
@property CATransform3D transform, sublayerTransform;
@property CGFloat cornerRadius, borderWidth, contentsScale, shadowRadius;
@property float opacity, shadowOpacity;
@property CGColorRef backgroundColor, borderColor, shadowColor;
@property BOOL masksToBounds;
@property (getter=isHidden) BOOL hidden;
@property (getter=isOpaque) BOOL opaque;
@property (retain) id contents;
@property (retain) __kindof CALayer *mask;
+ (instancetype)layer;
- (void)addSublayer:(CALayer *)layer;
@end
@interface CAShapeLayer : CALayer
@property (nullable) CGPathRef path;
@property CGColorRef fillColor, strokeColor;
@property CGFloat lineWidth, strokeStart, strokeEnd;
@end

/* Of these, only the superclass is known. */
@interface CAAnimation : NSObject __HIDDEN_IVARS @end
@interface CADisplayLink : NSObject __HIDDEN_IVARS @end
@interface CAMediaTimingFunction : NSObject __HIDDEN_IVARS @end
@interface CATransaction : NSObject @end
@interface CAAnimationGroup : CAAnimation @end
@interface CAPropertyAnimation : CAAnimation @end
@interface CATransition : CAAnimation @end
@interface CABasicAnimation : CAPropertyAnimation @end
@interface CAKeyframeAnimation : CAPropertyAnimation @end
@interface CAGradientLayer : CALayer @end
@interface CATextLayer : CALayer __HIDDEN_IVARS @end
