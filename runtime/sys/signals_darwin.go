package sys

import "quince/runtime/intrinsic"

const (
	signalBus = 10

	restartCalls = 0x2
	noDefer      = 0x10
	setMask      = 3
)

// action is struct sigaction, with no signal masked.
type action struct {
	handler  uintptr
	_, flags uint32
}

var handlers [32]uintptr

func install(signal, handler, flags uintptr) int {
	if signal >= uintptr(len(handlers)) {
		return Invalid
	}
	handlers[signal] = handler
	return signalAction(signal, &action{handler: intrinsic.Linked("callback:sys.RunHandler"), flags: uint32(flags)}, nil)
}

// RunHandler is what libSystem calls for a signal. The interrupted code may be about to read errno.
func RunHandler(signal int32) {
	saved := *errno()
	intrinsic.FunctionAt[func(int32)](handlers[signal])(signal)
	*errno() = saved
}

func fork() int { return call(intrinsic.Linked("import:fork"), 0, 0, 0) }
