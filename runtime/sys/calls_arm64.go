package sys

// The numbers of Linux's system calls, from asm-generic/unistd.h.
const (
	callIoctl        = 29
	callOpenAt       = 56
	callClose        = 57
	callRead         = 63
	callWrite        = 64
	callPoll         = 73 // ppoll
	callExit         = 94 // exit_group
	callSetTimer     = 103
	callClock        = 113
	callKill         = 129
	callSignalAction = 134
	callProcessID    = 172
	callSystemInfo   = 179
	callUnmap        = 215
	callRemap        = 216
	callMap          = 222
	callProtect      = 226
	callAdvise       = 233
	callRandom       = 278
)

// CheckCPU does nothing: code for arm64 needs only what its target names.
func CheckCPU() {}
