// Errors, memory, clocks and facts about the machine.
#include "standin.h"

#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <time.h>

static int darwin_errno;

EXPORT(int *, __error, void) { return &darwin_errno; }

long fail(int linux_errno) {
	static const struct pair errors[] = {ERRORS(PAIR){0}};
	for (const struct pair *p = errors; p->on_darwin; p++)
		if (p->on_linux == linux_errno)
			return darwin_errno = p->on_darwin, -1;
	refuse("no translation of errno %d", linux_errno);
}

long checked(long result) { return result == -1 ? fail(errno) : result; }

long flags_to_linux(const struct pair *p, long flags) {
	long result = 0;
	for (; p->on_darwin; p++)
		if ((flags & p->on_darwin) == p->on_darwin)
			result |= p->on_linux, flags &= ~p->on_darwin;
	if (flags != 0)
		refuse("unknown flags %#lx", flags);
	return result;
}

long flags_to_darwin(const struct pair *p, long flags) {
	long result = 0;
	for (; p->on_darwin; p++)
		if ((flags & p->on_linux) == p->on_linux)
			result |= p->on_darwin;
	return result;
}

// Memory comes from high addresses, aligned to no more than a page. A reservation maps nothing, as
// the emulator would spend long on its pages.
static const uint64_t arena = 0x6000000000 << 8;
static uint64_t arena_end = arena + PAGE;

EXPORT(long, mmap, uint64_t at, uint64_t size, int protection, int flags, int fd, long offset) {
	REQUIRE((flags & ~D_MAP_FIXED) == (D_MAP_PRIVATE | D_MAP_ANON) && fd == -1 && offset == 0 && at % PAGE == 0);
	if (size == 0 || size > 1ull << 44)
		return fail(size ? ENOMEM : EINVAL);
	if (flags & D_MAP_FIXED) {
		REQUIRE(at >= arena && at + size <= arena_end && size % PAGE == 0);
	} else {
		at = arena_end, arena_end += (size / PAGE + 2) * PAGE;
		if (protection == PROT_NONE)
			return at;
	}
	return checked((long)mmap((void *)at, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE, -1, 0));
}

EXPORT(int, munmap, uint64_t at, uint64_t size) { return REQUIRE(at % PAGE == 0), checked(munmap((void *)at, size)); }

EXPORT(int, mprotect, uint64_t at, uint64_t size, int protection) {
	REQUIRE(at % PAGE == 0 && size % PAGE == 0);
	return checked(mprotect((void *)at, size, protection));
}

EXPORT(void *, memcpy, void *to, const void *from, size_t size) { return memcpy(to, from, size); }

EXPORT(int, arc4random_buf, char *at, size_t size) {
	for (long n; size > 0; at += n, size -= n)
		if ((n = getrandom(at, size, 0)) < 0)
			n = 0;
	return -1; // it has no result
}

EXPORT(int, clock_gettime, int which, struct timespec *time) {
	REQUIRE(which == D_CLOCK_REALTIME || which == D_CLOCK_MONOTONIC_RAW);
	return checked(clock_gettime(which == D_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC, time));
}

EXPORT(int, getrlimit, int which, struct rlimit *limit) {
	REQUIRE(which == D_RLIMIT_NOFILE);
	return checked(getrlimit(RLIMIT_NOFILE, limit));
}

EXPORT(int, setrlimit, int which, const struct rlimit *limit) {
	REQUIRE(which == D_RLIMIT_NOFILE);
	return checked(setrlimit(RLIMIT_NOFILE, limit));
}

EXPORT(int, getrusage, int who, struct d_rusage *usage) {
	struct rusage u;
	REQUIRE(who == D_RUSAGE_SELF && getrusage(RUSAGE_SELF, &u) == 0);
	memset(usage, 0xA5, sizeof *usage);
	memcpy(&usage->ru_maxrss, &u.ru_maxrss, 14 * 8);
	usage->ru_utime.tv_sec = u.ru_utime.tv_sec, usage->ru_utime.tv_usec = u.ru_utime.tv_usec;
	usage->ru_stime.tv_sec = u.ru_stime.tv_sec, usage->ru_stime.tv_usec = u.ru_stime.tv_usec;
	usage->ru_maxrss *= 1024;
	return 0;
}

EXPORT(int, uname, struct d_utsname *names) {
	*names = (struct d_utsname){"Darwin", "", "23.6.0", "Darwin Kernel Version 23.6.0", "arm64"};
	return checked(gethostname(names->nodename, sizeof names->nodename));
}

static int answer(const void *value, size_t length, void *into, size_t *room) {
	if (*room < length)
		return fail(ENOMEM);
	memcpy(into, value, *room = length);
	return 0;
}

EXPORT(int, sysctlbyname, const char *name, void *into, size_t *room, void *change, size_t change_size) {
	REQUIRE(change == NULL && change_size == 0);
	if (strcmp(name, "hw.memsize") == 0)
		return answer(&(uint64_t){sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)}, 8, into, room);
	if (strcmp(name, "hw.activecpu") == 0)
		return answer(&(int32_t){sysconf(_SC_NPROCESSORS_ONLN)}, 4, into, room);
	struct sysinfo info;
	sysinfo(&info);
	if (strcmp(name, "vm.page_free_count") == 0)
		return answer(&(uint32_t){info.freeram * info.mem_unit / PAGE}, 4, into, room);
	if (strcmp(name, "vm.page_speculative_count") == 0)
		return answer(&(uint32_t){0}, 4, into, room);
	if (strcmp(name, "kern.boottime") == 0)
		return answer(&(struct d_timeval){time(NULL) - info.uptime}, 16, into, room);
	if (strcmp(name, "machdep.cpu.brand_string") == 0)
		return answer("Apple M1", 9, into, room);
	refuse("no sysctl %s", name);
}

EXPORT(int, _NSGetExecutablePath, char *into, uint32_t *room) {
	return snprintf(into, *room, "/.%s", program_path) < *room ? 0 : -1; // dyld does not tidy the path
}

EXPORT(int, getloadavg, double *averages, int count) { return getloadavg(averages, count); }

EXPORT(int, proc_pid_rusage, int pid, int flavor, struct d_rusage_info_v0 *out) {
	struct rusage u;
	REQUIRE(pid == getpid() && flavor == D_RUSAGE_INFO_V0 && getrusage(RUSAGE_SELF, &u) == 0);
	*out = (struct d_rusage_info_v0){.ri_resident_size = u.ru_maxrss * 1024};
	return 0;
}

enum { HOST_PORT = 0x203 };

EXPORT(int, mach_host_self, void) { return HOST_PORT; }

EXPORT(int, host_processor_info, int host, int flavor, uint32_t *count, uint32_t **list, uint32_t *words) {
	REQUIRE(host == HOST_PORT && flavor == D_PROCESSOR_CPU_LOAD_INFO);
	*count = sysconf(_SC_NPROCESSORS_ONLN), *words = *count * D_CPU_STATE_MAX;
	*list = (uint32_t *)d_mmap(0, 4 * *words, PROT_READ | PROT_WRITE, D_MAP_PRIVATE | D_MAP_ANON, -1, 0);
	for (uint32_t *ticks = *list; ticks < *list + *words; ticks += D_CPU_STATE_MAX)
		ticks[D_CPU_STATE_USER] = 100, ticks[D_CPU_STATE_NICE] = 200, ticks[D_CPU_STATE_SYSTEM] = 300, ticks[D_CPU_STATE_IDLE] = 400;
	return 0;
}
