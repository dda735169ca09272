// Processes and signals.
#include "standin.h"

#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>

static const struct pair signals[] = {SIGNALS(PAIR){0}};

// A signal that the other system lacks becomes -1.
static int to_linux(int signal) {
	for (const struct pair *p = signals; p->on_darwin; p++)
		if (p->on_darwin == signal)
			return p->on_linux;
	return signal ? -1 : 0;
}

static int to_darwin(int signal) {
	for (const struct pair *p = signals; p->on_darwin; p++)
		if (p->on_linux == signal)
			return p->on_darwin;
	return -1;
}

static struct d_sigaction actions[32];

static void deliver(int signal) {
	int saved = errno;
	signal = to_darwin(signal);
	call_handler(signal, actions[signal].__sigaction_u);
	errno = saved;
}

EXPORT(int, sigaction, int signal, const struct d_sigaction *wanted, struct d_sigaction *previous) {
	static const struct pair flags[] = {ACTION_FLAGS(PAIR){0}};
	struct sigaction old, new = {0};
	if (wanted) {
		REQUIRE(wanted->sa_mask == 0);
		new.sa_handler = wanted->__sigaction_u <= 1 ? (sighandler_t)wanted->__sigaction_u : deliver;
		new.sa_flags = flags_to_linux(flags, wanted->sa_flags);
	}
	if (sigaction(to_linux(signal), NULL, &old) < 0)
		return fail(errno);
	if (previous)
		*previous = old.sa_handler == deliver ? actions[signal] : (struct d_sigaction){(uint64_t)old.sa_handler};
	if (!wanted)
		return 0;
	actions[signal] = *wanted;
	return checked(sigaction(to_linux(signal), &new, NULL));
}

EXPORT(int, sigprocmask, int how, const uint32_t *wanted, uint32_t *previous) {
	REQUIRE(how == D_SIG_SETMASK);
	sigset_t new, old;
	sigemptyset(&new);
	for (const struct pair *p = signals; p->on_darwin; p++)
		if (*wanted >> (p->on_darwin - 1) & 1)
			sigaddset(&new, p->on_linux);
	sigprocmask(SIG_SETMASK, &new, &old);
	*previous = 0;
	for (const struct pair *p = signals; p->on_darwin; p++)
		*previous |= sigismember(&old, p->on_linux) << (p->on_darwin - 1);
	return 0;
}

EXPORT(int, setitimer, int which, const struct d_itimerval *t, void *previous) {
	REQUIRE(which == D_ITIMER_VIRTUAL && previous == NULL);
	struct itimerval ours = {{t->it_interval.tv_sec, t->it_interval.tv_usec}, {t->it_value.tv_sec, t->it_value.tv_usec}};
	return checked(setitimer(ITIMER_VIRTUAL, &ours, NULL));
}

EXPORT(int, kill, int pid, int signal) { return checked(kill(pid, to_linux(signal))); }

EXPORT(int, wait4, int pid, int *status, int options, void *usage) {
	REQUIRE((options & ~D_WNOHANG) == 0 && usage == NULL);
	int result = checked(waitpid(pid, status, options ? WNOHANG : 0));
	if (result > 0 && WIFSIGNALED(*status))
		*status = (*status & ~0x7F) | to_darwin(WTERMSIG(*status));
	return result;
}

static int is_macho(const char *path) {
	uint32_t magic = 0;
	int fd = open(path, O_RDONLY | O_NONBLOCK);
	if (fd >= 0 && read(fd, &magic, 4) < 0)
		magic = 0;
	close(fd);
	return magic == 0xFEEDFACF;
}

EXPORT(int, execve, char *path, char **arguments, char **environment) {
	if (!is_macho(path))
		return checked(execve(path, arguments, environment));
	int count = 0;
	while (arguments[count])
		count++;
	char *command[count + 5], *start[] = {EMULATOR, "-cpu", "max", (char *)loader_path, path};
	memcpy(command, start, sizeof start);
	memcpy(command + 5, arguments + 1, count * sizeof(char *));
	return checked(execve(EMULATOR, command, environment));
}

EXPORT(int, socketpair, int domain, int type, int protocol, int *ends) {
	REQUIRE(domain == D_AF_UNIX && type == D_SOCK_STREAM && protocol == 0);
	return checked(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
}

EXPORT(int, getpriority, int which, int who) {
	REQUIRE(which == D_PRIO_PROCESS);
	errno = 0;
	int niceness = getpriority(PRIO_PROCESS, who);
	return errno ? fail(errno) : niceness;
}

EXPORT(int, setpriority, int which, int who, int niceness) { return REQUIRE(which == D_PRIO_PROCESS), checked(setpriority(PRIO_PROCESS, who, niceness)); }
EXPORT(int, shutdown, int fd, int how) { return REQUIRE(how == D_SHUT_WR), checked(shutdown(fd, SHUT_WR)); }
EXPORT(int, _exit, int status) { _exit(status); }
EXPORT(int, fork, void) { return checked(fork()); }
EXPORT(int, setsid, void) { return checked(setsid()); }
EXPORT(int, getpid, void) { return getpid(); }
EXPORT(int, getppid, void) { return getppid(); }
EXPORT(int, getuid, void) { return getuid(); }
EXPORT(int, geteuid, void) { return geteuid(); }
EXPORT(int, getgid, void) { return getgid(); }
EXPORT(int, getegid, void) { return getegid(); }
EXPORT(int, setuid, int user) { return checked(setuid(user)); }
EXPORT(int, setgid, int group) { return checked(setgid(group)); }
EXPORT(int, getgroups, int room, gid_t *groups) { return checked(getgroups(room, groups)); }
EXPORT(int, setgroups, int count, const gid_t *groups) { return checked(setgroups(count, groups)); }

EXPORT(struct d_passwd *, getpwuid, unsigned user) {
	static struct d_passwd out;
	FILE *file = fopen("/etc/passwd", "re"); // a static program has no other source
	struct passwd *p;
	while ((p = fgetpwent(file)) && p->pw_uid != user) {}
	fclose(file);
	if (p)
		out = (struct d_passwd){p->pw_name, "*", p->pw_uid, p->pw_gid, 0, "", p->pw_gecos, p->pw_dir, p->pw_shell};
	return p ? &out : NULL;
}
