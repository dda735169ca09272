// A stand-in for dyld and libSystem: an arm64 Linux program that loads a Mach-O file and serves its
// imports from the C library. It is stricter than macOS. A constant that is not Darwin's ends the run,
// and whatever Apple's calling convention leaves unspecified is filled with rubbish.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "darwin.h"

enum { PAGE = 16384 };

struct export {
	const char *name;
	void *code;
	long is_int; // the upper half of its result means nothing
};

#define EXPORT_AS(symbol, type, name, ...) \
	static type d_##name(__VA_ARGS__); \
	static const struct export export_##name __attribute__((used, section("exports"), aligned(8))) = { \
		"_" symbol, d_##name, sizeof(type) == 4}; \
	static type d_##name(__VA_ARGS__)
#define EXPORT(type, name, ...) EXPORT_AS(#name, type, name, __VA_ARGS__)

// A variadic function ignores the registers after its fixed arguments. The bridge passes it the caller's
// stack pointer in x7.
#define AFTER_THREE long x3, long x4, long x5, long x6, long *rest
#define AFTER_TWO long x2, AFTER_THREE

// A pair is a constant of Darwin's and Linux's of the same name. A list ends with zeros.
struct pair {
	long on_darwin, on_linux;
};
#define PAIR(name, value) {D_##name, name},

_Noreturn void refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define REQUIRE(condition) ((condition) ? (void)0 : refuse("%s requires %s", __func__, #condition))

// checked passes on a result of the C library, and translates errno if it is -1.
long checked(long result);
long fail(int linux_errno);
long flags_to_linux(const struct pair *pairs, long flags);
long flags_to_darwin(const struct pair *pairs, long flags);

// call_handler ends the run unless a signal handler keeps the registers that C preserves.
void call_handler(int signal, uint64_t handler);
void forget_descriptor(int fd);

extern const char *loader_path, *program_path;
