#import "Person.h"

// An extension is folded into the class at compile time, so it can add storage.
@interface Person ()
@property (nonatomic, assign) int age;
- (void)jump;
@end

@implementation Person

+ (void)load {
    NSLog(@"Person +load");
}

- (void)run {
    NSLog(@"Person -run");
}

- (void)jump {
    NSLog(@"Person -jump at %d", self.age);
}

@end
