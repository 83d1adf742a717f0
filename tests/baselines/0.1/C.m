#import "K.h"
@implementation K (Frame)
- (int)left { return 3; }
- (int)run { return 3; }
@end
void tag(id x) { objc_setAssociatedObject(x, "key", [NSObject new], OBJC_ASSOCIATION_ASSIGN); }
