#import "Base.h"

@interface Person : NSObject
- (void)run;
@end
