package process

import (
	"quince/runtime/sys"
)

//quince:primitive
func SendSignal(pid, signal int) int { return sys.Kill(pid, signal) }

//quince:primitive
func CatchSignal(signal int) int { return sys.Catch(signal) }

//quince:primitive
func UncatchSignal(signal int) { sys.Uncatch(signal) }

// NextSignal takes a signal's number from what CatchSignal returned, which must be readable.
//
//quince:primitive
func NextSignal(fd int) int {
	var number [1]byte
	sys.Read(fd, number[:])
	return int(number[0])
}
