#import "Person.h"

@interface Person (Eat)
- (void)eat;
@end
