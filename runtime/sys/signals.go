package sys

import "quince/runtime/intrinsic"

const (
	signalPipe     = 13
	signalCPUTimer = 26 // SIGVTALRM

	// fatalSignals has a bit for each of HUP, INT, QUIT, ILL, TRAP, ABRT, BUS, SEGV and TERM.
	fatalSignals = 1<<1 | 1<<2 | 1<<3 | 1<<4 | 1<<5 | 1<<6 | 1<<7 | 1<<11 | 1<<15

	defaultHandler = 0
	ignoreHandler  = 1

	withRestorer = 0x04000000
	restartCalls = 0x10000000
	noDefer      = 0x40000000
	resetHandler = 0x80000000
)

// action is the kernel's struct sigaction, with no signal masked.
type action struct{ handler, flags, restorer, _ uintptr }

// swapAction installs an action, and leaves the previous one in its place.
func swapAction(signal uintptr, a *action) {
	wanted := *a // qemu writes the previous action before it reads the new one
	intrinsic.Syscall(callSignalAction, signal, intrinsic.Address(&wanted), intrinsic.Address(a), 8, 0, 0)
}

// IgnoreBrokenPipes makes a write to a closed pipe fail rather than end the process.
func IgnoreBrokenPipes() {
	a := action{handler: ignoreHandler}
	swapAction(signalPipe, &a)
}

// handle installs a handler, unless the signal already has one or is ignored.
func handle(signal, handler, flags uintptr) {
	a := action{handler: handler, flags: flags | withRestorer, restorer: intrinsic.Linked("_signal_return")}
	if swapAction(signal, &a); a.handler != defaultHandler {
		swapAction(signal, &a)
	}
}

// guardOutput sees to it that buffered output is neither late nor lost.
func guardOutput() {
	for signal := uintptr(1); signal < 16; signal++ {
		if fatalSignals>>signal&1 != 0 {
			handle(signal, intrinsic.Code(flushAndDie), resetHandler|noDefer)
		}
	}
	handle(signalCPUTimer, intrinsic.Code(flushInHandler), restartCalls)
	const cpuTime, microseconds = 1, 20000
	every := [4]int64{0, microseconds, 0, microseconds} // struct itimerval
	call(callSetTimer, cpuTime, intrinsic.Address(&every), 0)
}

func flushAndDie(signal int32) {
	flushInHandler()
	call(callKill, uintptr(ProcessID()), uintptr(signal), 0)
}
