#import "K.h"
@interface K (B)
@property int legs;
@end
@implementation K (B)
- (int)run { return 2; }
- (double)size { return 2; }
- (void)keep {
    objc_setAssociatedObject(self, "one", [NSObject new], OBJC_ASSOCIATION_ASSIGN);
    objc_setAssociatedObject(self, "two", [NSObject new], OBJC_ASSOCIATION_ASSIGN);
}
@end
