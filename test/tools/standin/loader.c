// Usage: loader FILE [ARG...]. It does what XNU and dyld do for an executable, far from its own address.
#include "standin.h"

#include <stdarg.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>

// The slide needs 47 bits, and is a multiple of no more than a page.
static const uint64_t slide = 0x5ABC00000000 + 3 * PAGE;

enum {
	LC_LOAD_DYLIB = 0xC, LC_LOAD_DYLINKER = 0xE, LC_SEGMENT_64 = 0x19, LC_UUID = 0x1B, LC_CODE_SIGNATURE = 0x1D,
	LC_BUILD_VERSION = 0x32, LC_DYLD_INFO_ONLY = 0x22, LC_MAIN = 0x28, LC_REQ_DYLD = 0x80000000,
	MH_EXECUTE = 2, MH_PIE = 0x200000, CPU_TYPE_ARM64 = 0x100000C, SG_READ_ONLY = 0x10,
};

struct header {
	uint32_t magic, cputype, cpusubtype, filetype, ncmds, sizeofcmds, flags, reserved;
};

struct segment {
	uint32_t cmd, cmdsize;
	char name[16];
	uint64_t vmaddr, vmsize, fileoff, filesize;
	uint32_t maxprot, initprot, nsects, flags;
};

static const struct segment *segments[16];
static unsigned segment_count;
const char *loader_path, *program_path;

void refuse(const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	dprintf(2, "stand-in: ");
	vdprintf(2, format, arguments);
	dprintf(2, "\n");
	_exit(99);
}

static void map_segment(int fd, uint64_t file_size, const struct segment *s) {
	REQUIRE(segment_count < 16 && s->fileoff + s->filesize <= file_size && s->fileoff % PAGE == 0 && s->vmaddr % PAGE == 0);
	REQUIRE(segment_count > 0 || (s->vmaddr == 0 && s->vmsize == 1ull << 32 && s->maxprot == 0));
	segments[segment_count++] = s;
	if (s->initprot == 0)
		return;
	REQUIRE(s->filesize <= s->vmsize && (s->initprot & (PROT_WRITE | PROT_EXEC)) != (PROT_WRITE | PROT_EXEC));
	void *at = (void *)(s->vmaddr + slide);
	REQUIRE(mmap(at, s->vmsize, s->initprot, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) == at);
	REQUIRE(s->filesize == 0 || mmap(at, s->filesize, s->initprot, MAP_PRIVATE | MAP_FIXED, fd, s->fileoff) == at);
}

extern const struct export __start_exports[], __stop_exports[];
extern const char bridges[];

static uint64_t resolve(const char *name) {
	for (const struct export *e = __start_exports; e < __stop_exports; e++)
		if (strcmp(e->name, name) == 0)
			return (uint64_t)bridges + 8 * (e - __start_exports);
	refuse("libSystem has no %s", name);
}

static uint64_t uleb(const uint8_t **at) {
	uint64_t n = 0;
	for (int shift = 0;; shift += 7) {
		n |= (uint64_t)(**at & 0x7F) << shift;
		if (*(*at)++ < 0x80)
			return n;
	}
}

static void bind(const uint8_t *at, const uint8_t *end) {
	const struct segment *s = NULL;
	const char *name = NULL;
	uint64_t offset = 0;
	int library = 0, type = 0;
	while (at < end && *at != 0) {
		int opcode = *at >> 4, operand = *at & 15;
		at++;
		switch (opcode) {
		case 1: library = operand; break;
		case 4: name = (const char *)at, at += strlen(name) + 1; break;
		case 5: type = operand; break;
		case 7: s = segments[operand], offset = uleb(&at); break;
		case 8: offset += uleb(&at); break;
		case 9:
			REQUIRE(library == 1 && type == 1 && s && (s->initprot & PROT_WRITE) && offset + 8 <= s->filesize);
			*(uint64_t *)(s->vmaddr + slide + offset) = resolve(name);
			offset += 8;
			break;
		default: refuse("unknown bind opcode %d", opcode);
		}
	}
}

// copy_list moves a list of strings, so that nothing can be found by reading past the end of another.
static char **copy_list(char **list) {
	size_t n = 0;
	while (list[n])
		n++;
	char **copy = memset(malloc(8 * (n + 3)), 0xA5, 8 * (n + 3));
	return memcpy(copy + 1, list, 8 * (n + 1));
}

int main(int argc, char **argv, char **envp) {
	REQUIRE(argc > 1);
	loader_path = argv[0], program_path = realpath(argv[1], NULL);
	struct stat status;
	int fd = open(argv[1], O_RDONLY);
	REQUIRE(fd >= 0 && fstat(fd, &status) == 0);
	const uint8_t *file = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
	const struct header *h = (const void *)file;
	REQUIRE(h->magic == 0xFEEDFACF && h->cputype == CPU_TYPE_ARM64 && h->filetype == MH_EXECUTE && (h->flags & MH_PIE));

	const uint32_t *seen[64] = {0}, *command = (const void *)(h + 1);
	for (uint32_t i = 0; i < h->ncmds; i++, command += command[1] / 4) {
		REQUIRE(command[1] % 8 == 0 && (command[0] & ~LC_REQ_DYLD) < 64);
		seen[command[0] & ~LC_REQ_DYLD] = command;
		if (command[0] == LC_SEGMENT_64)
			map_segment(fd, status.st_size, (const void *)command);
	}
	close(fd);
	REQUIRE((const uint8_t *)command == file + sizeof *h + h->sizeofcmds);
	REQUIRE(seen[LC_UUID] && seen[LC_BUILD_VERSION] && seen[LC_MAIN] && seen[LC_CODE_SIGNATURE]);
	const uint32_t *linker = seen[LC_LOAD_DYLINKER], *library = seen[LC_LOAD_DYLIB], *info = seen[LC_DYLD_INFO_ONLY];
	REQUIRE(linker && strcmp((const char *)linker + linker[2], "/usr/lib/dyld") == 0);
	REQUIRE(library && strcmp((const char *)library + library[2], "/usr/lib/libSystem.B.dylib") == 0);
	REQUIRE(info && info[3] == 0 && info[7] == 0 && info[9] == 0); // no rebasing, weak or lazy binding
	bind(file + info[4], file + info[4] + info[5]);
	for (unsigned i = 0; i < segment_count; i++)
		if (segments[i]->flags & SG_READ_ONLY)
			mprotect((void *)(segments[i]->vmaddr + slide), segments[i]->vmsize, PROT_READ);

	struct rlimit files;
	getrlimit(RLIMIT_NOFILE, &files);
	files.rlim_cur = 256; // as launchd sets it
	setrlimit(RLIMIT_NOFILE, &files);

	int (*entry)(long, char **, char **, char **) = (void *)(segments[1]->vmaddr + slide + *(const uint64_t *)(seen[LC_MAIN] + 2));
	char *apple[] = {NULL};
	return entry(0xDEADBEEF00000000 | (argc - 1), copy_list(argv + 1), copy_list(envp), apple);
}
