#import "K.h"
@implementation K
- (int)run { return 0; }
@end
@implementation K (Frame)
- (int)left { return 1; }
- (int)size { return 1; }
@end
