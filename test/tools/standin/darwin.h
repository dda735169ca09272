// Darwin's constants and structures on arm64. The tests of test/darwin compare each one with
// golang.org/x/sys/unix, and with Apple's headers where those are at hand.
#include <stdint.h>

#define ERRORS(X) \
	X(EPERM, 1) X(ENOENT, 2) X(ESRCH, 3) X(EINTR, 4) X(EIO, 5) X(ENXIO, 6) X(E2BIG, 7) X(ENOEXEC, 8) X(EBADF, 9) \
	X(ECHILD, 10) X(EDEADLK, 11) X(ENOMEM, 12) X(EACCES, 13) X(EFAULT, 14) X(EBUSY, 16) X(EEXIST, 17) \
	X(EXDEV, 18) X(ENODEV, 19) X(ENOTDIR, 20) X(EISDIR, 21) X(EINVAL, 22) X(ENFILE, 23) X(EMFILE, 24) \
	X(ENOTTY, 25) X(ETXTBSY, 26) X(EFBIG, 27) X(ENOSPC, 28) X(ESPIPE, 29) X(EROFS, 30) X(EMLINK, 31) \
	X(EPIPE, 32) X(ERANGE, 34) X(EAGAIN, 35) X(ENOTSOCK, 38) X(ENOTSUP, 45) X(ECONNRESET, 54) X(ENOTCONN, 57) \
	X(ELOOP, 62) X(ENAMETOOLONG, 63) X(ENOTEMPTY, 66) X(EDQUOT, 69) X(ENOSYS, 78) X(EOVERFLOW, 84)
#define SIGNALS(X) \
	X(SIGHUP, 1) X(SIGINT, 2) X(SIGQUIT, 3) X(SIGILL, 4) X(SIGTRAP, 5) X(SIGABRT, 6) X(SIGFPE, 8) X(SIGKILL, 9) \
	X(SIGBUS, 10) X(SIGSEGV, 11) X(SIGSYS, 12) X(SIGPIPE, 13) X(SIGALRM, 14) X(SIGTERM, 15) X(SIGURG, 16) \
	X(SIGSTOP, 17) X(SIGTSTP, 18) X(SIGCONT, 19) X(SIGCHLD, 20) X(SIGTTIN, 21) X(SIGTTOU, 22) X(SIGIO, 23) \
	X(SIGXCPU, 24) X(SIGXFSZ, 25) X(SIGVTALRM, 26) X(SIGPROF, 27) X(SIGWINCH, 28) X(SIGUSR1, 30) X(SIGUSR2, 31)
#define OPEN_FLAGS(X) \
	X(O_WRONLY, 0x1) X(O_RDWR, 0x2) X(O_NONBLOCK, 0x4) X(O_APPEND, 0x8) X(O_SYNC, 0x80) X(O_NOFOLLOW, 0x100) \
	X(O_CREAT, 0x200) X(O_TRUNC, 0x400) X(O_EXCL, 0x800) X(O_NOCTTY, 0x20000) X(O_DIRECTORY, 0x100000) \
	X(O_DSYNC, 0x400000) X(O_CLOEXEC, 0x1000000)
#define AT_FLAGS(X) \
	X(AT_SYMLINK_NOFOLLOW, 0x20) X(AT_SYMLINK_FOLLOW, 0x40) X(AT_REMOVEDIR, 0x80)
#define ACTION_FLAGS(X) \
	X(SA_RESTART, 0x2) X(SA_NODEFER, 0x10)
#define INPUT_MODES(X) \
	X(BRKINT, 0x2) X(INPCK, 0x10) X(ISTRIP, 0x20) X(ICRNL, 0x100) X(IXON, 0x200)
#define OUTPUT_MODES(X) \
	X(OPOST, 0x1) X(ONLCR, 0x2)
#define CONTROL_MODES(X) \
	X(CS8, 0x300)
#define LOCAL_MODES(X) \
	X(ECHO, 0x8) X(ISIG, 0x80) X(ICANON, 0x100) X(IEXTEN, 0x400)
#define OTHERS(X) \
	X(AT_FDCWD, -2) X(O_EVTONLY, 0x8000) X(O_SYMLINK, 0x200000) X(F_GETFD, 1) X(F_SETFD, 2) X(F_GETFL, 3) \
	X(F_SETFL, 4) X(F_FULLFSYNC, 51) X(F_DUPFD_CLOEXEC, 67) X(TIOCGETA, 0x40487413) X(TIOCSETAW, 0x80487415) \
	X(TIOCGWINSZ, 0x40087468) X(VMIN, 16) X(VTIME, 17) X(MAP_PRIVATE, 0x2) X(MAP_FIXED, 0x10) \
	X(MAP_ANON, 0x1000) X(CLOCK_REALTIME, 0) X(CLOCK_MONOTONIC_RAW, 4) X(SIG_SETMASK, 3) X(ITIMER_VIRTUAL, 1) \
	X(RLIMIT_NOFILE, 8) X(RUSAGE_SELF, 0) X(PRIO_PROCESS, 0) X(AF_UNIX, 1) X(SOCK_STREAM, 1) X(SHUT_WR, 1) \
	X(WNOHANG, 1) X(POLLIN, 0x1) X(POLLOUT, 0x4) X(DT_DIR, 4) X(DT_REG, 8) X(DT_LNK, 10) X(EVFILT_VNODE, -4) \
	X(EV_ADD, 0x1) X(EV_CLEAR, 0x20) X(NOTE_DELETE, 0x1) X(NOTE_WRITE, 0x2) X(NOTE_EXTEND, 0x4) \
	X(NOTE_ATTRIB, 0x8) X(NOTE_RENAME, 0x20)
#define MACHINE(X) \
	X(RUSAGE_INFO_V0, 0) X(PROCESSOR_CPU_LOAD_INFO, 2) X(CPU_STATE_USER, 0) X(CPU_STATE_SYSTEM, 1) \
	X(CPU_STATE_IDLE, 2) X(CPU_STATE_NICE, 3) X(CPU_STATE_MAX, 4)
#define CONSTANTS(X) \
	ERRORS(X) SIGNALS(X) OPEN_FLAGS(X) AT_FLAGS(X) ACTION_FLAGS(X) INPUT_MODES(X) OUTPUT_MODES(X) \
	CONTROL_MODES(X) LOCAL_MODES(X) OTHERS(X) MACHINE(X)

#define DECLARE(name, value) enum { D_##name = value };
CONSTANTS(DECLARE)

struct d_timespec { int64_t tv_sec; int64_t tv_nsec; };
struct d_timeval { int64_t tv_sec; int32_t tv_usec; };
struct d_itimerval { struct d_timeval it_interval; struct d_timeval it_value; };
struct d_rlimit { uint64_t rlim_cur; uint64_t rlim_max; };
struct d_winsize { uint16_t ws_row; uint16_t ws_col; uint16_t ws_xpixel; uint16_t ws_ypixel; };
struct d_pollfd { int32_t fd; int16_t events; int16_t revents; };
struct d_sigaction { uint64_t __sigaction_u; uint32_t sa_mask; int32_t sa_flags; };
struct d_utsname { char sysname[256]; char nodename[256]; char release[256]; char version[256]; char machine[256]; };
struct d_kevent { uint64_t ident; int16_t filter; uint16_t flags; uint32_t fflags; int64_t data; uint64_t udata; };

struct d_stat {
	int32_t st_dev; uint16_t st_mode; uint16_t st_nlink; uint64_t st_ino; uint32_t st_uid; uint32_t st_gid;
	int32_t st_rdev; struct d_timespec st_atimespec; struct d_timespec st_mtimespec;
	struct d_timespec st_ctimespec; struct d_timespec st_birthtimespec; int64_t st_size; int64_t st_blocks;
	int32_t st_blksize; uint32_t st_flags; uint32_t st_gen; int32_t st_lspare; int64_t st_qspare[2];
};

struct d_statfs {
	uint32_t f_bsize; int32_t f_iosize; uint64_t f_blocks; uint64_t f_bfree; uint64_t f_bavail; uint64_t f_files;
	uint64_t f_ffree; int32_t f_fsid[2]; uint32_t f_owner; uint32_t f_type; uint32_t f_flags; uint32_t f_fssubtype;
	char f_fstypename[16]; char f_mntonname[1024]; char f_mntfromname[1024]; uint32_t f_flags_ext;
	uint32_t f_reserved[7];
};

struct d_dirent {
	uint64_t d_ino; uint64_t d_seekoff; uint16_t d_reclen; uint16_t d_namlen; uint8_t d_type; char d_name[1024];
};

struct d_termios {
	uint64_t c_iflag; uint64_t c_oflag; uint64_t c_cflag; uint64_t c_lflag; uint8_t c_cc[20]; uint64_t c_ispeed;
	uint64_t c_ospeed;
};

struct d_rusage {
	struct d_timeval ru_utime; struct d_timeval ru_stime; int64_t ru_maxrss; int64_t ru_ixrss; int64_t ru_idrss;
	int64_t ru_isrss; int64_t ru_minflt; int64_t ru_majflt; int64_t ru_nswap; int64_t ru_inblock; int64_t ru_oublock;
	int64_t ru_msgsnd; int64_t ru_msgrcv; int64_t ru_nsignals; int64_t ru_nvcsw; int64_t ru_nivcsw;
};

struct d_rusage_info_v0 {
	uint8_t ri_uuid[16]; uint64_t ri_user_time; uint64_t ri_system_time; uint64_t ri_pkg_idle_wkups;
	uint64_t ri_interrupt_wkups; uint64_t ri_pageins; uint64_t ri_wired_size; uint64_t ri_resident_size;
	uint64_t ri_phys_footprint; uint64_t ri_proc_start_abstime; uint64_t ri_proc_exit_abstime;
};

struct d_passwd {
	char *pw_name; char *pw_passwd; uint32_t pw_uid; uint32_t pw_gid; int64_t pw_change; char *pw_class; char *pw_gecos;
	char *pw_dir; char *pw_shell; int64_t pw_expire;
};
