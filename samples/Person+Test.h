#import "Person.h"

@interface Person (Test)
- (void)test;
@end
