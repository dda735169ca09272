package sys

import "quince/runtime/intrinsic"

const (
	signalBus, signalChild = 7, 17

	restartCalls = 0x10000000
	noDefer      = 0x40000000
	setMask      = 2
)

// action is the kernel's struct sigaction, with no signal masked.
type action struct{ handler, flags, restorer, _ uintptr }

func install(signal, handler, flags uintptr) int {
	const withRestorer = 0x04000000
	return signalAction(signal, &action{handler: handler, flags: flags | withRestorer, restorer: intrinsic.Linked("_signal_return")}, nil)
}

func fork() int { return call(callClone, signalChild, 0, 0) }
