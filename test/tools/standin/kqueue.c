// A kqueue of EVFILT_VNODE events, made of an inotify descriptor. As on macOS, a directory is written to
// when its entries come or go, hears nothing else of them, and an event goes when its file is closed.
#include "standin.h"

#include <sys/inotify.h>
#include <sys/stat.h>

static struct note {
	int queue, watch; // 0 if it is free
	struct d_kevent event;
	uint32_t pending;
} notes[4096];

#define EACH(n) for (struct note *n = notes; n < notes + used; n++)
static int used;

void forget_descriptor(int fd) {
	EACH(n)
		if (n->queue == fd || n->event.ident == fd)
			n->queue = n->watch = 0;
}

EXPORT(int, kqueue, void) { return checked(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)); }

static int add(int queue, const struct d_kevent *change) {
	REQUIRE(change->filter == D_EVFILT_VNODE && change->flags == (D_EV_ADD | D_EV_CLEAR) && used < 4096);
	char path[40];
	sprintf(path, "/proc/self/fd/%d", (int)change->ident);
	int watch = inotify_add_watch(queue, path, IN_MODIFY | IN_ATTRIB | IN_MOVE | IN_MOVE_SELF | IN_CREATE | IN_DELETE);
	if (watch < 0)
		return fail(errno);
	notes[used++] = (struct note){queue, watch, *change};
	return 0;
}

static int is_unlinked(const struct note *n) {
	struct stat s;
	return fstat(n->event.ident, &s) == 0 && s.st_nlink == 0;
}

static void collect(int queue) {
	_Alignas(struct inotify_event) char bytes[4096];
	for (long size; (size = read(queue, bytes, sizeof bytes)) > 0;)
		for (struct inotify_event *e = (void *)bytes; (char *)e < bytes + size; e = (void *)(e->name + e->len))
			EACH(n) {
				if (n->queue != queue || n->watch != e->wd)
					continue;
				if (e->mask & (IN_MOVE | IN_CREATE | IN_DELETE) || (!e->len && e->mask & IN_MODIFY))
					n->pending |= D_NOTE_WRITE;
				if (!e->len && e->mask & IN_ATTRIB)
					n->pending |= is_unlinked(n) ? D_NOTE_DELETE : D_NOTE_ATTRIB;
				if (e->mask & IN_MOVE_SELF)
					n->pending |= D_NOTE_RENAME;
			}
	EACH(n)
		if (n->queue == queue && is_unlinked(n) && n->watch > 0) // Linux says nothing of a directory that is open
			n->pending |= D_NOTE_DELETE, n->watch = -1;
}

EXPORT(int, kevent, int queue, const struct d_kevent *change, int changes, struct d_kevent *out, int room, const struct d_timespec *limit) {
	if (changes == 1 && room == 0)
		return add(queue, change);
	REQUIRE(changes == 0 && room == 1 && limit && limit->tv_sec == 0 && limit->tv_nsec == 0);
	collect(queue);
	EACH(n)
		if (n->queue == queue && n->pending & n->event.fflags) {
			*out = n->event;
			out->fflags &= n->pending;
			n->pending = 0;
			return 1;
		}
	return 0;
}
