package sys

// Linux's constants, as tables with a line for each: its value, its name, and perhaps some text.

// Errors has the error numbers that Node names, with libuv's message for those that it knows.
const Errors = `7 E2BIG argument list too long
13 EACCES permission denied
98 EADDRINUSE address already in use
99 EADDRNOTAVAIL address not available
97 EAFNOSUPPORT address family not supported
11 EAGAIN resource temporarily unavailable
114 EALREADY connection already in progress
9 EBADF bad file descriptor
74 EBADMSG
16 EBUSY resource busy or locked
125 ECANCELED operation canceled
10 ECHILD
103 ECONNABORTED software caused connection abort
111 ECONNREFUSED connection refused
104 ECONNRESET connection reset by peer
35 EDEADLK
89 EDESTADDRREQ destination address required
33 EDOM
122 EDQUOT
17 EEXIST file already exists
14 EFAULT bad address in system call argument
27 EFBIG file too large
113 EHOSTUNREACH host is unreachable
43 EIDRM
84 EILSEQ illegal byte sequence
115 EINPROGRESS
4 EINTR interrupted system call
22 EINVAL invalid argument
5 EIO i/o error
106 EISCONN socket is already connected
21 EISDIR illegal operation on a directory
40 ELOOP too many symbolic links encountered
24 EMFILE too many open files
31 EMLINK too many links
90 EMSGSIZE message too long
72 EMULTIHOP
36 ENAMETOOLONG name too long
100 ENETDOWN network is down
102 ENETRESET
101 ENETUNREACH network is unreachable
23 ENFILE file table overflow
105 ENOBUFS no buffer space available
61 ENODATA no data available
19 ENODEV no such device
2 ENOENT no such file or directory
8 ENOEXEC exec format error
37 ENOLCK
67 ENOLINK
12 ENOMEM not enough memory
42 ENOMSG
92 ENOPROTOOPT protocol not available
28 ENOSPC no space left on device
63 ENOSR
60 ENOSTR
38 ENOSYS function not implemented
107 ENOTCONN socket is not connected
20 ENOTDIR not a directory
39 ENOTEMPTY directory not empty
88 ENOTSOCK socket operation on non-socket
95 ENOTSUP operation not supported on socket
25 ENOTTY inappropriate ioctl for device
6 ENXIO no such device or address
95 EOPNOTSUPP
75 EOVERFLOW value too large for defined data type
1 EPERM operation not permitted
32 EPIPE broken pipe
71 EPROTO protocol error
93 EPROTONOSUPPORT protocol not supported
91 EPROTOTYPE protocol wrong type for socket
34 ERANGE result too large
30 EROFS read-only file system
29 ESPIPE invalid seek
3 ESRCH no such process
116 ESTALE
62 ETIME
110 ETIMEDOUT connection timed out
26 ETXTBSY text file is busy
11 EWOULDBLOCK
18 EXDEV cross-device link not permitted`

// Signals has the signals. Of two names for one, the usual one is first.
const Signals = `1 SIGHUP
2 SIGINT
3 SIGQUIT
4 SIGILL
5 SIGTRAP
6 SIGABRT
6 SIGIOT
7 SIGBUS
8 SIGFPE
9 SIGKILL
10 SIGUSR1
11 SIGSEGV
12 SIGUSR2
13 SIGPIPE
14 SIGALRM
15 SIGTERM
17 SIGCHLD
16 SIGSTKFLT
18 SIGCONT
19 SIGSTOP
20 SIGTSTP
21 SIGTTIN
22 SIGTTOU
23 SIGURG
24 SIGXCPU
25 SIGXFSZ
26 SIGVTALRM
27 SIGPROF
28 SIGWINCH
29 SIGIO
29 SIGPOLL
30 SIGPWR
31 SIGSYS`

// LoaderFlags has the flags of dlopen.
const LoaderFlags = `1 RTLD_LAZY
2 RTLD_NOW
256 RTLD_GLOBAL
0 RTLD_LOCAL
8 RTLD_DEEPBIND`

// OpenFlags has the flags of Open.
const OpenFlags = `0 O_RDONLY
1 O_WRONLY
2 O_RDWR
64 O_CREAT
128 O_EXCL
256 O_NOCTTY
512 O_TRUNC
1024 O_APPEND
262144 O_NOATIME
1052672 O_SYNC
4096 O_DSYNC
2048 O_NONBLOCK
` + machineOpenFlags
