// Files, directories, terminals and waiting for descriptors.
#include "standin.h"

#include <dirent.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <termios.h>

static const struct pair open_flags[] = {OPEN_FLAGS(PAIR){0}}, at_flags[] = {AT_FLAGS(PAIR){0}};

static int from(int directory) {
	REQUIRE(directory >= 0 || directory == D_AT_FDCWD);
	return directory < 0 ? AT_FDCWD : directory;
}

static int at(int flags) { return flags_to_linux(at_flags, flags); }

EXPORT(int, openat, int directory, const char *path, int flags, AFTER_THREE) {
	int more = flags & D_O_EVTONLY ? O_PATH | (flags & D_O_SYMLINK ? O_NOFOLLOW : 0) : 0;
	return checked(openat(from(directory), path, more | flags_to_linux(open_flags, flags & ~(D_O_EVTONLY | D_O_SYMLINK)), (int)*rest));
}

EXPORT(int, close, int fd) { return forget_descriptor(fd), checked(close(fd)); }

#define TRANSFER(call) (size > INT_MAX ? fail(EINVAL) : checked(call))
EXPORT(long, read, int fd, void *bytes, size_t size) { return TRANSFER(read(fd, bytes, size)); }
EXPORT(long, write, int fd, void *bytes, size_t size) { return TRANSFER(write(fd, bytes, size)); }
EXPORT(long, pread, int fd, void *bytes, size_t size, long offset) { return TRANSFER(pread(fd, bytes, size, offset)); }
EXPORT(long, pwrite, int fd, void *bytes, size_t size, long offset) { return TRANSFER(pwrite(fd, bytes, size, offset)); }

EXPORT(int, fcntl, int fd, int command, AFTER_TWO) {
	int flags;
	switch (command) {
	case D_F_GETFD: return checked(fcntl(fd, F_GETFD));
	case D_F_SETFD: return checked(fcntl(fd, F_SETFD, (int)*rest));
	case D_F_GETFL: return (flags = fcntl(fd, F_GETFL)) < 0 ? fail(errno) : flags_to_darwin(open_flags, flags);
	case D_F_SETFL: return checked(fcntl(fd, F_SETFL, flags_to_linux(open_flags, (int)*rest)));
	case D_F_FULLFSYNC: return checked(fsync(fd));
	case D_F_DUPFD_CLOEXEC: return checked(fcntl(fd, F_DUPFD_CLOEXEC, (int)*rest));
	}
	refuse("unknown fcntl %d", command);
}

static int describe(int directory, const char *path, int flags, struct d_stat *out) {
	struct statx s;
	if (statx(directory, path, flags, STATX_BASIC_STATS | STATX_BTIME, &s) < 0)
		return fail(errno);
#define TIME(t) {s.t.tv_sec, s.t.tv_nsec}
	*out = (struct d_stat){s.stx_dev_major << 24 | s.stx_dev_minor, s.stx_mode, s.stx_nlink, s.stx_ino, s.stx_uid, s.stx_gid,
		s.stx_rdev_major << 24 | s.stx_rdev_minor, TIME(stx_atime), TIME(stx_mtime), TIME(stx_ctime), TIME(stx_btime),
		s.stx_size, s.stx_blocks, s.stx_blksize, -1, -1};
	return 0;
}

EXPORT(int, fstat, int fd, struct d_stat *out) { return describe(fd, "", AT_EMPTY_PATH, out); }
EXPORT(int, fstatat, int d, const char *path, struct d_stat *out, int flags) { return describe(from(d), path, at(flags), out); }

EXPORT(int, statfs, const char *path, struct d_statfs *out) {
	struct statfs s;
	if (statfs(path, &s) < 0)
		return fail(errno);
	*out = (struct d_statfs){s.f_bsize, 1 << 20, s.f_blocks, s.f_bfree, s.f_bavail, s.f_files, s.f_ffree, .f_owner = -1, .f_type = 26};
	return 0;
}

EXPORT(int, unlinkat, int d, const char *path, int flags) {
	return unlinkat(from(d), path, at(flags)) == 0 ? 0 : fail(errno == EISDIR ? EPERM : errno);
}

EXPORT(int, faccessat, int d, const char *path, int mode, int flags) { return checked(faccessat(from(d), path, mode, at(flags))); }
EXPORT(int, fchmodat, int d, const char *path, uint16_t mode, int flags) { return checked(fchmodat(from(d), path, mode, at(flags))); }
EXPORT(int, fchownat, int d, const char *path, int user, int group, int flags) { return checked(fchownat(from(d), path, user, group, at(flags))); }
EXPORT(int, utimensat, int d, const char *path, void *times, int flags) { return checked(utimensat(from(d), path, times, at(flags))); }
EXPORT(int, mkdirat, int d, const char *path, uint16_t mode) { return checked(mkdirat(from(d), path, mode)); }
EXPORT(int, renameat, int d, const char *old, int e, const char *new) { return checked(renameat(from(d), old, from(e), new)); }
EXPORT(int, linkat, int d, const char *old, int e, const char *new, int flags) { return checked(linkat(from(d), old, from(e), new, at(flags))); }
EXPORT(int, symlinkat, const char *target, int d, const char *path) { return checked(symlinkat(target, from(d), path)); }
EXPORT(long, readlinkat, int d, const char *path, char *into, size_t size) { return checked(readlinkat(from(d), path, into, size)); }
EXPORT(int, fchmod, int fd, uint16_t mode) { return checked(fchmod(fd, mode)); }
EXPORT(int, fchown, int fd, int user, int group) { return checked(fchown(fd, user, group)); }
EXPORT(int, futimens, int fd, void *times) { return checked(futimens(fd, times)); }
EXPORT(int, ftruncate, int fd, long size) { return checked(ftruncate(fd, size)); }
EXPORT(int, fsync, int fd) { return checked(fsync(fd)); }
EXPORT(int, dup2, int old, int new) { return checked(dup2(old, new)); }
EXPORT(int, chdir, const char *path) { return checked(chdir(path)); }
EXPORT(int, umask, uint16_t mask) { return umask(mask); }

static void *checked_pointer(void *result) { return result ? result : (fail(errno), NULL); }

EXPORT(char *, getcwd, char *into, size_t size) { return checked_pointer(getcwd(into, size)); }
EXPORT_AS("realpath$DARWIN_EXTSN", char *, realpath, const char *path, char *into) { return checked_pointer(realpath(path, into)); }
EXPORT(DIR *, fdopendir, int fd) { return checked_pointer(fdopendir(fd)); }
EXPORT(int, closedir, DIR *directory) { return checked(closedir(directory)); }

EXPORT(struct d_dirent *, readdir, DIR *directory) {
	static struct d_dirent out;
	errno = 0;
	struct dirent *entry = readdir(directory);
	if (!entry)
		return errno ? checked_pointer(NULL) : NULL;
	out = (struct d_dirent){entry->d_ino, entry->d_off, sizeof out, strlen(entry->d_name), entry->d_type};
	strcpy(out.d_name, entry->d_name);
	return &out;
}

static const struct pair modes[4][6] = {{INPUT_MODES(PAIR)}, {OUTPUT_MODES(PAIR)}, {CONTROL_MODES(PAIR)}, {LOCAL_MODES(PAIR)}};

EXPORT(int, ioctl, int fd, unsigned long request, AFTER_TWO) {
	if (request == D_TIOCGWINSZ)
		return checked(ioctl(fd, TIOCGWINSZ, *rest));
	REQUIRE(request == D_TIOCGETA || request == D_TIOCSETAW);
	struct termios t;
	struct d_termios *d = (void *)*rest;
	if (tcgetattr(fd, &t) < 0)
		return fail(errno);
	tcflag_t *ours[] = {&t.c_iflag, &t.c_oflag, &t.c_cflag, &t.c_lflag};
	uint64_t *theirs[] = {&d->c_iflag, &d->c_oflag, &d->c_cflag, &d->c_lflag};
	if (request == D_TIOCGETA) {
		*d = (struct d_termios){.c_cc = {[D_VMIN] = t.c_cc[VMIN], [D_VTIME] = t.c_cc[VTIME]}};
		for (int i = 0; i < 4; i++)
			*theirs[i] = flags_to_darwin(modes[i], *ours[i]);
		return 0;
	}
	for (int i = 0; i < 4; i++)
		*ours[i] = (*ours[i] & ~flags_to_linux(modes[i], flags_to_darwin(modes[i], -1))) | flags_to_linux(modes[i], *theirs[i]);
	t.c_cc[VMIN] = d->c_cc[D_VMIN], t.c_cc[VTIME] = d->c_cc[D_VTIME];
	return checked(tcsetattr(fd, TCSADRAIN, &t));
}

EXPORT(int, poll, struct pollfd *requests, unsigned count, int milliseconds) { return checked(poll(requests, count, milliseconds)); }

EXPORT_AS("select$DARWIN_EXTSN", int, select, int count, void *reading, void *writing, void *failing, const struct d_timeval *limit) {
	if (limit && (limit->tv_sec < 0 || limit->tv_sec > 100000000 || limit->tv_usec < 0 || limit->tv_usec >= 1000000))
		return fail(EINVAL);
	return checked(select(count, reading, writing, failing, limit ? &(struct timeval){limit->tv_sec, limit->tv_usec} : NULL));
}
