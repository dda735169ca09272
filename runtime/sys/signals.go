package sys

import "quince/runtime/intrinsic"

const (
	signalPipe     = 13
	signalCPUTimer = 26 // SIGVTALRM

	// fatalSignals has a bit for each of HUP, INT, QUIT, ILL, TRAP, ABRT, BUS, SEGV and TERM.
	fatalSignals = 1<<1 | 1<<2 | 1<<3 | 1<<4 | 1<<5 | 1<<6 | 1<<signalBus | 1<<11 | 1<<15

	defaultHandler = 0
	ignoreHandler  = 1
)

// IgnoreBrokenPipes makes a write to a closed pipe fail rather than end the process.
func IgnoreBrokenPipes() { dispose(signalPipe, ignoreHandler) }

func signalAction(signal uintptr, wanted, previous *action) int {
	const maskSize = 8 // only Linux asks
	return call6(callSignalAction, signal, intrinsic.Address(wanted), intrinsic.Address(previous), maskSize, 0, 0)
}

// dispose gives a signal defaultHandler or ignoreHandler.
func dispose(signal, handler uintptr) { signalAction(signal, &action{handler: handler}, nil) }

// handle installs a handler, unless the signal already has one or is ignored.
func handle(signal, handler, flags uintptr) {
	var previous action
	if signalAction(signal, nil, &previous); previous.handler == defaultHandler {
		install(signal, handler, flags)
	}
}

// guardOutput sees to it that buffered output is neither late nor lost.
func guardOutput() {
	for signal := uintptr(1); signal < 16; signal++ {
		if fatalSignals>>signal&1 != 0 {
			handle(signal, intrinsic.Code(flushAndDie), noDefer)
		}
	}
	handle(signalCPUTimer, intrinsic.Code(flushInHandler), restartCalls)
	const cpuTime, microseconds = 1, 20000
	every := [4]int64{0, microseconds, 0, microseconds} // struct itimerval
	call(callSetTimer, cpuTime, intrinsic.Address(&every), 0)
}

func flushAndDie(signal int32) {
	dispose(uintptr(signal), defaultHandler)
	flushInHandler()
	call(callKill, uintptr(ProcessID()), uintptr(signal), 0)
}
