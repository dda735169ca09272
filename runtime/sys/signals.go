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

func swapSignalMask(mask uint64) (previous uint64) {
	call6(callSignalMask, setMask, intrinsic.Address(&mask), intrinsic.Address(&previous), 8, 0, 0)
	return previous
}

// Kill sends a signal, after any output that it might cut off.
func Kill(pid, signal int) int {
	Flush()
	return call(callKill, uintptr(pid), uintptr(signal), 0)
}

// caught is a pair of sockets, through which the handler passes the numbers of signals.
var caught [2]int32

func passSignal(signal int32) {
	number := [1]byte{byte(signal)}
	call(callWrite, uintptr(caught[0]), intrinsic.Address(&number), 1)
}

// Catch returns a descriptor from which a byte can be read each time that a signal comes.
func Catch(signal int) int {
	if caught[0] == caught[1] {
		if result := SocketPair(&caught); result < 0 {
			return result
		}
	}
	if result := install(uintptr(signal), intrinsic.Code(passSignal), restartCalls); result < 0 {
		return result
	}
	return int(caught[1])
}

// Uncatch undoes Catch.
func Uncatch(signal int) {
	dispose(uintptr(signal), defaultHandler)
	switch {
	case signal == signalPipe:
		IgnoreBrokenPipes()
	case signal == signalCPUTimer:
		handle(signalCPUTimer, intrinsic.Code(flushInHandler), restartCalls)
	case fatalSignals>>signal&1 != 0:
		handle(uintptr(signal), intrinsic.Code(flushAndDie), noDefer)
	}
}
