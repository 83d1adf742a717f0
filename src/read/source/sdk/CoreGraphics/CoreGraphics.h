/* Stand-in: geometry, and the common opaque types. */
#pragma once
#include <CoreFoundation/CoreFoundation.h>

#if __LP64__
typedef double CGFloat;
#define CGFLOAT_IS_DOUBLE 1
#define CGFLOAT_MAX DBL_MAX
#define CGFLOAT_MIN __DBL_MIN__
#else
typedef float CGFloat;
#define CGFLOAT_IS_DOUBLE 0
#define CGFLOAT_MAX FLT_MAX
#define CGFLOAT_MIN __FLT_MIN__
#endif
typedef struct __attribute__((objc_boxable)) CGPoint { CGFloat x, y; } CGPoint;
typedef struct __attribute__((objc_boxable)) CGSize { CGFloat width, height; } CGSize;
typedef struct __attribute__((objc_boxable)) CGVector { CGFloat dx, dy; } CGVector;
typedef struct __attribute__((objc_boxable)) CGRect { CGPoint origin; CGSize size; } CGRect;
typedef struct CGAffineTransform { CGFloat a, b, c, d, tx, ty; } CGAffineTransform;
typedef uint32_t CGBitmapInfo;
typedef int32_t CGBlendMode, CGLineCap, CGLineJoin;
typedef struct CGColor *CGColorRef;
typedef struct CGColorSpace *CGColorSpaceRef;
typedef struct CGContext *CGContextRef;
typedef struct CGImage *CGImageRef;
typedef struct CGGradient *CGGradientRef;
typedef const struct CGPath *CGPathRef;
typedef struct CGPath *CGMutablePathRef;

#define CG_INLINE static inline
#define CG_EXTERN extern

__BEGIN_DECLS
extern const CGPoint CGPointZero;
extern const CGSize CGSizeZero;
extern const CGRect CGRectZero, CGRectNull;
extern const CGAffineTransform CGAffineTransformIdentity;
CGPoint CGPointMake(CGFloat, CGFloat);
CGSize CGSizeMake(CGFloat, CGFloat);
CGRect CGRectMake(CGFloat, CGFloat, CGFloat, CGFloat), CGRectInset(CGRect, CGFloat, CGFloat);
CGRect CGRectOffset(CGRect, CGFloat, CGFloat), CGRectIntegral(CGRect);
CGFloat CGRectGetWidth(CGRect), CGRectGetMinX(CGRect), CGRectGetMidX(CGRect), CGRectGetMaxX(CGRect);
CGFloat CGRectGetHeight(CGRect), CGRectGetMinY(CGRect), CGRectGetMidY(CGRect);
CGFloat CGRectGetMaxY(CGRect);
bool CGSizeEqualToSize(CGSize, CGSize), CGRectEqualToRect(CGRect, CGRect);
bool CGRectContainsPoint(CGRect, CGPoint);
CGAffineTransform CGAffineTransformMakeScale(CGFloat, CGFloat);
CGAffineTransform CGAffineTransformMakeRotation(CGFloat), CGAffineTransformInvert(CGAffineTransform);
CGAffineTransform CGAffineTransformMakeTranslation(CGFloat, CGFloat);
CGAffineTransform CGAffineTransformScale(CGAffineTransform, CGFloat, CGFloat);
CGAffineTransform CGAffineTransformTranslate(CGAffineTransform, CGFloat, CGFloat);
CGAffineTransform CGAffineTransformRotate(CGAffineTransform, CGFloat);
CGRect CGRectStandardize(CGRect), CGRectUnion(CGRect, CGRect), CGRectIntersection(CGRect, CGRect);
CGRect CGRectApplyAffineTransform(CGRect, CGAffineTransform);
size_t CGImageGetWidth(CGImageRef), CGImageGetHeight(CGImageRef);
void CGImageRelease(CGImageRef);
__END_DECLS
