// As much of Foundation and the runtime as the samples use, so that they need no SDK.

typedef unsigned long NSUInteger;

__attribute__((objc_root_class))
@interface NSObject {
    Class isa;
}
+ (instancetype)alloc;
- (instancetype)init;
@end

@interface NSString : NSObject
@end

@interface NSNumber : NSObject
+ (NSNumber *)numberWithInt:(int)value;
- (int)intValue;
@end

enum { OBJC_ASSOCIATION_ASSIGN = 0, OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1 };

void NSLog(NSString *format, ...);
void objc_setAssociatedObject(id object, const void *key, id value, NSUInteger policy);
id objc_getAssociatedObject(id object, const void *key);
