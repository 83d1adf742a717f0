/* Stand-in: Grand Central Dispatch. Its objects are Objective-C objects. */
#pragma once
#include <objc/NSObject.h>

#define OS_OBJECT_USE_OBJC 1
#define OS_OBJECT_HAVE_OBJC_SUPPORT 1
@protocol OS_dispatch_object, OS_dispatch_queue, OS_dispatch_queue_attr, OS_dispatch_group,
    OS_dispatch_semaphore, OS_dispatch_source, OS_dispatch_data;
typedef NSObject<OS_dispatch_object> *dispatch_object_t;
typedef NSObject<OS_dispatch_queue> *dispatch_queue_t;
typedef NSObject<OS_dispatch_queue_attr> *dispatch_queue_attr_t;
typedef NSObject<OS_dispatch_group> *dispatch_group_t;
typedef NSObject<OS_dispatch_semaphore> *dispatch_semaphore_t;
typedef NSObject<OS_dispatch_source> *dispatch_source_t;
typedef NSObject<OS_dispatch_data> *dispatch_data_t;
typedef void (^dispatch_block_t)(void);
typedef intptr_t dispatch_once_t;
typedef uint64_t dispatch_time_t;

#define DISPATCH_QUEUE_SERIAL NULL
#define DISPATCH_QUEUE_CONCURRENT _dispatch_concurrent
#define DISPATCH_QUEUE_PRIORITY_HIGH 2
#define DISPATCH_QUEUE_PRIORITY_DEFAULT 0
#define DISPATCH_QUEUE_PRIORITY_LOW (-2)
#define DISPATCH_QUEUE_PRIORITY_BACKGROUND (-32768)
#define DISPATCH_TIME_NOW 0ull
#define DISPATCH_TIME_FOREVER (~0ull)
#define NSEC_PER_SEC 1000000000ull
#define NSEC_PER_MSEC 1000000ull

__BEGIN_DECLS
extern dispatch_queue_attr_t _dispatch_concurrent;
dispatch_queue_t dispatch_get_main_queue(void), dispatch_get_global_queue(intptr_t, uintptr_t);
dispatch_queue_t dispatch_queue_create(const char *, dispatch_queue_attr_t);
void dispatch_async(dispatch_queue_t, dispatch_block_t);
void dispatch_sync(dispatch_queue_t, dispatch_block_t);
void dispatch_barrier_async(dispatch_queue_t, dispatch_block_t);
void dispatch_barrier_sync(dispatch_queue_t, dispatch_block_t);
void dispatch_apply(size_t, dispatch_queue_t, void (^)(size_t));
void dispatch_once(dispatch_once_t *, dispatch_block_t);
dispatch_time_t dispatch_time(dispatch_time_t, int64_t);
void dispatch_after(dispatch_time_t, dispatch_queue_t, dispatch_block_t);
dispatch_group_t dispatch_group_create(void);
void dispatch_group_enter(dispatch_group_t), dispatch_group_leave(dispatch_group_t);
void dispatch_group_async(dispatch_group_t, dispatch_queue_t, dispatch_block_t);
void dispatch_group_notify(dispatch_group_t, dispatch_queue_t, dispatch_block_t);
intptr_t dispatch_group_wait(dispatch_group_t, dispatch_time_t);
dispatch_semaphore_t dispatch_semaphore_create(intptr_t);
intptr_t dispatch_semaphore_wait(dispatch_semaphore_t, dispatch_time_t);
intptr_t dispatch_semaphore_signal(dispatch_semaphore_t);
__END_DECLS
