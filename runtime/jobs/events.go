package jobs

// The points at which process emits events. Until it has listeners there is no hook.

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
)

var (
	hook Value

	// FromPromise is set while the exception on its way out is a rejection that nothing handled.
	FromPromise bool
	// AwaitsMain is set while the entry module waits at a top-level await.
	AwaitsMain bool
)

//quince:primitive
func SetProcessHook(f Value) { hook = f }

// Emit tells process of an event, and reports whether it had a listener.
func Emit(event, a, b Value) bool {
	return hook != 0 && core.Truthy(core.Call3(hook, undefined, event, a, b))
}

//quince:primitive
func EmitEvent(event, a Value) bool { return Emit(event, a, undefined) }

// OfferUncaught clears a flag if a listener takes an exception.
//
//quince:when jobs.SetProcessHook
func OfferUncaught(exception Value, fatal *bool) {
	origin := intrinsic.Text("uncaughtException")
	if FromPromise {
		FromPromise, origin = false, intrinsic.Text("unhandledRejection")
	}
	*fatal = !Emit(intrinsic.Text("uncaughtException"), exception, origin)
}

// BeforeExit tells process that nothing is left to do.
//
//quince:when jobs.SetProcessHook
func BeforeExit() {
	Emit(intrinsic.Text("beforeExit"), undefined, undefined)
	Drain()
}
