#import "Animal+Behavior.h"

@implementation Animal (Behavior)

- (void)eat {
    NSLog(@"%@ eats", self.name);
}

// A category cannot add an ivar, so the value is kept in an associated object.
- (int)legs {
    NSNumber *legs = objc_getAssociatedObject(self, @selector(legs));
    return [legs intValue];
}

- (void)setLegs:(int)legs {
    objc_setAssociatedObject(self, @selector(legs), [NSNumber numberWithInt:legs],
                             OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}

@end
