package sys

import "quince/runtime/intrinsic"

// The numbers of Linux's system calls, from syscall_64.tbl.
const (
	callRead         = 0
	callWrite        = 1
	callClose        = 3
	callMap          = 9
	callProtect      = 10
	callUnmap        = 11
	callSignalAction = 13
	callIoctl        = 16
	callRemap        = 25
	callAdvise       = 28
	callSetTimer     = 38
	callProcessID    = 39
	callKill         = 62
	callSystemInfo   = 99
	callClock        = 228
	callExit         = 231 // exit_group
	callOpenAt       = 257
	callPoll         = 271 // ppoll
	callRandom       = 318
)

// CheckCPU ends the program with a message unless the CPU is x86-64-v3. Its own code is plain x86-64.
func CheckCPU() {
	const (
		basic    = 1<<12 | 1<<19 | 1<<20 | 1<<22 | 1<<23 | 1<<27 | 1<<28 // FMA, SSE4, MOVBE, POPCNT, OSXSAVE, AVX
		extended = 1<<3 | 1<<5 | 1<<8                                    // BMI1, AVX2, BMI2
		message  = "quince: this program needs an x86-64-v3 CPU (with AVX2, BMI2 and FMA)\n"
	)
	if _, c := intrinsic.CPUID(1); c&basic == basic {
		if b, _ := intrinsic.CPUID(7); b&extended == extended {
			return
		}
	}
	call(callWrite, Stderr, addressOf(intrinsic.Bytes(message)), uintptr(len(message)))
	call(callExit, 1, 0, 0)
}
