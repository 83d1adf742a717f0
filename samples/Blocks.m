#import "Person.h"

int main(void) {
    @autoreleasepool {
        int step = 2;
        __block int total = 0;
        static int calls = 0;
        Person *person = [[Person alloc] init];
        __weak Person *weakPerson = person;

        // `step` is copied; `total` moves into a struct that the block points to.
        void (^add)(void) = ^{
            total += step;
        };
        // The first keeps the object alive, and the second does not.
        void (^hold)(void) = ^{
            [person run];
        };
        void (^watch)(void) = ^{
            [weakPerson run];
        };
        // These two need nothing from the stack, so the compiler makes them global.
        void (^count)(void) = ^{
            calls++;
        };
        int (^twice)(int) = ^(int x) {
            return 2 * x;
        };

        add();
        hold();
        watch();
        count();
        return twice(total);
    }
}
