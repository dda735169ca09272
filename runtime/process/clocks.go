package process

import (
	"quince/runtime/bigint"
	"quince/runtime/core"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/sys"
)

// started is the time on the monotonic clock at which the program began.
var started int64

// MarkStart is called first of all.
//
//quince:when process.started
func MarkStart() { started = sys.Monotonic() }

// SinceStart returns the milliseconds for which the program has run.
//
//quince:primitive
func SinceStart() float64 { return float64(sys.Monotonic()-started) / 1e6 }

// StartTime returns the milliseconds from 1970 to the program's start.
//
//quince:primitive
func StartTime() float64 { return float64((sys.WallClock()-(sys.Monotonic()-started))/1e3) / 1e3 }

//quince:method process.uptime 0 attrs=wec
func Uptime() float64 { return SinceStart() / 1e3 }

//quince:method process.hrtime 1 attrs=wec
func Hrtime(previous Value) Value {
	now := sys.Monotonic()
	if previous != layout.Undefined {
		if !core.IsArray(previous) {
			node.ThrowInvalidType(`The "time" argument must be an instance of Array`, previous)
		}
		if n := core.LengthOf(previous); n != 2 {
			node.ThrowOutOfRange("time", "2", core.Integer(n))
		}
		now -= int64(core.ToInteger(core.GetAt(previous, 0)))*1e9 + int64(core.ToInteger(core.GetAt(previous, 1)))
	}
	seconds := now / 1e9
	if now < seconds*1e9 {
		seconds--
	}
	return core.NewArrayOf([]Value{core.Integer(int(seconds)), core.Integer(int(now - seconds*1e9))})
}

//quince:method process.hrtime.bigint 0 attrs=wec name="hrtimeBigInt"
func HrtimeBigInt() Value {
	bigint.Keep()
	return bigint.From64(uint64(sys.Monotonic()), false)
}
