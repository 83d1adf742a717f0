/* Stand-in: the parts of Darwin's C library that Objective-C code commonly uses. */
#pragma once
#include <Availability.h>

#ifdef __cplusplus
#define __BEGIN_DECLS extern "C" {
#define __END_DECLS }
#else
#define __BEGIN_DECLS
#define __END_DECLS
#define bool _Bool
#define true 1
#define false 0
#endif
#ifndef NULL
#ifdef __cplusplus
#define NULL __null
#else
#define NULL ((void *)0)
#endif
#endif
#define __unused __attribute__((unused))
#define __used __attribute__((used))
#define __deprecated
#define __deprecated_msg(message)
#define __printflike(format, first)
#define assert(condition) ((void)(condition))
#define Block_copy(block) ((__typeof__(block))_Block_copy((const void *)(block)))
#define Block_release(block) _Block_release((const void *)(block))

typedef __INT8_TYPE__ int8_t;
typedef __INT16_TYPE__ int16_t;
typedef __INT32_TYPE__ int32_t;
typedef __INT64_TYPE__ int64_t;
typedef __UINT8_TYPE__ uint8_t;
typedef __UINT16_TYPE__ uint16_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __UINT64_TYPE__ uint64_t;
typedef __INTPTR_TYPE__ intptr_t;
typedef __UINTPTR_TYPE__ uintptr_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef __SIZE_TYPE__ size_t;
typedef long ssize_t;
typedef unsigned int uint;
typedef __builtin_va_list va_list;
#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_end(list) __builtin_va_end(list)

#define TRUE 1
#define FALSE 0
#define MAXFLOAT __FLT_MAX__
#define INT_MAX __INT_MAX__
#define LONG_MAX __LONG_MAX__
#define FLT_MAX __FLT_MAX__
#define DBL_MAX __DBL_MAX__
#define FLT_EPSILON __FLT_EPSILON__
#define DBL_EPSILON __DBL_EPSILON__
#define M_PI 3.14159265358979323846
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)

__BEGIN_DECLS
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *);
size_t malloc_size(const void *), strlen(const char *);
void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t), strcmp(const char *, const char *);
int printf(const char *, ...), snprintf(char *, size_t, const char *, ...), puts(const char *);
int abs(int), atoi(const char *), rand(void), getchar(void);
void abort(void), exit(int);
unsigned sleep(unsigned), arc4random(void), arc4random_uniform(unsigned);
double fabs(double), floor(double), ceil(double), round(double), sqrt(double), pow(double, double);
double sin(double), cos(double), tan(double), atan2(double, double), fmod(double, double);
double fmax(double, double), fmin(double, double);
float fabsf(float), floorf(float), ceilf(float), roundf(float);
void *_Block_copy(const void *), _Block_release(const void *);
__END_DECLS
